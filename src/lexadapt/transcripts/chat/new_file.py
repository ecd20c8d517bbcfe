"""A whole file of CHAT, from any other transcript."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import regex

from lexadapt.corpus.layer_names import FILLER, FLUENT, FRAGMENT, RETRACED
from lexadapt.text.languages import three_letter_code
from lexadapt.transcripts.chat.main_line import as_chat
from lexadapt.transcripts.chat.mor import dependent_tiers
from lexadapt.transcripts.chat.utterances import Said, Utterance
from lexadapt.transcripts.copies import OUR_MARK

_PREFIXES = {FILLER: "&-", FRAGMENT: "&+"}
_TERMINATORS = {"?": "?", "？": "?", "!": "!", "！": "!", "...": "+...", "…": "+..."}
_LONGEST_CODE = 7


class _Line(NamedTuple):
    speaker: str | None
    main: str
    tiers: list[str]
    start: int | None  # in ms
    end: int | None


def lines(utterances: Iterable[Utterance], language: str | None, name: str) -> Iterator[str]:
    spoken = (x for x in utterances if any(s.word.is_word or s.word.is_unclear for s in x.said))
    body = _in_order_of_time([_line(utterance, language) for utterance in spoken])
    codes, language_code = _speaker_codes(body), three_letter_code(language)
    people = (
        " ".join(filter(None, [code, _name(who), "Participant"])) for who, code in codes.items()
    )
    yield from ("@UTF8", "@Begin", f"@Languages:\t{language_code}")
    yield f"@Participants:\t{', '.join(people)}"
    yield from (
        f"@ID:\t{language_code}|corpus|{code}|||||Participant|||" for code in codes.values()
    )
    if any(map(_bullet, body)):
        yield f"@Media:\t{regex.sub(r'[^-[:alnum:]_.]', '_', name)}, audio"
    yield f"@Comment:\t{OUR_MARK}"
    for line in body:
        yield f"*{codes[line.speaker]}:\t{line.main}{_bullet(line)}"
        yield from line.tiers
    yield "@End"


def _line(utterance: Utterance, language: str | None) -> _Line:
    said = utterance.said
    last = max(at for at, x in enumerate(said, 1) if x.word.is_word or x.word.is_unclear)
    endings = (_TERMINATORS.get(x.word.text) for x in said[last:])
    terminator = next(filter(None, endings), ".")
    words = [x for x in said[:last] if x.word.is_word or x.word.is_unclear or x.word.text == ","]
    spans = [x.word.span for x in said if x.word.span]
    start, end = (spans[0][0], spans[-1][1]) if spans else (utterance.turn.start, None)
    return _Line(
        utterance.turn.speaker,
        " ".join([*_with_retracings(words), terminator]),
        dependent_tiers(utterance, terminator, language),
        *(None if time is None else round(1000 * time) for time in (start, end)),
    )


def _in_order_of_time(body: list[_Line]) -> list[_Line]:
    """CHAT wants the bullets to start in order, and no speaker to overlap with itself."""
    known, keys = 0, []
    for line in body:  # one with no bullet stays behind the line before it
        keys.append(known := line.start or 0 if _bullet(line) else known)
    ordered = [body[at] for at in sorted(range(len(body)), key=keys.__getitem__)]
    next_starts: dict[str | None, int] = {}
    for at, line in reversed(list(enumerate(ordered))):
        if line.start is not None and line.end and _bullet(line):
            ordered[at] = line._replace(end=min(line.end, next_starts.get(line.speaker, line.end)))
            next_starts[line.speaker] = line.start
    return ordered


def _bullet(line: _Line) -> str:
    is_timed = line.start is not None and line.end is not None and 0 <= line.start < line.end
    return f" \x15{line.start}_{line.end}\x15" if is_timed else ""


def _speaker_codes(body: Sequence[_Line]) -> dict[str | None, str]:
    """A name that is a code already, such as CHI, keeps it."""
    codes: dict[str | None, str] = {}
    speakers = dict.fromkeys(line.speaker for line in body) or {None: None}
    uses = Counter[str]()
    for speaker in speakers:
        letters = regex.sub(r"[^A-Z]", "", unicodedata.normalize("NFD", speaker or "").upper())
        stem = letters[:3] or "PAR"
        if speaker == stem:
            codes[speaker] = stem
            continue
        uses[stem] += 1
        number = str(count) if (count := uses[stem] + (stem in speakers)) > 1 else ""
        codes[speaker] = stem[: _LONGEST_CODE - len(number)] + number
    return codes


def _name(speaker: str | None) -> str:
    return regex.sub(r"[^\p{L}\p{M}\d]+", "_", speaker or "").strip("_")


def _with_retracings(words: list[Said]) -> Iterator[str]:
    at = 0
    for disfluency, group in groupby(words, lambda said: said.disfluency):
        stretch = list(group)
        at += len(stretch)
        if disfluency == RETRACED:
            texts = list(map(_with_codes, stretch))
            fluent = (words[n] for n in range(at, len(words)) if words[n].disfluency == FLUENT)
            repair = [_with_codes(said).lower() for said in islice(fluent, len(texts))]
            yield f"<{' '.join(texts)}>" if texts[1:] else texts[0]
            yield "[/]" if repair == list(map(str.lower, texts)) else "[//]"
        elif disfluency in _PREFIXES:
            yield from (_PREFIXES[disfluency] + said.word.text for said in stretch)
        else:
            yield from map(_with_codes, stretch)


def _with_codes(said: Said) -> str:
    word = said.word
    language = f"@s:{word.language}" if word.language and word.is_word else ""
    replacement = f" [: {meant}]" if (meant := as_chat(word.replacement)) else ""
    return (
        word.text + language + replacement + (" [e]" if word.is_excluded and word.is_word else "")
    )
