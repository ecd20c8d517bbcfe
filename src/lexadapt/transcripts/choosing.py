"""Picking the turns to annotate, and writing them out for that."""

import logging
import pickle
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple, Self

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.progress import progress
from lexadapt.corpus import conllu, tags
from lexadapt.corpus.cells import heading
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA, PARSE, RESERVED, SENTENCES
from lexadapt.corpus.reader import read_file
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import Sentence, tag_set
from lexadapt.corpus.settings import Layout
from lexadapt.io.folders import expand
from lexadapt.io.outputs import create
from lexadapt.models.bundle import Bundle
from lexadapt.text.characters import one_line
from lexadapt.text.words import is_punctuation, straighten
from lexadapt.transcripts.annotate import annotate
from lexadapt.transcripts.check_sets import Call, by_call, draw, is_set_aside, letters_of
from lexadapt.transcripts.corrections.edits import NO_LAYERS
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.formats import TaggedFileError
from lexadapt.transcripts.reader import Options, open_transcript
from lexadapt.transcripts.tokens import spelt_by
from lexadapt.transcripts.turn import TimedWord
from lexadapt.transcripts.writers.conllu import ConlluWriter

logger = logging.getLogger(__name__)

_LONGEST_TURN, _WORDS_PER_PIECE = 100, 30
_STRETCHES = 5
_LONGEST_CONTEXT = 200  # characters
_TELLS_ITS_CALL = 6  # words; any call may hold a shorter turn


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
        with open_transcript(path, Options(), cutter.marker) as transcript:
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
            turn = cut.turn._replace(
                text=spelt_by(piece.tokens), timed=tuple(timed), parts=(), coded=()
            )
            if timed:
                turn = turn._replace(start=timed[0].start, end=timed[-1].end)
            yield piece._replace(turn=turn)
            tokens, timed = [], []


def _spoken(words: Iterable[str]) -> list[str]:
    return [sys.intern(straighten(word)) for word in words if not is_punctuation(word)]


class Offer(NamedTuple):
    """A turn to annotate, and what was said around it."""

    number: int
    cut: Cut
    before: str
    after: str


class _Spool:
    """Standard input cannot be read twice, and whole turns would fill the memory."""

    def __init__(self, file: IO[bytes], cuts: Iterable[Cut], set_aside: Sequence[Call]) -> None:
        self._file = file
        self._offsets: list[int] = []
        self.spoken: list[list[str]] = []
        self.places: list[Call] = []  # each turn, as a stretch of its call
        self.calls: list[list[int]] = []  # the positions of each one's turns
        with progress("reading", "turns") as bar:
            for turns in by_call(cuts):
                place = Call.of(turns)._replace(end=0)
                self.calls.append([])
                for cut in chain.from_iterable(map(_pieces, turns)):
                    first = place.end or 0
                    place = place._replace(first=first, end=first + letters_of(cut))
                    if not is_set_aside(place, set_aside):
                        self.calls[-1].append(len(self.spoken))
                        self.spoken.append(_spoken(cut.words))
                        self.places.append(place)
                        self._offsets.append(file.tell())
                        pickle.dump(cut, file)
                    bar.update()

    def size(self, turns: Iterable[int]) -> int:
        return sum(len(self.spoken[at]) for at in turns)

    def offer(self, position: int) -> Offer:
        cut = self._cut(position)
        before, after = (self._said(position + step, cut, step) for step in (-1, 1))
        return Offer(position + 1, cut, before, after)

    def _cut(self, position: int) -> Cut:
        self._file.seek(self._offsets[position])
        return pickle.load(self._file)

    def _said(self, position: int, beside: Cut, step: int) -> str:
        """Returns a neighbour in the same call, or the end of it that is nearer."""
        if not 0 <= position < len(self._offsets):
            return ""
        turn = self._cut(position).turn
        if (turn.file, turn.recording) != (beside.turn.file, beside.turn.recording):
            return ""
        text = one_line(turn.text)
        if len(text) > _LONGEST_CONTEXT:
            text = f"…{text[-_LONGEST_CONTEXT:]}" if step < 0 else f"{text[:_LONGEST_CONTEXT]}…"
        return f"{turn.speaker}: {text}" if turn.speaker else text


def select_turns(
    cuts: Iterable[Cut], budget: int, done: Done, set_aside: Sequence[Call]
) -> list[Offer]:
    """Returns the best first. Punctuation costs nothing."""
    with tempfile.TemporaryFile() as file:
        spool = _Spool(file, cuts, set_aside)
        return list(map(spool.offer, choose(spool.spoken, budget, list(map(_spoken, done.turns)))))


