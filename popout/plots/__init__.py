"""matplotlib pictures. Each function returns a figure that shows itself in a notebook and has `savefig`."""

from popout.plots._board import plot_positions
from popout.plots._charts import plot_bars, plot_lines, plot_standings, plot_statistics
from popout.plots._review import plot_review
from popout.plots._tree import plot_tree

__all__ = [
    "plot_bars",
    "plot_lines",
    "plot_positions",
    "plot_review",
    "plot_standings",
    "plot_statistics",
    "plot_tree",
]
