"""The textbook search's compiled twin, for boards that fit 64 bits.

It is written as negamax: a value is always for the player to move, so one function does the work
of both MAX-VALUE and MIN-VALUE. MAX is at the even levels, which is how the prunings are told apart.
"""

from typing import Any

import numpy as np

from popout.game import _bits as bits
from popout.game._limits import MAX_DEPTH
from popout.game._move import MOVES
from popout.game._position import Position
from popout.search._evaluation import estimate, heuristic, merit
from popout.search._native import (
    UNLIMITED,
    Run,
    attach_repeats,
    compiled,
    inlined,
    judge,
    layout,
    new_run,
    reader,
    spread,
    stats_of,
    watched,
)
from popout.search._options import Options
from popout.search._result import WIN, OutOfBudgetError, Stats
from popout.search._search import Found

_INFINITY = WIN + 1
_NONE = -1  # no move
_LOWER, _UPPER = 1, 2  # what a table entry's value is; both together mean exact
_MIN_TABLE_BITS, _MAX_TABLE_BITS = 16, 23  # 1 MB and 128 MB

_SETTINGS = ("depth", "pruning", "ordering", "fixed_root", "heuristic", "horizon", "cutoffs")
_RUN = layout(
    *((name, "i8") for name in (*_SETTINGS, "table", "table_bits")),  # `table` is an address.
    # Lists of moves, each ending in _NONE: the root's, the other nodes', and a ranked one for each level.
    ("order", "i1", (2 + MAX_DEPTH, bits.DRAW)),
    ("merits", "i8", bits.DRAW),
    ("lines", "i1", (MAX_DEPTH + 1, MAX_DEPTH + 1)),  # the best play from each level, ending in _NONE
)
_ENTRY = np.dtype(
    [("key", "i8"), ("value", "i4"), ("bound", "i1"), ("depth", "i1"), ("ply", "i1"), ("move", "i1")]
)
_ENTRY_BYTES = _ENTRY.itemsize
_entry_at = reader(_ENTRY)


@inlined
def _entry(run: Run, key: int, ply: int) -> Any:
    """Find a node's entry in its pair of slots, or else the one to replace: the deeper node's."""
    address = run.table + _ENTRY_BYTES * (spread(key + ply * 0x9E3779B1, run.table_bits) & ~1)
    first, second = _entry_at(address), _entry_at(address + _ENTRY_BYTES)
    for entry in (first, second):
        if entry.key == 0 or (entry.key == key and entry.ply == ply):
            return entry
    return first if first.ply > second.ply else second


@inlined
def _cutoff_value(run: Run, mine: int, yours: int, ply: int) -> int:
    run.cutoffs += 1
    if run.heuristic:
        return estimate(mine, yours, run)
    return int(-run.horizon if ply & 1 else run.horizon)


@inlined
def _rank_moves(run: Run, mine: int, yours: int, hint: int, ply: int) -> int:
    """Sort the legal moves as the textbook search does, and return the row of `order` that holds them."""
    ranked, count = run.order[2 + ply], 0
    for move in run.order[1]:
        if move == _NONE:
            break
        if bits.is_legal(mine, yours, move, run):
            worth = _INFINITY if move == hint else merit(mine, yours, move, run) if ply + 1 < run.depth else 0
            place, count = count, count + 1
            while place and run.merits[place - 1] < worth:  # insertion sort
                ranked[place], run.merits[place] = ranked[place - 1], run.merits[place - 1]
                place -= 1
            ranked[place], run.merits[place] = move, worth
    ranked[count] = _NONE
    return 2 + ply


