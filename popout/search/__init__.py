"""Alpha-beta search. `alpha_beta` runs it; these names are for reading and extending it."""

from popout.search._evaluation import Evaluation, heuristic
from popout.search._options import Step
from popout.search._source import show_source

__all__ = ["Evaluation", "Step", "heuristic", "show_source"]
