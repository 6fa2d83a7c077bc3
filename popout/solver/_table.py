"""The depth-first solvers' transposition table.

An entry is two words: the whole key, so that a hit is never false, and then

    | work: the nodes that it took | move: 8 bits | upper bound: 8 bits | lower bound: 8 bits |

Entries come in pairs that share a cache line. A new one replaces whichever of the two took less work.
"""

import numpy as np
from numpy.typing import NDArray

from popout.game._limits import MAX_DEPTH
from popout.search._native import Run, inlined, layout, prefetch, spread, words

ENTRY_BYTES = 16
_BIAS = 128  # added to a bound, so that it is stored as an unsigned byte
NO_MOVE = 0xFF
_UNKNOWN = NO_MOVE << 16 | 0xFF << 8  # the widest bounds
_MOST_MOVES = 48

RUN = layout(
    *((name, "i8") for name in ("table", "pair_bits", "empty", "mirrored", "odd_rows", "move_count")),
    ("order", "i8", _MOST_MOVES),  # every move, the most central first
    ("columns", "i8", _MOST_MOVES),  # the cells of each of those moves' columns
    # For each level, the children that wait their turn: a rank, a key and two words of the search's own.
    ("children", "i8", (2 * MAX_DEPTH, 4, _MOST_MOVES)),
)


def attach_table(run: Run, entry_bits: int) -> NDArray[np.int64]:
    """Give a run an empty table of 2**entry_bits entries. The caller must keep it alive."""
    memory = np.empty((2 << entry_bits) + 8, np.int64)
    memory.fill(0)  # Unlike np.zeros, this takes the page faults now and not during the search.
    run.table = (memory.ctypes.data + 63) & ~63  # the start of a cache line
    run.pair_bits = entry_bits - 1
    return memory


@inlined
def _address(run: Run, key: int) -> int:
    return int(run.table + 2 * ENTRY_BYTES * spread(key, run.pair_bits))


@inlined
def request(run: Run, key: int) -> None:
    """Start fetching a key's entry from memory, which takes as long as several nodes."""
    prefetch(_address(run, key))


@inlined
def probe(run: Run, key: int) -> int:
    """Return what is known of a position, for `lower`, `upper` and `best_move` to read."""
    pair = words(_address(run, key))
    first, second = pair[1], pair[3]  # Both are read, so that choosing one needs no branch.
    found = first if pair[0] == key else _UNKNOWN
    return int(second if pair[2] == key else found)


@inlined
def lower(entry: int) -> int:
    """Return an entry's lower bound."""
    return (entry & 0xFF) - _BIAS


@inlined
def upper(entry: int) -> int:
    """Return an entry's upper bound."""
    return (entry >> 8 & 0xFF) - _BIAS


@inlined
def best_move(entry: int) -> int:
    """Return the move that proved an entry's lower bound, or NO_MOVE."""
    return entry >> 16 & 0xFF


@inlined
def store(run: Run, key: int, low: int, high: int, move: int, work: int) -> None:
    """Record both bounds of a position."""
    pair = words(_address(run, key))
    slot = 0 if pair[0] == key else 2 if pair[2] == key else 0 if pair[1] < pair[3] else 2
    pair[slot] = key
    pair[slot + 1] = min(work, 1 << 38) << 24 | move << 16 | (high + _BIAS) << 8 | (low + _BIAS)
