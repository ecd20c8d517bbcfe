"""Checks on what was read, whatever its format. A doubt is a question, and never a guess."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.io.files import describe
from lexadapt.layers.disfluency import is_hum
from lexadapt.text.languages import are_one_language, declared_code
from lexadapt.transcripts.turn import RawTurn, Source

_TURNS_TO_JUDGE = 2000
_FEWEST_TURNS, _USES_OF_A_VALUE, _MOST_VALUES, _LONGEST_VALUE = 6, 3, 40, 3
_CODE = re.compile(r"[^\W\d]+[ .-]?\d+")  # such as `L1`
# A listener says the same few things too, and one of these is nearly always among them.
_ANSWERS = {"yes", "yeah", "no", "ok", "okay", "right", "oui", "ouais", "non", "ja", "sí", "sim"}
_FEWEST_WORDS, _SHARED_WORDS, _SURE = 12, 0.25, 0.99


def check_language(turns: Iterator[RawTurn], source: Source, wanted: str) -> Iterator[RawTurn]:
    """Refuses a file that declares only other languages than the model's."""
    first = next(source.blocks(turns, 1), [])  # a reader has then passed the file's header
    declared = list(filter(None, map(declared_code, source.languages)))
    if declared and not any(are_one_language(code, wanted) for code in declared):
        raise LexadaptError(
            f"{describe(source.path)}: the file says that its language is {', '.join(declared)}, "
            f"and the model's is {wanted}. Take a model of its language, or pass --any-language"
        )
    yield from chain(first, turns)


def check_speakers(
    turns: Iterator[RawTurn], source: Source, speech_of: Callable[[RawTurn], str], has_tiers: bool
) -> Iterator[RawTurn]:
    """Refuses a file in which a "speaker" seems to be a tier of gestures, codes or translations."""
    head = next(source.blocks(turns, _TURNS_TO_JUDGE), [])
    said: dict[str, list[list[str]]] = defaultdict(list)
    tiers = [tier.name for tier in source.document.tiers] if has_tiers else []
    for turn in head:
        # Several tiers may name one participant.
        place = turn.parts[0].place if has_tiers else None
        speaker = tiers[place[0]] if place else turn.speaker
        if speaker and (words := re.findall(r"[^\W_]+", speech_of(turn).lower())):
            said[speaker].append(words)
    if doubt := len(said) > 1 and (_few_values(said) or _other_language(said)):
        option = "--tier" if has_tiers else "--speaker"
        choices = ", ".join(map(shown, list(tiers or said)[:50]))
        raise LexadaptError(
            f"{describe(source.path)}: {doubt}. Name those that are speech with {option}, "
            f"among {choices}"
        )
    yield from chain(head, turns)


def _few_values(said: dict[str, list[list[str]]]) -> str | None:
    doubtful = [speaker for speaker, turns in said.items() if _are_labels(turns)]
    is_varied = any(
        2 * len(set(map(tuple, said[x]))) > len(said[x]) for x in said.keys() - doubtful
    )
    if not (doubtful and is_varied):
        return None
    values = list(dict.fromkeys(map(" ".join, said[doubtful[0]])))[:3]
    return f"{shown(doubtful[0])} has only a few values, such as {', '.join(map(shown, values))}"


def _are_labels(turns: list[list[str]]) -> bool:
    values = set(map(" ".join, turns))
    if max(map(len, turns)) > _LONGEST_VALUE or len(turns) < 2:
        return False
    if any(word in _ANSWERS or is_hum(word) for value in values for word in value.split()):
        return False
    are_few = len(values) <= min(len(turns) / _USES_OF_A_VALUE, _MOST_VALUES)
    return (are_few and len(turns) >= _FEWEST_TURNS) or all(map(_CODE.fullmatch, values))


def _other_language(said: dict[str, list[list[str]]]) -> str | None:
    """People who talk together share their commonest words, so most files need no more."""
    words = {speaker: list(chain(*turns)) for speaker, turns in said.items()}
    main, *others = sorted(words, key=lambda speaker: -len(words[speaker]))
    known = set(words[main])
    for other in (speaker for speaker in others if len(words[speaker]) >= _FEWEST_WORDS):
        if sum(word in known for word in words[other]) < _SHARED_WORDS * len(words[other]):
            first, second = _language_of(words[main]), _language_of(words[other])
            if first and second and not are_one_language(first, second):
                return f"{shown(main)} seems to be in {first}, and {shown(other)} in {second}"
    return None


def _language_of(words: Sequence[str]) -> str | None:
    language, probability = _identifier().classify(" ".join(words[:2000]))
    return language if probability >= _SURE else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
