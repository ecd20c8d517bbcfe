"""Picking the turns to annotate, and writing them out for that."""

import pickle
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from lexadapt.core.files import suffix_of
from lexadapt.core.folders import expand
from lexadapt.core.outputs import create
from lexadapt.core.progress import progress
from lexadapt.core.words import is_punctuation, straighten
from lexadapt.corpus import conllu, tags
from lexadapt.corpus.reader import read_file
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import Sentence, tag_set
from lexadapt.corpus.settings import Layout
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.annotate import annotate
from lexadapt.transcripts.cutting import Cut, Cutter, spelt_by
from lexadapt.transcripts.formats import TaggedFileError
from lexadapt.transcripts.reader import Options, open_transcript
from lexadapt.transcripts.turn import TimedWord
from lexadapt.transcripts.writers.conllu import ConlluWriter

_LONGEST_TURN, _WORDS_PER_PIECE = 100, 30


class Done(NamedTuple):
    """The turns of earlier rounds, and those of them that came with tags."""

    turns: list[list[str]]
    tagged: list[Sentence]

    @classmethod
    def read(cls, paths: Iterable[Path], cutter: Cutter, layout: Layout) -> Self:
        done = cls([], [])
        for path in expand(paths):
            if (turns := _untagged_turns(path, cutter)) is None:
                done.tagged.extend(sentences := list(read_file(path, layout)))
                turns = [sentence.forms for sentence in sentences]
            done.turns.extend(turns)
        return done


def _untagged_turns(path: Path, cutter: Cutter) -> list[list[str]] | None:
    """Returns None for a file that is better read with its tags."""
    try:
        with open_transcript(path, Options()) as transcript:
            if transcript.format == "tsv" and path.is_file():
                return None
            cuts = (cutter.cut(turn, transcript.brackets) for turn in transcript.turns)
            return [piece.words for cut in cuts for piece in _pieces(cut)]
    except TaggedFileError:
        if not path.is_file():  # a pipe cannot be read again
            raise
        return None


def _pieces(cut: Cut) -> Iterator[Cut]:
    """Yields a turn or, as a long one would take a whole budget, its sentences or stretches."""
    if len(cut.tokens) <= _LONGEST_TURN:
        yield cut
        return
    times, tokens = iter(cut.times()), []
    timed: list[TimedWord] = []
    for position, token in enumerate(cut.tokens, 1):
        tokens.append(token)
        span, *_ = islice(times, len(token.words))  # a contraction's words share theirs
        timed += [TimedWord(token.surface, *span)] if span else []
        is_full = token.surface in ".?!" or len(tokens) >= _WORDS_PER_PIECE
        if (is_full and token.is_spaced) or position == len(cut.tokens):
            piece = Cut(cut.turn, [word for each in tokens for word in each.words], tokens)
            turn = cut.turn._replace(text=spelt_by(piece.tokens), timed=tuple(timed), origin=None)
            if timed:
                turn = turn._replace(start=timed[0].start, end=timed[-1].end)
            yield piece._replace(turn=turn)
            tokens, timed = [], []


def _spoken(words: Iterable[str]) -> list[str]:
    return [sys.intern(straighten(word)) for word in words if not is_punctuation(word)]


def select_turns(cuts: Iterable[Cut], budget: int, done: Done) -> list[tuple[int, Cut]]:
    """The best first, each with its number. Punctuation costs nothing."""
    spoken, offsets = [], []
    # Standard input cannot be read twice, and whole turns would fill the memory.
    with tempfile.TemporaryFile() as spool, progress("reading", "turns") as bar:
        for cut in chain.from_iterable(map(_pieces, cuts)):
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
    from lexadapt.transcripts.writers.workbook import write_workbook

    marks = tags.punctuation_tags(done.tagged) if done.tagged else {tags.ANY_MARK: tags.PUNCT}
    listed = {*known, *marks.values()} if known and not model else {*known}
    if not tags.hardly_meet(listed, tags.UPOS):  # a few turns do not show every tag
        listed |= {*tags.UPOS}
    write_workbook(turns, sorted(listed - {tags.NO_TAG}), marks, path)