def select_calls(
    cuts: Iterable[Cut], budget: int, done: Done, set_aside: Sequence[Call]
) -> tuple[list[Offer], list[Call]]:
    """Returns the turns of calls that no earlier round drew from, and those calls.

    Where whole calls would fill under half of the budget, stretches of longer ones are added.
    """
    tagged = {tuple(words) for words in map(_spoken, done.turns) if len(words) >= _TELLS_ITS_CALL}
    with tempfile.TemporaryFile() as file:
        spool = _Spool(file, cuts, set_aside)

        def drawn_from(parts: Iterable[list[int]], words: int) -> list[list[int]]:
            fresh = [x for x in parts if x and tagged.isdisjoint(tuple(spool.spoken[n]) for n in x)]
            return [fresh[position] for position in draw(list(map(spool.size, fresh)), words)]

        calls, stretches = drawn_from(spool.calls, budget), []
        if 2 * (left := budget - spool.size(chain(*calls))) > budget:
            long_calls = (call for call in spool.calls if spool.size(call) > budget)
            parts = (part for call in long_calls for part in _stretches(call, spool, left))
            stretches = drawn_from(parts, left)
        if not (calls or stretches):
            raise LexadaptError(
                "a check set needs two calls or more that no earlier round drew from, or one that "
                "is longer than --words and has a turn within that"
            )
        offers = list(map(spool.offer, sorted(chain(*calls, *stretches))))
    places = spool.places
    whole = [places[call[0]]._replace(first=0, end=None) for call in calls]
    return offers, [*whole, *(places[x[0]]._replace(end=places[x[-1]].end) for x in stretches)]


def _stretches(call: list[int], spool: _Spool, budget: int) -> Iterator[list[int]]:
    """Yields runs of turns. They are short, so that a check set has some from several places."""
    stretch, words = list[int](), 0
    for turn in call:
        if stretch and words + len(spool.spoken[turn]) > budget / _STRETCHES:
            yield stretch
            stretch, words = [], 0
        stretch.append(turn)
        words += len(spool.spoken[turn])
    yield stretch


def layers_to_fill(asked: Sequence[str], model: Bundle | None) -> list[str]:
    """Returns the workbook's further columns. A spreadsheet is no tool for a parse."""
    known = list(model.predictor.layers) if model else [LEMMA, FEATS]
    names: list[str] = []
    for name in map(heading, asked):
        names += known if name == "all" else [name]
    if {PARSE, HEAD}.intersection(map(heading, asked)):
        logger.warning("a workbook has no column for the parse: write CoNLL-U to correct it")
    is_tag_upos = not model or model.defaults.column == conllu.UPOS
    left_out = {"", "tag", "upos" if is_tag_upos else "xpos", PARSE, HEAD, DEPREL}
    for name in sorted(set(names) & (RESERVED | NO_LAYERS) - left_out - {SENTENCES}):
        raise LexadaptError(f"a layer cannot be called {shown(name)}: a workbook has such a column")
    return [name for name in dict.fromkeys(names) if name not in left_out]


def write_conllu(
    offers: Sequence[Offer], model: Bundle | None, done: Done, path: Path, with_layers: bool
) -> None:
    cuts = [(offer.number, offer.cut) for offer in offers]
    turns = annotate(cuts, model, details=False, with_layers=with_layers)
    known = model.predictor.all_tags() if model else tag_set(done.tagged)
    write = ConlluWriter(model.defaults.column if model else conllu.UPOS, False, known, None)
    with create(path) as stream:
        stream.write(write(turns).encode())


def write_for_annotators(
    offers: Sequence[Offer],
    model: Bundle | None,
    done: Done,
    layers: Sequence[str],
    set_aside: Sequence[Call],
    path: Path,
) -> None:
    from lexadapt.transcripts.writers.workbook import Chosen, ToFill, write_workbook

    cuts = [(offer.number, offer.cut) for offer in offers]
    turns = annotate(cuts, model, details=True, with_layers=bool(layers))
    chosen = [Chosen(turn, *offer[2:]) for turn, offer in zip(turns, offers, strict=True)]
    known = model.predictor.all_tags() if model else tag_set(done.tagged)
    marks = tags.punctuation_tags(done.tagged) if done.tagged else {tags.ANY_MARK: tags.PUNCT}
    listed = {*known, *marks.values()} if known and not model else {*known}
    if not tags.hardly_meet(listed, tags.UPOS):  # a few turns do not show every tag
        listed |= {*tags.UPOS}
    columns = ToFill(sorted(listed - {tags.NO_TAG}), marks, layers)
    write_workbook(chosen, columns, [call.row(path) for call in set_aside], path)
