"""Seeded experiments that return tidy DataFrames, one row a search. `docs/api.md` lists the columns."""

from popout.study._games import self_play, standings, tournament
from popout.study._players import Player, Searcher
from popout.study._rows import to_csv
from popout.study._sweeps import compare, random_positions, sweep
from popout.study._truth import graded, move_values

__all__ = [
    "Player",
    "Searcher",
    "compare",
    "graded",
    "move_values",
    "random_positions",
    "self_play",
    "standings",
    "sweep",
    "to_csv",
    "tournament",
]
