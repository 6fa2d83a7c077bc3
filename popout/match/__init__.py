"""The computer's levels, the turns of a match, and the coach: hints, reviews and puzzles."""

from popout.match._puzzles import Puzzle, puzzle
from popout.match._review import Review, ReviewedMove, review

__all__ = ["Puzzle", "Review", "ReviewedMove", "puzzle", "review"]
