"""Simulated data: copies of real text in which rare words change, so that the vocabulary grows.

It serves to measure time and memory. Error rates on it mean nothing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from zlib import crc32

from lexadapt.corpus.sentence import Sentence

_WORD = re.compile(r"([^\W\d_]+)")


def _new_words(counts: Counter[str], common: int, copy: int) -> dict[str, str]:
    """Three rare words in ten get this copy's prefix; their endings, and so their tags, stay."""
    prefix = "bcdfglmnprstv"[copy % 13] + "aeiou"[copy % 5]
    rare = (word for word, _ in counts.most_common()[common:] if copy and len(word) > 3)
    return {word: prefix + word for word in rare if crc32(f"{copy}{word}".encode()) % 10 < 3}


def text_copies(text: str) -> Iterator[str]:
    pieces = _WORD.split(text)
    counts = Counter(pieces[1::2])
    for copy in count():
        yield "".join(map(_new_words(counts, 5000, copy).get, pieces, pieces))


def speech_copies(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    real = list(sentences)
    counts = Counter(form for sentence in real for form in sentence.forms)
    for copy in count():
        new = _new_words(counts, 500, copy)
        for sentence in real:
            yield sentence._replace(forms=[new.get(form, form) for form in sentence.forms])
