"""UD's rules for punctuation in a tree: it is `punct`, it heads nothing, and it crosses no arc."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from lexadapt.corpus.heads import upwards
from lexadapt.corpus.layer_names import DEPREL, HEAD
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import PUNCT, UPOS


def with_lawful_marks(sentence: Sentence) -> Sentence:
    """A mark keeps its head if it may. A sentence with no universal tags stays as it is."""
    tags = sentence.layers.get("upos", sentence.tags)
    if not set(tags) <= set(UPOS) or set(tags) <= {PUNCT}:
        return sentence
    marks = {number for number, tag in enumerate(tags, 1) if tag == PUNCT}
    heads, relations = list(sentence.layers[HEAD]), list(sentence.layers[DEPREL])
    _lift_words_off_marks(heads, relations, marks)
    for at, relation in enumerate(relations):
        relations[at] = "punct" if at + 1 in marks else "dep" if relation == "punct" else relation
    ends: dict[int, list[int]] = defaultdict(list)  # of the arcs at each word
    for word in (word for word in range(1, len(heads) + 1) if word not in marks):
        ends[word].append(heads[word - 1])
        ends[heads[word - 1]].append(word)
    for mark in sorted(marks):
        choices = (
            head for head in _possible_heads(mark, heads, marks) if head and head not in marks
        )
        head = next((x for x in choices if _crosses_nothing(mark, x, ends)), heads.index(0) + 1)
        heads[mark - 1] = head
        ends[mark].append(head)
        ends[head].append(mark)
    return sentence.with_layers({HEAD: heads, DEPREL: relations})


def _lift_words_off_marks(heads: list[int], relations: list[str], marks: set[int]) -> None:
    """If the root is a mark, the first word that hangs from it takes its place."""
    old_heads, old_root = list(heads), heads.index(0) + 1
    root = 0 if old_root in marks else old_root
    for word in range(1, len(heads) + 1):
        if word not in marks and heads[word - 1] in marks:
            above = (x for x in upwards(word, old_heads) if x != word and x not in marks)
            heads[word - 1] = next(above, root)
            if not heads[word - 1]:
                root, relations[word - 1] = word, relations[old_root - 1]
    if old_root in marks:
        heads[old_root - 1] = root


def _possible_heads(mark: int, heads: list[int], marks: set[int]) -> Iterator[int]:
    """Yields its own head, and then the words above its neighbours, from the top down."""
    yield heads[mark - 1]
    sides = range(mark - 1, 0, -1), range(mark + 1, len(heads) + 1)
    neighbours = (next((word for word in side if word not in marks), 0) for side in sides)
    yield from chain(*(reversed(list(upwards(word, heads))) for word in neighbours if word))


def _crosses_nothing(mark: int, head: int, ends: dict[int, list[int]]) -> bool:
    low, high = sorted((mark, head))
    return all(low <= end <= high for word in range(low + 1, high) for end in ends[word])
