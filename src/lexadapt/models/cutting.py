"""From a turn's text to its words: without marks, and cut as the model's corpus is."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import regex

from lexadapt.core.characters import visible
from lexadapt.core.files import long_turn_error
from lexadapt.core.limits import MAX_SENTENCE_WORDS
from lexadapt.corpus.settings import Marks
from lexadapt.corpus.transcripts.conllu import Block
from lexadapt.corpus.transcripts.marks import Marker
from lexadapt.corpus.transcripts.reader import Transcript
from lexadapt.corpus.transcripts.turn import Turn
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.tokeniser import Tokeniser, chunks

Span = tuple[int, int]


class Token(NamedTuple):
    surface: str
    words: tuple[str, ...]  # several for a contraction
    is_spaced: bool  # from the next


class Cut(NamedTuple):
    turn: Turn
    words: list[str]
    tokens: list[Token]  # empty for CoNLL-U, which comes cut
    # The stretches of the text that hold the tokens, if marks were left out of it.
    stretches: list[Span] | None = None

    def offsets(self) -> list[Span]:
        """Each word's place in the turn's text. The words of a contraction share one."""
        text = self.turn.text
        shown, places = _as_shown(text, self.stretches or [(0, len(text))])
        spans, at = [], 0
        for token in self.tokens:
            at = (start := max(shown.find(token.surface, at), at)) + len(token.surface)
            span = (
                (places[start][0], places[min(at, len(places)) - 1][1]) if places else (start, at)
            )
            spans += [span] * len(token.words)
        return spans

    def times(self) -> list[tuple[float, float] | None]:
        """Each word's, from the timed pieces of the text that it overlaps."""
        if not self.turn.timed:
            return [None] * len(self.words)
        pieces, at = [], 0
        for piece in self.turn.timed:
            if piece.text and (start := self.turn.text.find(piece.text, at)) >= 0:
                pieces.append((start, at := start + len(piece.text), piece.start, piece.end))
        times: list[tuple[float, float] | None] = []
        first = 0
        for start, end in self.offsets():
            while first < len(pieces) and pieces[first][1] <= start:
                first += 1
            last = first
            while last < len(pieces) and pieces[last][0] < end:
                last += 1
            times.append((pieces[first][2], pieces[last - 1][3]) if last > first else None)
        return times


def _as_shown(text: str, stretches: list[Span]) -> tuple[str, list[Span]]:
    """The text as the tokeniser saw it; and, if that is not as long, where each character lay."""
    kept = [" "] * len(text) if stretches != [(0, len(text))] else []
    for start, end in stretches if kept else ():
        kept[start:end] = text[start:end]
    text = "".join(kept) or text
    if visible(text) == text:
        return text, []
    clusters = [(visible(found[0]), found.span()) for found in regex.finditer(r"\X", text)]
    return "".join(own for own, _ in clusters), [span for own, span in clusters for _ in own]


class Cutter:
    def __init__(self, rules: TokeniserRules, marks: Marks | None) -> None:
        self._tokeniser = Tokeniser(rules)
        self._marker, self._no_marker = Marker(marks, rules.whole), Marker(None)
        self._tokens = lru_cache(maxsize=1 << 16)(self._tokens_of)

    def cut_all(self, transcript: Transcript) -> Iterator[Cut]:
        """A turn with no word is left out, unless it is lines of CoNLL-U to give back."""
        marker = self._no_marker if transcript.format == "text" else self._marker
        for turn in transcript.turns:
            if isinstance(turn.origin, Block):
                yield Cut(turn, turn.origin.forms(), [])
            elif (cut := self.cut(turn, marker)).words:
                if len(cut.words) > MAX_SENTENCE_WORDS:
                    raise long_turn_error(Path(turn.file), turn.line)
                yield cut

    def cut(self, turn: Turn, marker: Marker | None = None) -> Cut:
        text, stretches = turn.text, None
        if (parts := (marker or self._marker).split(text)) is None:
            tokens = list(chain.from_iterable(map(self._tokens, chunks(text))))
        else:
            tokens, stretches = [], [span for span, _ in parts]
            for (start, end), is_mark in parts:
                tokens += self._part(text, start, end, is_mark)
        return Cut(turn, [word for token in tokens for word in token.words], tokens, stretches)

    def _part(self, text: str, start: int, end: int, is_mark: bool) -> list[Token]:
        if is_mark:
            surface = " ".join(visible(text[start:end]).split())
            tokens = [Token(surface, (surface,), True)] if surface else []
        else:
            tokens = list(chain.from_iterable(map(self._tokens, chunks(text[start:end]))))
        if tokens and end < len(text) and not (text[end - 1].isspace() or text[end].isspace()):
            tokens[-1] = tokens[-1]._replace(is_spaced=False)
        return tokens

    def _tokens_of(self, chunk: str) -> tuple[Token, ...]:
        surfaces = self._tokeniser.tokens(chunk)
        return tuple(
            Token(surface, tuple(self._tokeniser.expand(surface)), position == len(surfaces))
            for position, surface in enumerate(surfaces, 1)
        )
