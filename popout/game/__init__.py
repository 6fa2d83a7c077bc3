"""Rules, positions, notation, a game's history and saved games. Import its public names from `popout`."""
