"""Each level against the one below it, over 200 seeded games with alternating starts."""

from popout import study

if __name__ == "__main__":
    for weaker, stronger in (1, 2), (2, 3):
        games = study.tournament([weaker, stronger], games=100, seed=1)
        print(study.standings(games, by_side=False).loc[[f"level {stronger}"]].round(3))
