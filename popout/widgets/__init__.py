"""The notebook's panels. Make one as the last line of a cell, and it shows itself."""

from popout.widgets._connect_n import ConnectN
from popout.widgets._play import Play
from popout.widgets._puzzles import Puzzles
from popout.widgets._sweep import SweepExplorer
from popout.widgets._tree import TreeExplorer

__all__ = ["ConnectN", "Play", "Puzzles", "SweepExplorer", "TreeExplorer"]
