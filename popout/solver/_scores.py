"""The solvers' scores, which fit a byte: TOP - n is a win in n plies, n - TOP such a loss, 0 a draw."""

from popout.search._result import WIN

TOP = 127
DRAWN_LINE_PLIES = 8  # how much expected play to show for a draw, which may never end


def for_parent(score: int) -> int:
    """Turn a child's score into the score of the move to it: the other side's, and a ply longer."""
    return -score + (score > 0) - (score < 0)


def from_parent(score: int) -> int:
    """Turn a move's score into its child's: the reverse of `for_parent`."""
    return -score - (score > 0) + (score < 0)


def for_child(beta: int) -> int:
    """Return what a child must reach for the move to it to fall short of beta."""
    return from_parent(beta) + 1


def as_value(score: int) -> int:
    """Put a score on the search's scale."""
    return score + (WIN - TOP) * ((score > 0) - (score < 0))
