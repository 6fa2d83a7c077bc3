"""Alpha-beta search. `popout.alpha_beta` runs it; these names are for reading and extending it."""

from popout.search._evaluation import Evaluation, heuristic
from popout.search._options import Step
from popout.search._orders import ORDERS
from popout.search._source import show_source
from popout.search._tree import Tree, record

__all__ = ["ORDERS", "Evaluation", "Step", "Tree", "heuristic", "record", "show_source"]
