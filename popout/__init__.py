"""PopOut: Connect Four where you may also pop your own ball out of the bottom, and the search that plays it.

Importing this loads neither numba, pandas nor matplotlib. `docs/api.md` lists every public name.
"""

from popout.game._errors import FileFormatError, IllegalMoveError, LimitError, NotationError
from popout.game._game import Game
from popout.game._move import Move
from popout.game._outcome import Outcome
from popout.game._position import Position
from popout.game._rules import Rules
from popout.match._computer import Computer
from popout.search._alpha_beta import alpha_beta
from popout.search._result import SearchResult, Stats
from popout.solver._solve import solve

__all__ = [
    "Computer",
    "FileFormatError",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Rules",
    "SearchResult",
    "Stats",
    "alpha_beta",
    "solve",
]
