"""Picking the turns to annotate, and writing them out for that."""

import pickle
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from lexadapt.core.files import expand, suffix_of
from lexadapt.core.outputs import create
from lexadapt.core.progress import progress
from lexadapt.core.words import is_punctuation, straighten
from lexadapt.corpus import conllu, tags
from lexadapt.corpus.reader import read_file
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import Sentence, tag_set
from lexadapt.corpus.settings import Layout
from lexadapt.corpus.transcripts.reader import Options, TaggedFileError
from lexadapt.models.annotate import annotate
from lexadapt.models.bundle import Bundle
from lexadapt.models.cutting import Cut, Cutter
from lexadapt.models.speech import spoken_words
from lexadapt.models.writers.conllu import ConlluWriter


class Done(NamedTuple):
    """The turns of earlier rounds, and those of them that came with tags."""

    turns: list[list[str]]
    tagged: list[Sentence]

    @classmethod
    def read(cls, paths: Iterable[Path], cutter: Cutter, layout: Layout) -> Self:
        done = cls([], [])
        for path in expand(paths):
            try:
                done.turns.extend(spoken_words([path], Options(), cutter))
            except TaggedFileError:
                if not path.is_file():  # a pipe cannot be read again
                    raise
                done.tagged.extend(sentences := list(read_file(path, layout)))
                done.turns.extend(sentence.forms for sentence in sentences)
        return done


def _spoken(words: Iterable[str]) -> list[str]:
    return [sys.intern(straighten(word)) for word in words if not is_punctuation(word)]


def select_turns(cuts: Iterable[Cut], budget: int, done: Done) -> list[tuple[int, Cut]]:
    """The best first, each with its number. Punctuation costs nothing."""
    spoken, offsets = [], []
    # Standard input cannot be read twice, and whole turns would fill the memory.
    with tempfile.TemporaryFile() as spool, progress("reading", "turns") as bar:
        for cut in cuts:
            spoken.append(_spoken(cut.words))
            offsets.append(spool.tell())
            pickle.dump(cut, spool)
            bar.update()
        chosen = []
        for position in choose(spoken, budget, list(map(_spoken, done.turns))):
            spool.seek(offsets[position])
            chosen.append((position + 1, pickle.load(spool)))
    return chosen


def write_chosen(
    chosen: Sequence[tuple[int, Cut]], model: Bundle | None, done: Done, path: Path
) -> None:
    is_workbook = suffix_of(path) == ".xlsx"
    turns = annotate(chosen, model, details=is_workbook)
    known = model.predictor.all_tags() if model else tag_set(done.tagged)
    if not is_workbook:
        write = ConlluWriter(model.defaults.column if model else conllu.UPOS, False, known, None)
        with create(path) as stream:
            stream.write(write(turns).encode())
        return
    from lexadapt.models.writers.workbook import write_workbook

    marks = tags.punctuation_tags(done.tagged) if done.tagged else {tags.ANY_MARK: tags.PUNCT}
    listed = {*known, *marks.values()} if known and not model else {*known}
    if not tags.hardly_meet(listed, tags.UPOS):  # a few turns do not show every tag
        listed |= {*tags.UPOS}
    write_workbook(turns, sorted(listed - {tags.NO_TAG}), marks, path)
