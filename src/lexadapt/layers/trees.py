"""Dependency trees. Words are numbered from 1, and a root's head is 0."""

from collections.abc import Sequence

import numpy as np

_COST_OF_A_ROOT = 1e6  # so that the best tree has as few as it can: one


def best_tree(scores: np.ndarray) -> list[int]:
    """Takes each word's score for each head, and on the diagonal for being the root."""
    heads = (scores.argmax(axis=1) + 1).tolist()
    heads = [0, *(0 if head == word else head for word, head in enumerate(heads, 1))]
    if heads.count(0) == 2 and not _cycle(heads):  # as is usual
        return heads[1:]
    matrix = np.full((len(heads), len(heads)), -np.inf)
    matrix[1:, 1:] = scores
    np.fill_diagonal(matrix, -np.inf)
    matrix[1:, 0] = scores.diagonal()
    # With the cost, every word is merged before any takes the root, so it is tried without first.
    if heads.count(0) <= 2 and (heads := _chu_liu_edmonds(matrix)[1:]).count(0) == 1:
        return heads
    matrix[1:, 0] -= _COST_OF_A_ROOT
    return _chu_liu_edmonds(matrix)[1:]


def _chu_liu_edmonds(scores: np.ndarray) -> list[int]:
    """Each word takes its best head. A cycle is then merged into one word, and all done again.

    The libraries that have this need a compiler on some Pythons, or take longer than the network.
    """
    heads = scores.argmax(axis=1)
    if not (cycle := _cycle(heads.tolist())):
        return heads.tolist()
    others = np.array([word for word in range(len(heads)) if word not in cycle])
    from_cycle = scores[cycle][:, others] - scores[cycle, heads[cycle]][:, None]
    from_others = scores[others]
    to_cycle = from_others[:, cycle]
    merged = np.full((len(others) + 1, len(others) + 1), -np.inf)
    merged[:-1, :-1] = from_others[:, others]
    merged[-1, :-1], merged[:-1, -1] = from_cycle.max(axis=0), to_cycle.max(axis=1)
    *of_others, of_cycle = _chu_liu_edmonds(merged)
    into_cycle = np.array(cycle)[to_cycle.argmax(axis=1)]
    is_into_cycle = np.array(of_others) == len(others)
    heads[others] = np.where(is_into_cycle, into_cycle, others.take(of_others, mode="clip"))
    heads[cycle[from_cycle[:, of_cycle].argmax()]] = others[of_cycle]
    return heads.tolist()


def _cycle(heads: list[int]) -> list[int]:
    """Returns the words of one, if there is any. `heads[0]` stands for the root's head."""
    rooted = {0}
    for word in range(1, len(heads)):
        path: list[int] = []
        while word not in rooted:
            if word in path:
                return path[path.index(word) :]
            path.append(word)
            word = heads[word]
        rooted.update(path)
    return []


def with_marks(heads: Sequence[int], is_spoken: Sequence[bool]) -> list[int]:
    """Returns the heads of all the words, given those of the spoken ones among themselves.

    As UD has it, a mark at either end hangs from the root, and one within from the head of the
    dependent phrase beside it.
    """
    numbers = [0, *(number for number, spoken in enumerate(is_spoken, 1) if spoken)]
    if not heads:
        return [0] + [1] * (len(is_spoken) - 1)
    result, before = [], 0
    for spoken in is_spoken:
        before += spoken
        result.append(numbers[heads[before - 1] if spoken else _head_of_mark(heads, before)])
    return result


def _head_of_mark(heads: Sequence[int], before: int) -> int:
    if before in (0, len(heads)):
        return heads.index(0) + 1
    left, right = before, before + 1
    while 0 < heads[left - 1] <= before:
        left = heads[left - 1]
    while heads[right - 1] > before:
        right = heads[right - 1]
    return right if heads[right - 1] else left
