"""Every limit that the package enforces. `docs/limits.md` explains them, and a test keeps the two equal."""

from collections.abc import Collection
from numbers import Integral

MAX_SIDE = 20  # rows, columns and the length of a line
MAX_DEPTH = 100  # plies that one search looks ahead
MAX_PLIES = 10_000  # plies in one game
MAX_FILE_BYTES = 1_000_000  # a saved game or a list of positions
MAX_TREE_NODES = 600  # nodes in a recorded tree
SMALL_BOARD_BITS = 25  # (rows + 1) × cols, up to which `solve` works out the whole board
MAX_CENSUS_BITS = 28  # the same measure, up to which a census is taken
SOLVER_MEGABYTES = 256  # the depth-first solver's table, unless the caller says otherwise
SOLVER_BUDGET = 50_000_000  # nodes for `solve` where a draw cannot be proved
CONNECT_N_MEGABYTES = 1024  # the table of Connect-N's Parts A and B
CONNECT_N_BUDGET = 500_000_000  # nodes for one search of Part A or B


def whole(name: str, value: object, low: int, high: int | None = None) -> int:
    """Return `value` as an int, or raise a ValueError that names it unless it is from `low` to `high`."""
    # `Integral` also admits the NumPy integers that come out of a DataFrame.
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
    if number is None or number < low or (high is not None and number > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}.")
    return number


def expect(value: object, kind: type, maker: str) -> None:
    """Raise a TypeError that says what makes a `kind`, unless `value` is one."""
    if not isinstance(value, kind):
        raise TypeError(f"Expected a {kind.__name__}, not {type(value).__name__}. Try {maker}.")


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    """Raise a ValueError that lists the choices, unless `value` is one of them."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
