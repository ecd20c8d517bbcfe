"""From a turn's text to its words: without marks, and cut as the model's corpus is."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import regex

from lexadapt.core.characters import visible
from lexadapt.corpus.settings import Marks
from lexadapt.transcripts.joining import locate_pieces
from lexadapt.transcripts.marks import Kind, Mark, Marker
from lexadapt.transcripts.readers.conllu import Block
from lexadapt.transcripts.turn import Brackets, Turn
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.tokeniser import Tokeniser, chunks, key_of_rule

Span = tuple[int, int]


class Token(NamedTuple):
    surface: str
    words: tuple[str, ...]  # several for a contraction
    is_spaced: bool  # from the next


def spelt_by(tokens: Sequence[Token]) -> str:
    return "".join([token.surface + " " * token.is_spaced for token in tokens]).rstrip(" ")


class Cut(NamedTuple):
    turn: Turn
    words: list[str]
    tokens: list[Token]  # empty for CoNLL-U, which comes cut
    marks: Sequence[Mark] = ()

    def openings(self) -> set[int]:
        """Returns the words at which a sentence may start: after a space, so not in `du`."""
        ends = accumulate(len(token.words) for token in self.tokens)
        return {end for end, token in zip(ends, self.tokens, strict=True) if token.is_spaced}

    def left_out(self) -> list[str]:
        text = self.turn.text
        return [text[start:end] for start, end, kind in self.marks if kind is not Kind.WORD]

    def offsets(self) -> list[Span]:
        """Returns each word's place in the turn's text. The words of a contraction share one."""
        shown, places = _as_shown(self.turn.text, self.marks)
        spans, at = [], 0
        for token in self.tokens:
            first, *others = token.surface.split(" ")  # a phrase's spaces may be any in the text
            start = max(shown.find(first, at), at)
            at = start + len(first)
            for part in others:
                at = max(shown.find(part, at), at) + len(part)
            span = (start, at)
            if places:
                span = places[min(start, len(places) - 1)][0], places[min(at, len(places)) - 1][1]
            spans += [span] * len(token.words)
        return spans

    def times(self) -> list[tuple[float, float] | None]:
        """Returns each word's, from the timed pieces of the text that it overlaps."""
        if not self.turn.timed:
            return [None] * len(self.words)
        located = locate_pieces(self.turn)
        ends = [end for (_, end), _ in located]
        times: list[tuple[float, float] | None] = []
        for start, end in self.offsets():
            first = last = bisect_right(ends, start)
            while last < len(located) and located[last][0][0] < end:
                last += 1
            is_timed = last > first
            times.append((located[first][1].start, located[last - 1][1].end) if is_timed else None)
        return times


def _as_shown(text: str, marks: Sequence[Mark]) -> tuple[str, list[Span]]:
    """Returns the text as the tokeniser saw it and, if that differs, where each character lay."""
    if not marks and visible(text) == text:
        return text, []
    shown: list[tuple[str, Span]] = []
    at = 0
    for mark in [*(m for m in marks if m.kind is not Kind.WORD), Mark(len(text), 0, Kind.SIGN)]:
        clusters = regex.finditer(r"\X", text, pos=at, endpos=mark.start)
        shown += [(visible(cluster[0]), cluster.span()) for cluster in clusters]
        shown += [(" ", (mark.start, mark.end))] if mark.kind is Kind.GAP else []
        at = mark.end
    return "".join(piece for piece, _ in shown), [span for piece, span in shown for _ in piece]


class Cutter:
    def __init__(self, rules: TokeniserRules, marks: Marks) -> None:
        self._tokeniser = Tokeniser(rules)
        self._marker = Marker(marks, self._tokeniser.whole)
        self._tokens = lru_cache(maxsize=1 << 16)(self._tokens_of)
        self._key = lru_cache(maxsize=1 << 16)(key_of_rule)
        self._phrases = defaultdict(list)  # by their first key, and the longest first
        for phrase in sorted(filter(None, rules.phrases), key=len, reverse=True):
            self._phrases[phrase[0]].append(phrase)

    def cut(self, turn: Turn, brackets: Brackets = Brackets.SPEECH) -> Cut:
        """`brackets` is what they hold in the turn's format."""
        if isinstance(turn.origin, Block):
            return Cut(turn, turn.origin.forms(), [])
        marks = self._marker.find(turn.text, turn.brackets or brackets)
        tokens = self._around(turn.text, marks) if marks else self._speech(turn.text)
        return Cut(turn, [word for token in tokens for word in token.words], tokens, marks)

    def _around(self, text: str, marks: list[Mark]) -> list[Token]:
        tokens: list[Token] = []
        speech, at = [], 0
        for start, end, kind in marks:
            speech += [text[at:start], " " if kind is Kind.GAP else ""]
            at = end
            if kind is Kind.WORD:
                tokens += self._speech("".join(speech))
                speech.clear()
                if surface := " ".join(visible(text[start:end]).split()):
                    tokens.append(Token(surface, (surface,), not text[end : end + 1].strip()))
        return tokens + self._speech("".join([*speech, text[at:]]))

    def _speech(self, text: str) -> list[Token]:
        tokens = list(chain.from_iterable(map(self._tokens, chunks(text))))
        return list(self._with_phrases(tokens)) if self._phrases else tokens

    def _with_phrases(self, tokens: list[Token]) -> Iterator[Token]:
        keys, at = [self._key(token.surface) for token in tokens], 0
        while at < len(tokens):
            found = (p for p in self._phrases.get(keys[at], ()) if keys[at : at + len(p)] == p)
            parts = tokens[at : at + len(next(found, keys[:1]))]
            surface = spelt_by(parts)
            yield Token(surface, (surface,), parts[-1].is_spaced) if parts[1:] else parts[0]
            at += len(parts)

    def _tokens_of(self, chunk: str) -> tuple[Token, ...]:
        surfaces = self._tokeniser.tokens(chunk)
        return tuple(
            Token(surface, tuple(self._tokeniser.expand(surface)), position == len(surfaces))
            for position, surface in enumerate(surfaces, 1)
        )
