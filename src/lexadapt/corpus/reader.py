"""Tagged files of any format, as sentences that know their dialog."""

import logging
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from pkgutil import resolve_name

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus import conllu
from lexadapt.corpus.builder import Builder
from lexadapt.corpus.formats import HEAD_LINES, READERS, format_of_bytes, format_of_lines
from lexadapt.corpus.rows import Break, Row, WordRow
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.tags import hardly_meet, wrong_column
from lexadapt.io.decoding import decode_lines
from lexadapt.io.files import (
    ZIP_MAGIC,
    Origin,
    describe,
    line_error,
    open_bytes,
    peek,
)
from lexadapt.io.folders import expand, from_each, short_names

logger = logging.getLogger(__name__)

_ROWS_CHECKED = 1000
# The options that each format has no use for.
_OF_COLUMNS = ("delimiter", "header", "sentence_column")
_UNUSED = {"conllu": _OF_COLUMNS, "inline": (*_OF_COLUMNS, "form_column", "tag_column")}


def read_corpus(paths: Iterable[Path], layout: Layout) -> list[Sentence]:
    return list(stream_corpus(paths, layout))


def stream_corpus(
    paths: Iterable[Path], layout: Layout, like: Collection[str] = ()
) -> Iterator[Sentence]:
    """Yields the sentences of the files. With several, a dialog's name says which it came from."""
    met: set[str] = set()
    names = short_names(files := expand(paths))

    def sentences_of(path: Path) -> Iterator[Sentence]:
        for sentence in read_file(path, layout, met, like):
            is_clear = len(files) == 1 or sentence.dialog == names[path]
            dialog = sentence.dialog if is_clear else f"{names[path]}/{sentence.dialog}"
            yield sentence._replace(dialog=dialog)

    yield from from_each(files, sentences_of)
    if files:
        warn_of_unmet(layout, met)


def warn_of_unmet(layout: Layout, met: Collection[str]) -> None:
    for tag in (*layout.drop_tags, *layout.boundary_tags):
        if tag not in met:
            hint = "".join(f"; did you mean {shown(t)}?" for t in met if t.lower() == tag.lower())
            logger.warning("no word has the tag %s, so none is left out for it%s", shown(tag), hint)


def read_file(
    path: Path, layout: Layout, met: set[str] | None = None, like: Collection[str] = ()
) -> Iterator[Sentence]:
    """Every tag that it holds, left out or not, is added to `met`.

    Unless the layout names a column of CoNLL-U, the one whose tags are most `like` these is read.
    """
    is_empty = True
    for place, rows in _parts(path, layout, like):
        builder = Builder(path, place, layout, set() if met is None else met)
        for row in chain(rows, [Break()]):
            if sentence := builder.add(row):
                is_empty = False
                yield sentence
    if is_empty:
        logger.warning("%s holds no tagged word", describe(path))


def read_like(path: Path, encoding: str, tags: Collection[str]) -> list[Sentence]:
    """Someone else's file, whose layout is guessed."""
    return list(read_file(path, Layout.plain(encoding), like=tags))


def _likest_column(
    path: Path, head: list[tuple[int, str]], layout: Layout, tags: Collection[str]
) -> Layout:
    def agreement(option: Layout) -> tuple[int, bool]:
        try:
            found = [
                row.tag for row in conllu.parse(path, head, option) if isinstance(row, WordRow)
            ]
        except LexadaptError:
            return 0, False
        is_filled = option.tag_column in (None, "XPOS") and bool(set(found) - {"_"})
        return sum(tag in tags for tag in found), is_filled

    names = (None, "XPOS", "FEATS", "DEPREL")
    return max((layout.model_copy(update={"tag_column": name}) for name in names), key=agreement)


def _parts(
    path: Path, layout: Layout, like: Collection[str]
) -> Iterator[tuple[Origin, Iterable[Row]]]:
    if layout.format == "swda":
        yield path, resolve_name(READERS["swda"])(path)
        return
    with open_bytes(path) as source:
        start, stream = peek(source, len(ZIP_MAGIC))
        if name := format_of_bytes(path, start):
            for place, words in resolve_name(READERS[name])(stream, path, layout):
                yield place, _checked(place, words, layout, like) if name == "workbook" else words
            return
        lines = decode_lines(stream, path, layout.encoding)
        head = list(islice(lines, HEAD_LINES))
        name = format_of_lines(path, head, layout)
        for option in _UNUSED.get(name, ()):
            if getattr(layout, option) is not None:
                logger.warning(
                    "%s is read as %s, so `%s` has no effect", describe(path), name, option
                )
        if name == "conllu" and like and layout.tag_column is None:
            layout = _likest_column(path, head, layout, like)
        rows = resolve_name(READERS[name])(path, chain(head, lines), layout)
        yield path, _checked(path, rows, layout, like) if name in ("conllu", "columns") else rows


def _checked(
    place: Origin, rows: Iterable[Row], layout: Layout, like: Collection[str]
) -> Iterator[Row]:
    """Refuses a column that nobody named, if it seems to hold something else than tags."""
    rows = iter(rows)
    head = list(islice(rows, _ROWS_CHECKED))
    words = [row for row in head if isinstance(row, WordRow)]
    if words and all(word.form == "_" for word in words):
        raise line_error(
            place,
            words[0].line,
            "every word is `_`. Some treebanks are published without their text, which is under "
            "another licence: their README says how to add it",
        )
    is_expected = bool(like) and not hardly_meet((word.tag for word in words), like)
    kind = wrong_column([(word.form, word.tag) for word in words])
    if kind and layout.tag_column is None and not is_expected:
        raise line_error(
            place,
            words[0].line,
            f"the tags look like {kind}, such as {shown(words[0].tag)}. Name their column with "
            "--tag-column (`tag_column` in a study's layout), even if it is this one",
        )
    yield from chain(head, rows)
