"""What a search returns, and the scale of its values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from popout.game._limits import MAX_DEPTH
from popout.game._move import Move

# A win that takes n plies is worth WIN - n and such a loss n - WIN, so the winner hurries and the
# loser delays. Evaluations are held within ±MAX_ESTIMATE, below the slowest win.
WIN = 1_000_000
MAX_ESTIMATE = WIN - 10 * MAX_DEPTH

Result = Literal["win", "loss", "draw"]

# Called now and then with the nodes so far. An exception that it raises ends the search.
Progress = Callable[[int], object]

# The brief's four statistics, each with the words that every screen and chart uses for it.
STATISTICS = {
    "max_depth": "Maximum depth",
    "nodes": "Nodes generated",
    "max_prunes": "Prunings in MAX-VALUE",
    "min_prunes": "Prunings in MIN-VALUE",
}


class OutOfBudgetError(Exception):
    """A search has generated all the nodes that it may."""


@dataclass(frozen=True)
class Stats:
    """The tree that a search generated. Adding two gives the totals of both searches.

    Attributes:
        max_depth: The level of the deepest node, with the root at 0.
        nodes: Nodes generated, the root included.
        max_prunes: Returns from MAX-VALUE because v ≥ β.
        min_prunes: Returns from MIN-VALUE because v ≤ α.
        seconds: Time spent searching, without compiling or clearing a table.
    """

    max_depth: int = 0
    nodes: int = 0
    max_prunes: int = 0
    min_prunes: int = 0
    seconds: float = 0.0

    def __add__(self, that: "Stats") -> "Stats":
        return Stats(
            max(self.max_depth, that.max_depth),
            self.nodes + that.nodes,
            self.max_prunes + that.max_prunes,
            self.min_prunes + that.min_prunes,
            self.seconds + that.seconds,
        )

    def __str__(self) -> str:
        return "\n".join(f"{words + ':':23}{getattr(self, name):>11,}" for name, words in STATISTICS.items())


@dataclass(frozen=True)
class SearchResult:
    """A search's answer, from the side of the player to move.

    Attributes:
        move: The move to play; None if the game is over, or `solve` ran out of budget.
        value: The root's minimax value: ±(1,000,000 − plies) for a win or loss, else an evaluation.
        result: "win", "loss" or "draw" if that is proven, else None.
        plies: The length of a proven win or loss, else None.
        variation: The play that the search expects, as far as it knows it.
        stats: The four statistics and the time.
    """

    move: Move | None
    value: float
    result: Result | None = None
    plies: int | None = None
    variation: tuple[Move, ...] = ()
    stats: Stats = Stats()

    def __str__(self) -> str:
        return f"Move {self.move or 'none'}: {self._verdict}\n{self.stats}"

    @property
    def _verdict(self) -> str:
        if self.plies:
            return f"{self.result} in {self.plies} {'ply' if self.plies == 1 else 'plies'}"
        return self.result or "not proven"


def conclude(value: float, line: tuple[Move, ...], stats: Stats, *, drawn: bool) -> SearchResult:
    """Read a win or loss off a value. Any other value is a draw only if `drawn` says so."""
    move = line[0] if line else None
    if abs(value) > MAX_ESTIMATE:
        return SearchResult(move, value, "win" if value > 0 else "loss", int(WIN - abs(value)), line, stats)
    return SearchResult(move, value, "draw" if drawn else None, None, line, stats)
