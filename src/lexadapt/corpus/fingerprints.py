"""Which sentences a model was trained on, by their hashes: so that it is not scored on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import blake2s
from typing import NamedTuple

import numpy as np

from lexadapt.corpus.sentence import Sentence
from lexadapt.text.privacy import disguised_words
from lexadapt.text.words import is_punctuation, normalise

_NAME = "trained_on"  # an array with a row for each distinct sentence: its dialog, key and words
# Any two calls share short sentences, and perhaps a greeting or two.
_SHORTEST, _FEWEST_SHARED = 4, 3
_STRAY_SHARE = 0.02  # of the words: a few sentences may differ by a sign that training left out


def _fingerprint(sentence: Sentence) -> tuple[int, int]:
    """Returns a sentence's key and its number of words. Punctuation and case do not count."""
    forms = (form for form in sentence.forms if form.isalnum() or not is_punctuation(form))
    words = list(map(normalise, disguised_words(forms)))
    digest = blake2s(" ".join(words).encode(errors="replace"), digest_size=4).digest()
    return int.from_bytes(digest), len(words)


def _dialogs(sentences: Sequence[Sentence]) -> list[list[int]]:
    """Returns the positions of each dialog's sentences. A workbook holds turns of many."""
    positions = defaultdict(list)
    for position, sentence in enumerate(sentences):
        positions[sentence.dialog, sentence.recording].append(position)
    return list(positions.values())


def fingerprints(
    sentences: Sequence[Sentence], earlier: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """Returns the arrays to store, with those of an earlier model. They keep no order of turns."""
    rows = set(map(tuple, earlier[_NAME].tolist())) if _NAME in earlier else set()
    first = max((dialog + 1 for dialog, _, _ in rows), default=0)
    for dialog, positions in enumerate(_dialogs(sentences), first):
        rows |= {(dialog, *_fingerprint(sentences[position])) for position in positions}
    return {_NAME: np.array(sorted(rows), np.uint32)}


class Scorable(NamedTuple):
    sentences: list[Sentence]
    left_out: list[Sentence]
    is_training_set: bool = False


def scorable(gold: list[Sentence], stored: Mapping[str, np.ndarray]) -> Scorable:
    """Returns the gold sentences outside the dialogs that were trained on.

    If that leaves none, it takes those that were not trained on themselves, and else all.
    """
    if _NAME not in stored or not gold:
        return Scorable(gold, [])
    trained = _Trained(stored[_NAME])
    prints = list(map(_fingerprint, gold))
    is_new = [key not in trained.dialogs_of for key, _ in prints]
    new_words = sum(words for (_, words), new in zip(prints, is_new, strict=True) if new)
    if new_words <= _STRAY_SHARE * sum(words for _, words in prints):
        return Scorable(gold, [], is_training_set=True)
    is_scored = [True] * len(gold)
    for positions in _dialogs(gold):
        if trained.has_dialog({prints[position] for position in positions}):
            for position in positions:
                is_scored[position] = False
    marked = list(zip(gold, is_scored if any(is_scored) else is_new, strict=True))
    return Scorable([s for s, kept in marked if kept], [s for s, kept in marked if not kept])


class _Trained:
    def __init__(self, rows: np.ndarray) -> None:
        self.dialogs_of: dict[int, list[int]] = defaultdict(list)  # by a sentence's key
        self._sizes: dict[int, int] = defaultdict(int)  # of each dialog, in words
        for dialog, key, words in rows.tolist():
            self.dialogs_of[key].append(dialog)
            self._sizes[dialog] += words if words >= _SHORTEST else 0

    def has_dialog(self, sentences: set[tuple[int, int]]) -> bool:
        """Tells whether a dialog is mostly in one that was trained on, or holds most of one."""
        long = [(key, words) for key, words in sentences if words >= _SHORTEST]
        shared = defaultdict(list)
        for key, words in long:
            for dialog in self.dialogs_of.get(key, ()):
                shared[dialog].append(words)
        size = sum(words for _, words in long)
        return any(
            (len(lengths) >= _FEWEST_SHARED or sum(lengths) == size == self._sizes[dialog])
            and 2 * sum(lengths) > min(size, self._sizes[dialog])
            for dialog, lengths in shared.items()
        )
