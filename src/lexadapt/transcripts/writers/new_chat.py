"""A whole file of CHAT, from any other transcript. A user's text never becomes one of its codes."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, pairwise
from typing import NamedTuple

import regex
from num2words import CONVERTER_CLASSES, num2words

from lexadapt.corpus.layer_names import DISFLUENCY, FILLER, FLUENT, FRAGMENT, RETRACED
from lexadapt.text.languages import three_letter_code
from lexadapt.text.words import is_punctuation, straighten
from lexadapt.transcripts.annotate import Annotated
from lexadapt.transcripts.cutting import Cut, Token
from lexadapt.transcripts.writers.mor import Item, dependent_tiers
from lexadapt.transcripts.writers.timing import Span, spans_within_cues

# CHAT's signs for stress, and for a breathy voice, are letters to Unicode.
_NOT_IN_A_WORD = regex.compile(r"(?:[^\p{L}\p{M}'-]|[ˈˌΫ])+")
_NOT_UNDERSTOOD = regex.compile(r"(?i)xx+|yy+|www")
_PREFIXES = {FILLER: "&-", FRAGMENT: "&+"}


class _Word(NamedTuple):
    """A word of the main line."""

    text: str
    disfluency: str
    words: range  # those of the sentence


def lines(
    cuts: Sequence[Cut], turns: Iterable[Annotated], language: str | None, name: str
) -> Iterator[str]:
    codes, language_code = _speaker_codes(cuts), three_letter_code(language)
    people = (
        " ".join(filter(None, [code, _name(who), "Participant"])) for who, code in codes.items()
    )
    yield from ("@UTF8", "@Begin", f"@Languages:\t{language_code}")
    yield f"@Participants:\t{', '.join(people)}"
    yield from (
        f"@ID:\t{language_code}|corpus|{code}|||||Participant|||" for code in codes.values()
    )
    if any(cut.turn.end is not None for cut in cuts):
        yield f"@Media:\t{regex.sub(r'[^-[:alnum:]_.]', '_', name)}, audio"
    for turn in turns:
        yield from _utterances(turn, codes[turn.cut.turn.speaker], language)
    yield "@End"


def _speaker_codes(cuts: Sequence[Cut]) -> dict[str | None, str]:
    codes: dict[str | None, str] = {}
    for speaker in dict.fromkeys(cut.turn.speaker for cut in cuts) or [None]:
        letters = regex.sub(r"[^A-Z]", "", unicodedata.normalize("NFD", speaker or "").upper())
        stem = letters[:3] or "PAR"
        choices = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        codes[speaker] = next(code for code in choices if code not in codes.values())
    return codes


def _name(speaker: str | None) -> str:
    return regex.sub(r"[^\p{L}\p{M}\d]+", "_", speaker or "").strip("_")


def _utterances(turn: Annotated, speaker: str, language: str | None) -> Iterator[str]:
    cut = turn.cut
    tokens = cut.tokens or [Token(word, (word,), True) for word in cut.words]
    is_timed = cut.turn.start is not None and cut.turn.end is not None
    spans = spans_within_cues(cut, (cut.turn.start or 0, cut.turn.end or 0)) if is_timed else []
    said = list(_main_words(tokens, turn.layers[DISFLUENCY], language))
    for first, end in pairwise(turn.words.sentence_edges()):
        words = _tidied([word for word in said if first <= word.words[0] < end])
        if words:
            terminator = _terminator(cut.words[words[-1].words[-1] + 1 : end])
            main_line = [*_with_retracings(words), terminator, *_bullet(spans[first:end])]
            yield f"*{speaker}:\t{' '.join(main_line)}"
            items = [
                Item([at - first for at in w.words], "-" in (cut.words[at] for at in w.words))
                for w in words
                if w.disfluency == FLUENT
            ]
            yield from dependent_tiers(turn.words.part(first, end), items, terminator)


def _main_words(tokens: list[Token], labels: list[str], language: str | None) -> Iterator[_Word]:
    """A clitic or a hyphen joins the word before it, as in `don't`. Of the marks, commas stay."""
    groups: list[list[Token]] = []
    for before, token in pairwise([Token(",", (), True), *tokens]):
        is_part = token.surface == "-" or not is_punctuation(token.surface)
        is_host = not is_punctuation(groups[-1][0].surface) if groups else False
        if before.is_spaced or not (is_part and is_host):
            groups.append([])
        groups[-1].append(token)
    first = 0
    for group in groups:
        text = "".join(token.surface for token in group)
        words = range(first, first := first + sum(len(token.words) for token in group))
        if text == ",":
            yield _Word(text, FLUENT, words)
        elif not is_punctuation(text):
            yield _Word(_as_chat(text, language), labels[words[0]], words)


def _as_chat(word: str, language: str | None) -> str:
    """CHAT allows no digit or sign in a word, so numbers are spelt out, and signs named."""
    known = language if language in CONVERTER_CLASSES else "en"
    spelt = regex.sub(
        r"0|\d{1,9}", lambda n: f"_{num2words(int(n[0]), lang=known)}_", straighten(word)
    )
    if not any(map(str.isalpha, _NOT_IN_A_WORD.sub("", spelt))):
        spelt = unicodedata.name(word[0], "sign").lower()
    spelt = _NOT_IN_A_WORD.sub("_", spelt).strip("_-")
    return "_".join(spelt) if _NOT_UNDERSTOOD.fullmatch(spelt) else spelt


def _tidied(words: list[_Word]) -> list[_Word]:
    """A comma stands only between fluent words, and a retracing only before some."""
    spoken = [at for at, word in enumerate(words) if word.text != ","]
    last = max((at for at in spoken if words[at].disfluency == FLUENT), default=-1)
    kept = []
    for at, word in enumerate(words):
        if word.text != ",":
            is_last_attempt = at > last and word.disfluency == RETRACED
            kept.append(word._replace(disfluency=FLUENT) if is_last_attempt else word)
        elif kept and at < last and kept[-1].disfluency == FLUENT and kept[-1].text != ",":
            kept.append(word)
    return kept


def _with_retracings(words: list[_Word]) -> Iterator[str]:
    at = 0
    for disfluency, group in groupby(words, lambda word: word.disfluency):
        texts = [word.text for word in group]
        at += len(texts)
        if disfluency == RETRACED:
            repair = [word.text.lower() for word in words[at:] if word.disfluency == FLUENT]
            is_repeat = repair[: len(texts)] == list(map(str.lower, texts))
            yield f"<{' '.join(texts)}>" if texts[1:] else texts[0]
            yield "[/]" if is_repeat else "[//]"
        else:
            yield from (_PREFIXES.get(disfluency, "") + text for text in texts)


def _terminator(marks: Sequence[str]) -> str:
    known = {"?": "?", "？": "?", "!": "!", "！": "!", "...": "+...", "…": "+..."}
    return next((known[mark] for mark in marks if mark in known), ".")


def _bullet(spans: Sequence[Span]) -> list[str]:
    start, end = (round(1000 * time) for time in (spans[0][0], spans[-1][1])) if spans else (0, 0)
    return [f"\x15{start}_{end}\x15"] if 0 <= start < end else []
