"""ELAN and TextGrid: under each tier of speech, a tier of words and one for each layer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import HEAD, SENTENCES
from lexadapt.io.files import describe
from lexadapt.models.bundle import Bundle
from lexadapt.text.characters import one_line
from lexadapt.transcripts.annotate import Annotated, annotate_in_batches
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.tiers import elan, textgrid
from lexadapt.transcripts.tiers.tier import (
    NUMBERS,
    TAGS,
    WORDS,
    Additions,
    Annotation,
    NewWord,
    Tier,
)
from lexadapt.transcripts.writers.timing import spans_within_cues, turn_spans, word_spans

Origin = tuple[int, int]  # the position of a tier, and of an annotation in it


def pieces(path: Path, inputs: Inputs, cutter: Cutter, model: Bundle, kind: str) -> Iterator[bytes]:
    """A file of that kind is given back with more tiers. Any other becomes a new one."""
    with inputs.open(path) as transcript:
        cuts = [cut for cut in inputs.cut(transcript, cutter) if cut.words]
    if transcript.format == kind:
        document, places = transcript.source.document, list(map(_places_of_words, cuts))
    else:
        tiers, of_turns = _tiers_of_speech(path, cuts, kind)
        places = [[place] * len(cut.words) for place, cut in zip(of_turns, cuts, strict=True)]
        if kind == "elan":
            document = elan.Document(elan.new_document(tiers), path)
        else:
            document = textgrid.Document(textgrid.new_document(tiers), path, "utf-8")
    kinds = [WORDS, TAGS, *(name for name in model.predictor.layers if name != SENTENCES)]
    # A turn of several annotations, as from an aligner, needs its start marked to be read back.
    if SENTENCES in model.predictor.layers or any(len(set(of_turn)) > 1 for of_turn in places):
        kinds.append(SENTENCES)
    if HEAD in kinds:
        kinds.append(NUMBERS)
    additions = _additions(annotate_in_batches(cuts, model), places, document.tiers, kinds)
    if kind == "textgrid":
        return document.with_words(kinds, additions)
    are_timed = transcript.format != kind and any(cut.turn.timed for cut in cuts)
    return document.with_words(kinds, additions, are_timed)


def _places_of_words(cut: Cut) -> list[Origin]:
    return [part.place for part in cut.of_each_word(cut.turn.parts) if part.place]


def _tiers_of_speech(path: Path, cuts: Sequence[Cut], kind: str) -> tuple[list[Tier], list[Origin]]:
    """Returns a tier for each speaker, and a further one for the turns of theirs that overlap."""
    if all(cut.turn.start is None for cut in cuts):
        raise LexadaptError(f"{describe(path)} has no turn with a time, which --to {kind} needs")
    has_several = len({cut.turn.recording for cut in cuts}) > 1
    tiers: dict[str, Tier] = {}
    places: dict[int, Origin] = {}
    for number, (start, end) in sorted(enumerate(turn_spans(cuts)), key=lambda pair: pair[1]):
        turn = cuts[number].turn
        speaker = _label(turn.speaker or "")
        first_name = _label(f"{turn.recording if has_several else ''} {speaker or 'speech'}")
        for name in (first_name if n == 1 else f"{first_name} ({n})" for n in count(1)):
            tier = tiers.setdefault(name, Tier(name, [], None, speaker or None))
            if not tier.annotations or (tier.annotations[-1].end or 0) <= start:
                break
        places[number] = list(tiers).index(name), len(tier.annotations)
        tier.annotations.append(Annotation(_label(turn.text), start, end, number))
    return list(tiers.values()), [places[number] for number in range(len(cuts))]


def _additions(
    turns: Iterable[Annotated], places: list[list[Origin]], tiers: Sequence[Tier], kinds: list[str]
) -> Additions:
    additions: dict[int, dict[int, list[NewWord]]] = defaultdict(dict)
    for turn, of_turn in zip(turns, places, strict=True):
        labels, cut = _labels(turn, kinds), turn.cut
        times = cut.times()
        for (position, number), group in groupby(range(len(of_turn)), of_turn.__getitem__):
            words, speech = list(group), tiers[position].annotations[number]
            whole = (speech.start or 0, speech.end or 0)
            if len(words) == len(of_turn):
                spans = spans_within_cues(cut, whole)
            else:
                spans = word_spans(
                    [cut.words[at] for at in words], [times[at] for at in words], whole
                )
            additions[position][number] = [
                NewWord(labels[at], *span) for at, span in zip(words, spans, strict=True)
            ]
    return additions


def _labels(turn: Annotated, kinds: Sequence[str]) -> list[tuple[str, ...]]:
    lengths = [len(sentence.forms) for sentence in turn.words.sentences()]
    numbers = [number for length in lengths for number in range(1, length + 1)]
    columns = {WORDS: turn.cut.words, TAGS: turn.tags, **turn.by_sentence(), NUMBERS: numbers}
    columns[SENTENCES] = ["x" if number == 1 else "" for number in numbers]
    return list(zip(*(map(_label, map(str, columns[kind])) for kind in kinds), strict=True))


@lru_cache(maxsize=1 << 16)  # so that equal labels share their memory
def _label(text: str) -> str:
    """XML has no way to hold these two characters."""
    return re.sub("[\ufffe\uffff]", "\ufffd", one_line(text))