@compiled(_RUN, int, int, int, int, int)
def _value(run: Run, mine: int, yours: int, alpha: int, beta: int, ply: int) -> int:
    """Search the children of a node: the value is exact between alpha and beta, and a bound outside."""
    key, hint = bits.key(mine, yours, run), _NONE
    if run.table_bits:
        entry = _entry(run, key, ply)
        if entry.key == key and entry.ply == ply:
            hint, known = entry.move, entry.value
            bound = entry.bound if entry.depth == run.depth else 0
            if bound == _LOWER | _UPPER or (bound == _LOWER and known >= beta):
                return int(known)
            if bound == _UPPER and known <= alpha:
                return int(known)
    row = min(ply, 1)
    if run.ordering and not (ply == 0 and run.fixed_root):
        row = _rank_moves(run, mine, yours, hint, ply)

    best, best_move, floor = -_INFINITY, _NONE, alpha
    for index in range(bits.DRAW):
        move = run.order[row, index]
        if move == _NONE:
            break
        if not bits.is_legal(mine, yours, move, run):
            continue
        if run.nodes >= run.budget:
            run.budget = -1
            return 0
        run.nodes += 1
        run.max_depth = max(run.max_depth, ply + 1)
        run.lines[ply + 1, 0] = _NONE

        # Leaves are most of the tree, so they are valued here, without a call.
        value = 0
        if move != bits.DRAW:
            theirs, ours = bits.after(mine, yours, move, run)
            verdict = judge(run, theirs, ours, move)
            if verdict != bits.ONGOING:
                value = -verdict * (WIN - ply - 1)
            elif ply + 1 == run.depth:
                value = -_cutoff_value(run, theirs, ours, ply + 1)
            else:
                value = -_value(run, theirs, ours, -beta, -alpha, ply + 1)
                if run.budget < 0:
                    return 0
        if value > best:
            best, best_move = value, move
            if value >= beta:
                run.prunes[ply & 1] += 1
                break
            if value > alpha:
                alpha = value if run.pruning else alpha  # Minimax is the same with an endless window.
                run.lines[ply, 0] = move
                for along in range(MAX_DEPTH):
                    run.lines[ply, along + 1] = run.lines[ply + 1, along]
                    if run.lines[ply + 1, along] == _NONE:
                        break

    if run.table_bits:
        entry = _entry(run, key, ply)
        entry.key, entry.value, entry.depth, entry.ply, entry.move = key, best, run.depth, ply, best_move
        entry.bound = (_LOWER if best > floor else 0) | (_UPPER if best < beta else 0)
    return best


class CompiledEngine:
    """Searches one position to one depth after another, and adds up the counts."""

    def __init__(self, position: Position, options: Options, expected_nodes: float) -> None:
        self._position, self._progress = position, options.progress
        self._run = run = new_run(_RUN, position.rules)
        self._repeats = attach_repeats(run, options.repeats)
        order = position.rules._centre_first if options.ordering else position.rules._moves
        for row, moves in enumerate((options.root_order or order, order)):
            run.order[row, : len(moves) + 1] = (*moves, _NONE)
        run.pruning, run.ordering = options.pruning, options.ordering
        run.fixed_root = bool(options.root_order)
        run.heuristic, run.horizon = options.evaluate is heuristic and not options.horizon, options.horizon
        if options.table:
            # Clearing a table can take longer than the search. Most nodes are leaves, and need no entry.
            wanted = min(int(expected_nodes).bit_length() - 2, position.rules._bits - 2)
            run.table_bits = max(_MIN_TABLE_BITS, min(_MAX_TABLE_BITS, wanted))
        self._table = np.empty(1 << int(run.table_bits), _ENTRY)
        self._table.view(np.int64).fill(0)
        run.table = self._table.ctypes.data

    @property
    def stats(self) -> Stats:
        """The four statistics so far."""
        return stats_of(self._run)

    @property
    def cutoffs(self) -> int:
        """How often the depth limit has been met."""
        return int(self._run.cutoffs)

    def search(self, depth: int, budget: int | None) -> Found:
        """Return the value and the expected play, or raise OutOfBudgetError."""
        run, position = self._run, self._position
        run.depth, run.budget = depth, min(budget or UNLIMITED, UNLIMITED)
        if run.nodes >= run.budget:
            raise OutOfBudgetError
        run.nodes += 1
        arguments = run, position._mine, position._yours, -_INFINITY, _INFINITY, 0
        value = watched(run, lambda: _value(*arguments), self._progress)
        if run.budget < 0:
            raise OutOfBudgetError
        line = run.lines[0].tolist()
        return value, tuple(MOVES[move] for move in line[: line.index(_NONE)])
