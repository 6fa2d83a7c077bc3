"""The way in to the solvers: it picks the method for the board. numba loads only when one is needed."""

import threading
import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from popout.game import _limits as limits
from popout.game._errors import LimitError
from popout.game._game import Game, search_root
from popout.game._move import Move
from popout.game._position import Position
from popout.game._rules import STANDARD, Rules
from popout.search._alpha_beta import finished, run_search
from popout.search._options import Options
from popout.search._result import Progress, SearchResult, Stats, conclude
from popout.solver._scores import DRAWN_LINE_PLIES, as_value, for_parent

if TYPE_CHECKING:
    from popout.solver._retrograde import Solution

REPEATED = conclude(0, (), Stats(nodes=1), drawn=True)  # a position's third occurrence

_KEPT_SOLUTIONS = 2  # at most 32 MB each
_solutions: dict[Rules, "Solution"] = {}
_solutions_lock = threading.Lock()


def is_small(rules: Rules) -> bool:
    """Tell whether a board is small enough to solve whole while somebody waits."""
    return rules._bits <= limits.SMALL_BOARD_BITS


def solution(rules: Rules, progress: Progress | None = None) -> "Solution":
    """Solve a whole board, or reuse one of the last few small ones."""
    if found := _solutions.get(rules):
        return found
    from popout.solver._retrograde import Solution

    found = Solution(rules, progress)
    if is_small(rules):
        with _solutions_lock:
            _solutions[rules] = found
            while len(_solutions) > _KEPT_SOLUTIONS:
                del _solutions[next(iter(_solutions))]
    return found


def solve(
    position: Position | Game,
    *,
    budget: int | None = None,
    megabytes: int = limits.SOLVER_MEGABYTES,
    length: bool = True,
    progress: Progress | None = None,
) -> SearchResult:
    """Return a position's exact result, its length, and a best move.

    A small board with pops is solved whole, once, whatever the budget. Any other is searched depth
    first. If the budget ends first, `result` and `move` are None.

    Args:
        position: Where to start. Given a game, a move that ends it by repetition is a draw.
        budget: About the most nodes to search. By default there is no limit, except on a big board
            with pops, where a draw cannot be proved and the search would never end.
        megabytes: The most memory for the depth-first search's table.
        length: False asks only who wins, which is often much quicker. `plies` may then be None.
        progress: Called now and then with the nodes so far. It can stop the search by raising.
    """
    start, (position, repeats) = position, search_root(position)
    rules = position.rules
    budget = _default_budget(rules) if budget is None else limits.whole("budget", budget, 1)
    megabytes = limits.whole("megabytes", megabytes, 1, 2**20)
    if start.outcome:
        return finished(position)
    if rules.pops and is_small(rules):
        return _look_up(position, repeats, progress)
    if not rules._fits:  # Too wide to compile, so the textbook search deepens instead.
        options = Options(table=True, ordering=True, progress=progress)
        found = run_search(start, limits.MAX_DEPTH, options, "textbook", budget or 2**62)
        return found if found.result else SearchResult(None, 0, stats=found.stats)
    from popout.solver._depth_first import Proof

    return Proof(position, budget, megabytes, repeats).settle(progress, length=length)


def _default_budget(rules: Rules) -> int | None:
    if not rules.pops:
        return None
    return limits.SOLVER_BUDGET if rules._fits else limits.SOLVER_BUDGET // 100


def _look_up(position: Position, repeats: frozenset[int], progress: Progress | None) -> SearchResult:
    from popout.solver import _retrograde  # noqa: F401 (compiling is no part of `seconds`)

    began, fresh = time.perf_counter(), position.rules not in _solutions
    solved = solution(position.rules, progress)
    line: list[Move] = []
    score, nodes = 0, 1
    while not position.outcome and (score or len(line) < DRAWN_LINE_PLIES):
        children = {move: position._after(move) for move in position.legal_moves}
        ending = {move for move, child in children.items() if not line and child._key in repeats}
        scores = {m: 0 if m in ending else for_parent(solved.score(child)) for m, child in children.items()}
        best = max(scores, key=scores.__getitem__)
        if not line:
            score, nodes = scores[best], nodes + len(children)
        line.append(best)
        position = children[best]
        if best in ending:
            break
    stats = Stats(nodes=solved.reachable if fresh else nodes, seconds=time.perf_counter() - began)
    return conclude(as_value(score), tuple(line), stats, drawn=True)


