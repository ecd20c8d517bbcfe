"""What Python callers hand us. What is natural is accepted, and the rest refused by name."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, groupby
from numbers import Integral
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.limits import LONGEST_WORD, MAX_SENTENCE_WORDS
from lexadapt.corpus.builder import tidy, tidy_word
from lexadapt.corpus.reader import stream_corpus
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import NO_TAG, is_well_known, tag_fault

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]
Corpus = StrPath | Iterable[StrPath | Iterable[tuple[str, str]]]

Parts = Sequence[Path | Sentence]

_ZIP_THEM = "give each sentence as (word, tag) pairs, as zip(words, tags) does"


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def path_of(value: Any, name: str) -> Path:
    if not is_path(value) or "\0" in str(value):
        raise LexadaptError(f"`{name}` must be a path, not {shown(value)}")
    return Path(value)


def paths_of(value: Paths | None, name: str) -> list[Path]:
    items = [] if value is None else [value] if is_path(value) else listed(value, f"`{name}`")
    return [path_of(item, name) for item in items]


def whole_number(value: Any, name: str, lowest: int, highest: int = 2**32) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise LexadaptError(f"`{name}` must be a whole number, not {shown(value)}")
    if not lowest <= int(value) <= highest:
        raise LexadaptError(f"`{name}` must lie between {lowest} and {highest}, not {value}")
    return int(value)


def listed(value: Any, what: str, wanted: str = "a list") -> list[Any]:
    """Strings and mappings can be iterated too, but never as their sender means."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise LexadaptError(f"{what} must be {wanted}, not {shown(value)}")
    if hasattr(value, "columns"):
        raise LexadaptError(f"{what} must be {wanted}, not a data frame")
    return list(value)


def words_of(sentences: Iterable[Iterable[str]]) -> list[list[str]]:
    wanted = "a list of words, as in [['bon', 'ben']]"
    given = listed(sentences, "`sentences`")
    if set(map(type, given)) <= {list} and set(map(type, chain.from_iterable(given))) <= {str}:
        return given  # as is usual; checking word by word would take a tenth of the tagging time
    result = []
    for number, sentence in enumerate(given, 1):
        if isinstance(sentence, Set):
            raise LexadaptError(f"each sentence must be {wanted}, not a set")
        result.append(words := listed(sentence, "each sentence", wanted))
        for word in words:
            if not isinstance(word, str):
                raise LexadaptError(f"sentence {number}: the word {shown(word)} is no string")
    return result


def corpus_parts(corpus: Corpus, name: str) -> list[Path | Sentence]:
    parts: list[Path | Sentence] = []
    for number, item in enumerate([corpus] if is_path(corpus) else listed(corpus, f"`{name}`"), 1):
        if is_path(item):
            parts.append(path_of(item, name))
        elif pairs := listed(item, f"sentence {number}", "a list of (word, tag) pairs"):
            if _is_words_then_tags(item, pairs):
                raise LexadaptError(f"sentence {number} looks like (words, tags): {_ZIP_THEM}")
            parts.append(_sentence(number, pairs))
    return parts


def sentences_of(parts: Parts, layout: Layout, like: Collection[str]) -> Iterator[Sentence]:
    for is_file, group in groupby(parts, lambda part: isinstance(part, Path)):
        if is_file:
            yield from stream_corpus([p for p in group if isinstance(p, Path)], layout, like)
        else:
            yield from (part for part in group if isinstance(part, Sentence))


def _is_words_then_tags(item: object, rows: list[Any]) -> bool:
    """Tells whether an item is (words, tags). With two words, only its types or tags show that."""
    if len(rows) != 2 or not all(isinstance(row, list | tuple) for row in rows):
        return False
    if len(rows[0]) != 2:
        return len(rows[0]) == len(rows[1]) and isinstance(rows[0], list)
    known = [[is_well_known(str(cell)) for cell in row] for row in rows]
    if known == [[False, True]] * 2:
        return False
    is_typed_so = isinstance(item, tuple) and isinstance(rows[0], list)
    return is_typed_so or known == [[False, False], [True, True]]


def _sentence(number: int, pairs: list[Any]) -> Sentence:
    if len(pairs) > MAX_SENTENCE_WORDS:
        raise LexadaptError(f"sentence {number} passes the limit of {MAX_SENTENCE_WORDS:,} words")
    forms, tags = [], []
    for pair in pairs:
        is_row = isinstance(pair, Iterable) and not isinstance(pair, str | Mapping | Set)
        cells = list(pair) if is_row else []
        if len(cells) != 2 or not all(isinstance(cell, str) and tidy(cell) for cell in cells):
            raise LexadaptError(f"sentence {number}: {shown(pair)} is not a (word, tag) pair")
        if fault := tag_fault(cells[1]) or _fault(*cells):
            raise LexadaptError(f"sentence {number}: {fault}")
        forms.append(tidy_word(cells[0]))
        tags.append(tidy(cells[1]))
    return Sentence("", str(number), forms, tags, [])


def _fault(form: str, tag: str) -> str | None:
    if len(form) > LONGEST_WORD:
        return f"a word passes the limit of {LONGEST_WORD:,} characters"
    return f"the word {shown(form)} has no tag" if tag == NO_TAG else None
