"""Another tool's tags, set against the gold words."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import chain

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.sentence import Sentence
from lexadapt.text.words import is_punctuation, normalise

_ANCHOR, _WIDEST_GAP = 3, 300  # words


def _words(sentences: Sequence[Sentence]) -> list[tuple[str, str]]:
    return [pair for s in sentences for pair in zip(s.forms, s.tags, strict=True)]


def same_words(gold: Sequence[Sentence], theirs: Sequence[Sentence], name: str) -> list[str]:
    """Returns another tagger's tag for each gold word. It may have words that the gold drops."""
    dropped = {form for sentence in gold for form, _ in sentence.dropped}
    given, tags, at = _words(theirs), [], 0

    def is_extra(form: str) -> bool:
        return form in dropped or (bool(dropped) and is_punctuation(form))

    for sentence in gold:
        for form in sentence.forms:
            while at < len(given) and given[at][0] != form and is_extra(given[at][0]):
                at += 1
            if at == len(given) or given[at][0] != form:
                found = f"is {shown(given[at][0])}" if at < len(given) else "is missing"
                raise LexadaptError(
                    f"{name}: word {at + 1:,} {found}, where the test set has {shown(form)} "
                    f"(dialog {sentence.dialog}, sentence {sentence.name})"
                )
            tags.append(given[at][1])
            at += 1
    for position, (form, _) in enumerate(given[at:], at + 1):
        if not is_extra(form):
            raise LexadaptError(
                f"{name}: word {position:,}, {shown(form)}, is past the test set's end"
            )
    return tags


def nearest_words(
    gold: Sequence[Sentence], theirs: Sequence[Sentence], name: str
) -> list[int | None]:
    """The position of each gold word among all theirs, or None where they cut it differently."""
    given = _words(theirs)
    a = list(map(normalise, chain.from_iterable(sentence.forms for sentence in gold)))
    b = [normalise(form) for form, _ in given]
    positions: list[int | None] = [None] * len(a)
    i = j = 0
    while i < len(a):
        if j < len(b) and a[i] == b[j]:
            positions[i] = j
            i, j = i + 1, j + 1
            continue
        if (gap := _gap(a, b, i, j)) is None:
            found = shown(" ".join(b[j : j + 5])) if j < len(b) else "nothing"
            raise LexadaptError(
                f"{name} is not the text of the gold files: from gold word {i + 1:,}, "
                f"{shown(' '.join(a[i : i + 5]))}, it has {found}"
            )
        matcher = SequenceMatcher(None, a[i : i + gap[0]], b[j : j + gap[1]], autojunk=False)
        for x, y, size in matcher.get_matching_blocks():
            positions[i + x : i + x + size] = range(j + y, j + y + size)
        i, j = i + gap[0], j + gap[1]
    return positions


def _gap(a: list[str], b: list[str], i: int, j: int) -> tuple[int, int] | None:
    """The fewest words to pass on each side until the two agree again, or both end.

    Words only count as cut differently if they are spelt much alike.
    """
    for total in range(1, _WIDEST_GAP):
        for x in range(max(0, total - len(b) + j), min(total, len(a) - i) + 1):
            y = total - x
            if a[i + x : i + x + _ANCHOR] == b[j + y : j + y + _ANCHOR]:
                ours, theirs = "".join(a[i : i + x]), "".join(b[j : j + y])
                if not x or _is_alike(ours, theirs, is_last=i + x == len(a)):
                    return x, y
    return None


def _is_alike(ours: str, theirs: str, is_last: bool) -> bool:
    spoken = ["".join(filter(str.isalnum, text)) for text in (ours, theirs)]
    if len(spoken[0]) < 12 and (bool(spoken[1]) or not spoken[0] or not is_last):
        return True  # such as `au` for `à le`, or a lost word
    return SequenceMatcher(None, spoken[0], spoken[1], autojunk=False).ratio() > 0.6
