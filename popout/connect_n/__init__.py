"""The Connect-N assignment: no pops, any board, columns from 0, and values for MAX, who moves first."""

from popout.connect_n._adviser import Advice, Adviser
from popout.connect_n._board import board
from popout.connect_n._table import Table, search

__all__ = ["Advice", "Adviser", "Table", "board", "search"]
