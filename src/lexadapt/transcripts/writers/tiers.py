"""ELAN and TextGrid: under each tier of speech, a tier of words and one for each layer."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path

from lexadapt.core.characters import one_line
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.models.bundle import Bundle
from lexadapt.tiers import elan, textgrid
from lexadapt.tiers.tier import TAGS, WORDS, Additions, Annotation, Tier, Word
from lexadapt.transcripts.annotate import Annotated, annotate
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.joining import Joined
from lexadapt.transcripts.writers.timing import turn_spans, word_spans

Place = tuple[int, int]  # the position of a tier, and of an annotation in it


def with_words(path: Path, inputs: Inputs, cutter: Cutter, model: Bundle, kind: str) -> bytes:
    """A file of that kind is given back with more tiers. Any other becomes a new one."""
    with inputs.open(path) as transcript:
        cuts = [cut for cut in inputs.cut(transcript, cutter) if cut.words]
    turns = annotate(list(enumerate(cuts)), model, details=False, with_layers=True)
    if transcript.format == kind:
        document, places = transcript.source.document, list(map(_places_of_words, cuts))
    else:
        tiers, of_turns = _tiers_of_speech(path, cuts, kind)
        places = [[place] * len(cut.words) for place, cut in zip(of_turns, cuts, strict=True)]
        if kind == "elan":
            document = elan.Document(elan.new_document(tiers), path)
        else:
            document = textgrid.Document(textgrid.new_document(tiers), path, "utf-8")
    additions = _additions(turns, places, document.tiers)
    if kind == "textgrid":
        return document.with_words(additions)
    are_timed = transcript.format != kind and any(cut.turn.timed for cut in cuts)
    return document.with_words(additions, are_timed)


def _places_of_words(cut: Cut) -> list[Place]:
    origin = cut.turn.origin
    if not isinstance(origin, Joined):
        return [origin] * len(cut.words)
    return [origin.origins[bisect_right(origin.starts, start) - 1] for start, _ in cut.offsets()]


def _tiers_of_speech(path: Path, cuts: Sequence[Cut], kind: str) -> tuple[list[Tier], list[Place]]:
    """Returns a tier for each speaker, and a further one for turns that overlap their own."""
    if all(cut.turn.start is None for cut in cuts):
        raise LexadaptError(f"{describe(path)} has no turn with a time, which --to {kind} needs")
    has_several = len({cut.turn.recording for cut in cuts}) > 1
    tiers: dict[str, Tier] = {}
    places: dict[int, Place] = {}
    for number, (start, end) in sorted(enumerate(turn_spans(cuts)), key=lambda pair: pair[1]):
        turn = cuts[number].turn
        speaker = _label(turn.speaker or "")
        own = _label(f"{turn.recording if has_several else ''} {speaker or 'speech'}")
        for name in (own if n == 1 else f"{own} ({n})" for n in count(1)):
            tier = tiers.setdefault(name, Tier(name, [], None, speaker or None))
            if not tier.annotations or (tier.annotations[-1].end or 0) <= start:
                break
        places[number] = list(tiers).index(name), len(tier.annotations)
        tier.annotations.append(Annotation(_label(turn.text), start, end, number))
    return list(tiers.values()), [places[number] for number in range(len(cuts))]


def _additions(
    turns: Sequence[Annotated], places: Sequence[list[Place]], tiers: Sequence[Tier]
) -> Additions:
    # A turn of several annotations, as from an aligner, needs its start marked to be read back.
    marks_starts = any(len(set(own)) > 1 for own in places)
    additions: dict[int, dict[int, list[Word]]] = defaultdict(dict)
    for turn, own in zip(turns, places, strict=True):
        labels, times = list(_labels(turn, marks_starts)), turn.cut.times()
        for (position, number), group in groupby(range(len(own)), own.__getitem__):
            words, speech = list(group), tiers[position].annotations[number]
            spans = word_spans(
                [turn.cut.words[at] for at in words],
                [times[at] for at in words],
                (speech.start or 0, speech.end or 0),
            )
            additions[position][number] = [
                Word(labels[at], *span) for at, span in zip(words, spans, strict=True)
            ]
    return additions


def _labels(turn: Annotated, marks_starts: bool) -> Iterator[dict[str, str]]:
    columns = {WORDS: turn.cut.words, TAGS: turn.tags, **turn.by_sentence()}
    if marks_starts or SENTENCES in turn.layers:
        starts = turn.layers.get(SENTENCES) or [at == 0 for at in range(len(turn.tags))]
        columns[SENTENCES] = ["x" if is_start else "" for is_start in starts]
    for values in zip(*columns.values(), strict=True):
        yield {name: _label(str(value)) for name, value in zip(columns, values, strict=True)}


def _label(text: str) -> str:
    """XML has no way to hold these two characters."""
    return re.sub("[\ufffe\uffff]", "\ufffd", one_line(text))
