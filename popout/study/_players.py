"""Who can take part in an experiment."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from popout.game._errors import NotationError
from popout.game._game import Game
from popout.game._move import MoveLike, read_move
from popout.game._position import Position
from popout.game._saved import SEAT_NAMES
from popout.match._computer import Computer
from popout.search._alpha_beta import alpha_beta
from popout.search._result import Progress, SearchResult


class Player(Protocol):
    """Anything with a `choose` method can play. A `name` attribute, if it has one, labels its rows."""

    def choose(self, game: Game, /) -> SearchResult | MoveLike:
        """Return a search's result, or just a move, whose four statistics are then 0."""


class Searcher:
    """A player that calls `alpha_beta` with fixed options, such as your own `evaluate`.

    Attributes:
        name: Its label in tables and charts.
    """

    def __init__(self, depth: int, *, name: str | None = None, **options: Any) -> None:
        self._depth, self._options = depth, options
        self.name = name or ", ".join([f"depth {depth}", *(_option(*item) for item in options.items())])

    def choose(self, game: Game, /) -> SearchResult:
        """Search the game's current position."""
        return alpha_beta(game, self._depth, **self._options)


def _option(name: str, value: object) -> str:
    return name if value is True else f"no {name}" if value is False else str(label(value))


def label(value: object) -> object:
    """Return something that a table can hold: a function's name, or the value itself."""
    return getattr(value, "__name__", type(value).__name__) if callable(value) else value


Entrant = int | Player  # A number stands for that level of the computer.
Entrants = Iterable[Entrant] | Mapping[str, Entrant]


def roster(players: Entrants) -> dict[str, Player]:
    """Give every player a name of its own."""
    if isinstance(players, Mapping):
        return {str(name): _player(entrant) for name, entrant in players.items()}
    named: dict[str, Player] = {}
    seen: Counter[str] = Counter()
    for player in map(_player, players):
        name = name_of(player)
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} ({seen[name]})"] = player
    return named


def _player(entrant: Any) -> Player:
    if hasattr(entrant, "choose"):
        player: Player = entrant
        return player
    if callable(entrant):
        raise TypeError(
            "A player needs a `choose` method. For an evaluation, use Searcher(depth, evaluate=...)."
        )
    return Computer(entrant, seed=0)


def name_of(player: Player) -> str:
    """Return a player's label."""
    if isinstance(player, Computer):
        return SEAT_NAMES[player.level]
    return str(getattr(player, "name", type(player).__name__))


def fresh(player: Player, seed: int) -> Player:
    """Copy a player for one game, so that results cannot depend on which process played what before."""
    if type(player) is Computer:
        return Computer(player.level, (player.seed + seed) % 2**63)
    return copy.deepcopy(player)


def ask(player: Player, start: Game | Position, progress: Progress | None = None) -> SearchResult:
    """Get a move from a player, in the form of a search's result."""
    if type(player) is Computer:
        return player.choose(start, progress=progress)
    if isinstance(start, Position):  # A player is promised a game, so this one starts here.
        start = Game._starting_at(start)
    answer = player.choose(start.copy())
    if isinstance(answer, SearchResult):
        return answer
    try:
        return SearchResult(read_move(answer, start.rules.cols), 0)
    except NotationError:
        fault = f'`choose` returned {answer!r}, and not a move such as 3 or "p3"'
        raise NotationError(f"{name_of(player)}, after {start}: {fault}.") from None