def solve_moves(
    position: Position | Game,
    *,
    budget: int | None = None,
    megabytes: int = limits.SOLVER_MEGABYTES,
    progress: Progress | None = None,
) -> dict[Move, SearchResult]:
    """Return the exact value of every legal move, counted from this position and for its player.

    The arguments are those of `solve`, and each move gets the whole budget.
    """
    search_root(position)
    return {
        move: solve_move(position, move, budget=budget, megabytes=megabytes, progress=progress)
        for move in position.legal_moves
    }


def solve_move(
    start: Position | Game,
    move: Move,
    *,
    budget: int | None,
    megabytes: int = limits.SOLVER_MEGABYTES,
    progress: Progress | None = None,
) -> SearchResult:
    """Return the exact value of one legal move."""
    position, repeats = search_root(start)
    child = position._after(move)
    if child._key in repeats:
        return through(move, REPEATED)
    return through(move, solve(child, budget=budget, megabytes=megabytes, progress=progress))


def through(move: Move, reply: SearchResult) -> SearchResult:
    """Turn the value of the position after a move into the value of the move."""
    if reply.result is None:
        return replace(reply, move=move, variation=(move,))
    value = for_parent(int(reply.value))
    return conclude(value, (move, *reply.variation), reply.stats, drawn=True)


@dataclass(frozen=True)
class Census:
    """A count of every position that play can reach. Mirror images count as two.

    Attributes:
        reachable: All of them, finished games included.
        unfinished: Those where the game goes on. The next three divide these.
        wins: Won by the player to move.
        losses: Lost by the player to move.
        draws: Drawn with best play.
        longest_win: The most plies that a forced win takes.
        longest_loss: The most plies that a lost player can hold out.
        lengths: How many positions end in each number of plies: wins at the odd ones, losses at the even.
        hardest: A position with a win of `longest_win` plies; None if there are no wins.
        seconds: The time taken.
    """

    reachable: int
    unfinished: int
    wins: int
    losses: int
    draws: int
    longest_win: int
    longest_loss: int
    lengths: dict[int, int] = field(repr=False)
    hardest: Position | None = field(repr=False)
    seconds: float = field(repr=False, compare=False)


def census(rules: Rules = STANDARD, *, progress: Progress | None = None) -> Census:
    """Solve a whole board and count its positions. Raise LimitError at once if it is too big."""
    if rules._bits > limits.MAX_CENSUS_BITS:
        # One byte for every key, and four in the queue for each of the half or so that play reaches.
        gigabytes = 3 * 2**rules._bits / 1e9
        raise LimitError(
            f"A census of {rules.rows}×{rules.cols} would need about "
            f"{format(gigabytes, ',.1f' if gigabytes < 1e9 else '.1e')} GB of memory. "
            f"(rows + 1) × cols may be at most {limits.MAX_CENSUS_BITS}, and here it is {rules._bits}."
        )
    from popout.solver import _retrograde  # noqa: F401 (compiling is no part of `seconds`)

    began = time.perf_counter()
    solved = solution(rules, progress)
    draws, lengths = solved.tally()
    wins, losses = ({plies: n for plies, n in lengths.items() if plies % 2 == odd} for odd in (1, 0))
    totals = sum(wins.values()), sum(losses.values()), draws
    longest = max(wins, default=0), max(losses, default=0)
    hardest = Position._from_key(solved.example(longest[0]), rules) if wins else None
    seconds = time.perf_counter() - began
    return Census(solved.reachable, sum(totals), *totals, *longest, lengths, hardest, seconds)
