"""Grades each move of a game against perfect play, and explains each mistake by its proof."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from popout.game._game import Game
from popout.game._limits import expect
from popout.game._move import Move, notation
from popout.game._outcome import SIDES, Side, other
from popout.game._position import Position
from popout.match._colours import FIRST_IS_BLACK, colour_names
from popout.match._hints import budgets
from popout.search._result import Progress, SearchResult
from popout.solver._solve import REPEATED, solve, through

Grade = Literal["best", "inexact", "mistake"]
_NAMES: dict[Side, str] = colour_names(FIRST_IS_BLACK)


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a game beside the best one. `str()` explains it, calling the first player Black.

    Attributes:
        ply: Its number, from 1.
        position: The position that it was played in.
        move: The move played.
        played: Its value for its player, with the best play that follows.
        best: The same for a best move: this one, if none is better.
    """

    ply: int
    position: Position
    move: Move
    played: SearchResult
    best: SearchResult

    @property
    def grade(self) -> Grade | None:
        """How good it was: "inexact" is a slower win or a faster loss. None means not proven."""
        if not (self.played.result and self.best.result):
            return None
        if self.played.result != self.best.result:
            return "mistake"
        return "best" if self.played.plies == self.best.plies else "inexact"

    def __str__(self) -> str:
        return self._told(_NAMES)

    def _told(self, names: Mapping[Side, str]) -> str:
        player, opponent = names[self.position.turn], names[other(self.position.turn)]
        played, best = self.played, self.best
        said = f"{player} {self.move._deed}"
        if self.grade == "best":
            return f"{said}, a best move: a {played._verdict}."
        proof = ""
        if played.result == "loss" and len(played.variation) > 1:
            proof = f" It lets {opponent} force a win, starting with {played.variation[1]}."
        elif played.result == "draw" and len(played.variation) > 1:
            proof = f" It lets {opponent} hold the draw with {played.variation[1]}."
        if self.grade is None:
            if played.result:
                return f"{said}: a {played._verdict}.{proof} Whether a better move exists is not proven."
            known = f" The position was a {best._verdict}, by {best.move}." if best.result else ""
            return f"{said}. Its value is not proven.{known}"
        said = f"{said}: a {played._verdict}, where {best.move} was a {best._verdict}."
        if self.grade == "inexact":
            return said
        rest = played.variation[1:] if played.plies else ()
        return said + proof + (f" Best play after it: {notation(rest)}." if rest else "")


@dataclass(frozen=True)
class Review:
    """A game with every move graded. `str()` sums it up.

    Attributes:
        moves: One entry for each ply.
    """

    moves: tuple[ReviewedMove, ...]

    @property
    def turning_point(self) -> ReviewedMove | None:
        """The last mistake, which settled the result; None if there was no proven one."""
        return next((move for move in reversed(self.moves) if move.grade == "mistake"), None)

    def __str__(self) -> str:
        return self._told(_NAMES)

    def _told(self, names: Mapping[Side, str]) -> str:
        counts = Counter(move.position.turn for move in self.moves if move.grade == "mistake")
        unproven = sum(move.grade is None for move in self.moves)
        said = "No mistake was proven." if unproven else "Neither side made a mistake."
        if turn := self.turning_point:
            tally = ", ".join(f"{names[side]} {counts[side]}" for side in SIDES)
            said = f"The game turned at ply {turn.ply}. Mistakes: {tally}."
        return said + (f" {unproven} of {len(self.moves)} grades are not proven." if unproven else "")


def review(game: Game, *, budget: int | None = None, progress: Progress | None = None) -> Review:
    """Grade every move of a game.

    Args:
        game: The game, finished or not.
        budget: The most nodes for each position. By default small boards are exact, and so are
            boards up to 6×7 without pops; others get a bounded search.
        progress: Called now and then with the nodes of the search in hand. It can stop it by raising.
    """
    expect(game, Game, "Game.from_moves")
    *_, last = drafts(game, budgets(game.rules) if budget is None else [budget], progress)
    return last


def drafts(game: Game, allowed: list[int | None], progress: Progress | None) -> Iterator[Review]:
    """Yield a review after each budget, each with more proven than the last."""
    values: dict[Position, SearchResult] = {}
    for budget in allowed:
        values = {position: found for position, found in values.items() if found.result}
        draft = Review(tuple(_grade(game, partial(_value, values, budget, progress))))
        yield draft
        if all(move.grade for move in draft.moves):
            return


def _value(
    values: dict[Position, SearchResult], budget: int | None, progress: Progress | None, position: Position
) -> SearchResult:
    if position not in values:
        if progress:
            progress(0)
        values[position] = solve(position, budget=budget, progress=progress)
    return values[position]


def _grade(game: Game, value: Callable[[Position], SearchResult]) -> Iterator[ReviewedMove]:
    seen: Counter[Position] = Counter()
    for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
        seen[position] += 1
        children = {legal: position._after(legal) for legal in position.legal_moves}
        repeating = {legal for legal, child in children.items() if seen[child] >= 2}
        worth = {
            legal: through(legal, REPEATED if legal in repeating else value(children[legal]))
            for legal in (children if repeating else [move])
        }
        # The position's own value overlooks a draw by repetition, so then every move is compared.
        # One that is not proven might be the best, and it sorts last.
        best = max(worth.values(), key=lambda f: (not f.result, f.value)) if repeating else value(position)
        if best.result and worth[move].result and worth[move].value == best.value:
            best = worth[move]
        yield ReviewedMove(ply, position, move, worth[move], best)
