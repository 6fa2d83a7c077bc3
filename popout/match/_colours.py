"""Which side has which balls."""

from popout.game._outcome import Side

Colours = dict[Side, str]
FIRST_IS_BLACK: Colours = {"first": "black", "second": "red"}
FIRST_IS_RED: Colours = {"first": "red", "second": "black"}


def colour_names(colours: Colours) -> dict[Side, str]:
    """Call each side by its colour."""
    return {side: colour.capitalize() for side, colour in colours.items()}
