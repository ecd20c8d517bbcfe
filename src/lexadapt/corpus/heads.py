"""Walking a sentence's heads. Words are numbered from 1, and a root's head is 0."""

from collections.abc import Iterator, Sequence


def find_cycle(heads: Sequence[int]) -> list[int]:
    """Returns the words of a cycle, or no word if there is none. `heads[0]` is a placeholder."""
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


def upwards(word: int | None, heads: Sequence[int | None]) -> Iterator[int]:
    """Yields a word, its head, that word's head, and so on."""
    for _ in heads:  # a bound, as faulty heads may form a cycle
        if not word:
            return
        yield word
        word = heads[word - 1]


def shifted(head: int | None, position: int, count: int) -> int | None:
    """Returns a head's number once `count` words are inserted after the first `position`."""
    return head + count if head and head > position else head
