"""The best dependency tree for given scores. Words are numbered from 1, and a root's head is 0."""

import numpy as np

from lexadapt.corpus.heads import find_cycle

_COST_OF_A_ROOT = 1e6  # so that the best tree has as few roots as it can: one


def best_tree(scores: np.ndarray) -> list[int]:
    """Takes scores of words × heads, whose diagonal is for being the root. Returns the heads."""
    heads = (scores.argmax(axis=1) + 1).tolist()
    heads = [0 if head == word else head for word, head in enumerate(heads, 1)]
    roots = heads.count(0)
    if roots == 1 and not find_cycle([0, *heads]):  # as is usual
        return heads
    # From here on, row and column 0 stand for the root's head.
    matrix = np.full((len(heads) + 1, len(heads) + 1), -np.inf)
    matrix[1:, 1:] = scores
    np.fill_diagonal(matrix, -np.inf)
    matrix[1:, 0] = scores.diagonal()
    # With the cost, every word is merged before any takes the root, so it is tried without first.
    if roots <= 1 and (heads := _chu_liu_edmonds(matrix)[1:]).count(0) == 1:
        return heads
    matrix[1:, 0] -= _COST_OF_A_ROOT
    return _chu_liu_edmonds(matrix)[1:]


def _chu_liu_edmonds(scores: np.ndarray) -> list[int]:
    """Each word takes its best head. A cycle is then merged into one word, and all done again.

    The libraries that have this need a compiler on some Pythons, or take longer than the network.
    """
    heads = scores.argmax(axis=1)
    if not (cycle := find_cycle(heads.tolist())):
        return heads.tolist()
    others = np.array([word for word in range(len(heads)) if word not in cycle])
    # The best tree keeps all arcs of the cycle but one. So a word of the cycle that takes a head
    # outside it scores only the difference to the arc that it gives up.
    from_cycle = scores[cycle][:, others] - scores[cycle, heads[cycle]][:, None]  # cycle × others
    from_others = scores[others]
    to_cycle = from_others[:, cycle]  # others × cycle
    # The merged word comes last, and has the best arc of any of its words.
    merged = np.full((len(others) + 1, len(others) + 1), -np.inf)
    merged[:-1, :-1] = from_others[:, others]
    merged[-1, :-1], merged[:-1, -1] = from_cycle.max(axis=0), to_cycle.max(axis=1)
    *heads_of_others, head_of_cycle = _chu_liu_edmonds(merged)
    # A word that hangs from the merged word hangs from its best head within the cycle.
    best_in_cycle = np.array(cycle)[to_cycle.argmax(axis=1)]
    hangs_from_cycle = np.array(heads_of_others) == len(others)
    outside = others.take(heads_of_others, mode="clip")
    heads[others] = np.where(hangs_from_cycle, best_in_cycle, outside)
    # The word whose arc leaves the cycle breaks it.
    heads[cycle[from_cycle[:, head_of_cycle].argmax()]] = others[head_of_cycle]
    return heads.tolist()
