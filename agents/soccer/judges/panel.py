"""The judges that one bot listens to."""

from typing import NamedTuple

import numpy as np

from agents.learning.network import Network
from agents.soccer.judges.evaluator import blank_evaluator, load_network
from agents.soccer.judges.interceptor import Tree, blank_interceptor, load_tree
from agents.soccer.judges.passing import CELLS, load_matrix
from game.records import Array

FORMULA, NONE = "formula", "none"


class Judges(NamedTuple):
    """One that is switched off is blank, so that a single kernel serves every choice."""

    has_network: bool
    network: Network
    has_tree: bool
    tree: Tree
    passes: Array


def load_judges(evaluator: str, interceptor: str, passing: str) -> Judges:
    has_network, has_tree = evaluator != FORMULA, interceptor != NONE
    return Judges(
        has_network,
        load_network(evaluator) if has_network else blank_evaluator().networks["value"],
        has_tree,
        load_tree(interceptor) if has_tree else Tree(**blank_interceptor().tables),
        load_matrix(passing) if passing != NONE else np.zeros((CELLS, CELLS)),
    )
