"""From a turn's text to its words: without marks, and cut as the model's corpus is."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import regex

from lexadapt.corpus.layer_names import DISFLUENCY, JOINED, SENTENCES
from lexadapt.corpus.sentence import Sentence, as_one_sentence, untagged
from lexadapt.layers.disfluency import is_hum
from lexadapt.text.characters import one_line, visible
from lexadapt.tokeniser.context_cuts import ContextCutter
from lexadapt.tokeniser.settings import Marks, TokeniserRules
from lexadapt.tokeniser.tokeniser import Tokeniser, chunks, key_of_rule
from lexadapt.transcripts.joining import locate_pieces
from lexadapt.transcripts.marks import Kind, Mark, Marker, blanked
from lexadapt.transcripts.tokens import (
    Token,
    as_one_token,
    as_spoken,
    spelt_by,
    tokens_of,
    with_inner_dots,
)
from lexadapt.transcripts.turn import Brackets, Coded, Part, RawTurn

Span = tuple[int, int]
Stretch = TypeVar("Stretch", Part, Coded)

_BRACKET = regex.compile(r"\[[^\[\]]+\]|\{[^{}]+\}|\(\([^()]+\)\)")
_MAY_BE_NO_STOP = regex.compile(r"\b\p{Lu}\p{Ll}{0,3}\.|\w\.\w")


class Cut(NamedTuple):
    turn: RawTurn
    words: list[str]
    tokens: list[Token]  # empty for CoNLL-U, which comes cut
    marks: Sequence[Mark] = ()

    def to_annotate(self, may_split: bool = True) -> Sentence:
        """Returns the words, with what is known of them before a model is asked."""
        layers: dict[str, list[Any]] = {}
        if self.turn.coded:
            layers[DISFLUENCY] = [coded.disfluency for coded in self.of_each_word(self.turn.coded)]
            layers = layers if any(layers[DISFLUENCY]) else {}
        if len(spoken := self.spoken_tokens()) < len(self.words):
            layers[JOINED] = [bool(at) for token in spoken for at in range(len(token.words))]
        forms = [new or word for new, word in zip(self.replacements(), self.words, strict=True)]
        if self.turn.is_utterance or not may_split:
            return as_one_sentence(forms).with_layers(layers)
        # A sentence may start only after a space, so not within `du`.
        is_start: list[bool | None] = [True]
        for token in self.tokens:
            is_start += [False] * (len(token.words) - 1)
            is_start.append(None if token.is_spaced else False)
        return untagged(forms, {SENTENCES: is_start[:-1], **layers})

    def spoken_tokens(self) -> list[Token]:
        tokens = tokens_of(self.turn.block) if self.turn.block else self.tokens
        return list(as_spoken(tokens))

    def token_of_each_word(self) -> list[str]:
        """Returns what each word was said as: `du` for both `de` and `le`."""
        return [token.surface for token in self.spoken_tokens() for _ in token.words]

    def languages(self) -> list[str]:
        """Returns each word's, if a transcriber coded it as another language."""
        if not any(coded.language for coded in self.turn.coded):
            return [""] * len(self.words)
        return [coded.language for coded in self.of_each_word(self.turn.coded)]

    def of_each_word(self, stretches: Sequence[Stretch]) -> list[Stretch]:
        """Takes stretches of the turn's text, and returns the one in which each word starts."""
        firsts = [stretch[0] for stretch in stretches]
        return [stretches[bisect_right(firsts, first) - 1] for first, _ in self.offsets()]

    def cue_times(self) -> list[tuple[float | None, float | None]]:
        """Returns the start and the end of each word's cue, or else of the turn."""
        if len(self.turn.parts) < 2 or len(self.turn.parts) == len(self.turn.timed):
            return [(self.turn.start, self.turn.end)] * len(self.words)
        return [(part.start, part.end) for part in self.of_each_word(self.turn.parts)]

    def replacements(self) -> list[str]:
        """Returns the word that a transcriber put in the place of each word, if any."""
        if not any(coded.replacement for coded in self.turn.coded):
            return [""] * len(self.words)
        # Where it is several words, they are the token's words already.
        is_alone = [len(token.words) == 1 for token in self.tokens for _ in token.words]
        pairs = zip(self.of_each_word(self.turn.coded), is_alone, strict=True)
        return [coded.replacement if alone else "" for coded, alone in pairs]

    def left_out(self) -> list[str]:
        """Returns all that the turn had and that is not tagged. Signs in a row count as one."""
        pieces, at = list(self.turn.left_out), -1
        for start, end, _ in (mark for mark in self.marks if mark.kind is not Kind.WORD):
            piece = self.turn.text[start:end]
            if start == at and not any(map(str.isalnum, pieces[-1][:1] + pieces[-1][-2:] + piece)):
                pieces[-1] += piece
            else:
                pieces.append(piece)
            at = end
        return pieces

    def speech(self) -> str:
        """Returns the text that is tagged, which gives the same words if it is cut again."""
        if self.turn.block:
            return " ".join(self.words)
        if any(token.parts for token in self.tokens):
            return one_line(spelt_by([part for t in self.tokens for part in t.parts or [t]]))
        return " ".join(chunks(visible(blanked(self.turn.text, self.marks))))

    def kept_in_doubt(self) -> list[str]:
        """Returns the brackets whose words were taken for speech."""
        wholes = {(mark.start, mark.end) for mark in self.marks}
        return [
            found[0]
            for found in _BRACKET.finditer(self.turn.text)
            if found.span() not in wholes and not is_hum(found[0].strip("[]{}()"))
        ]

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
        self.marker = Marker(marks, self._tokeniser.keeps_whole)
        self._in_context = ContextCutter(rules.classifier) if rules.classifier else None
        self._ambiguous: set[str] = set()  # the tokens met so far whose neighbours decide their cut
        self._tokens = lru_cache(maxsize=1 << 16)(self._tokens_of)
        self._key = lru_cache(maxsize=1 << 16)(key_of_rule)
        self._phrases = defaultdict(list)  # by their first key, and the longest first
        for phrase in sorted(filter(None, rules.phrases), key=len, reverse=True):
            self._phrases[phrase[0]].append(phrase)

    def cut(self, turn: RawTurn, brackets: Brackets = Brackets.SPEECH) -> Cut:
        """`brackets` is what they hold in the turn's format."""
        if turn.block:
            return Cut(turn, turn.block.forms(), [])
        marks = self.marker.find(turn, brackets)
        if turn.coded:
            speech = blanked(turn.text, marks)
            tokens = [token for coded in turn.coded for token in self._of_chat(coded, speech)]
        else:
            tokens = self._around(turn.text, marks) if marks else self._speech(turn.text)
        return Cut(turn, [word for token in tokens for word in token.words], tokens, marks)

    def _of_chat(self, coded: Coded, text: str) -> list[Token]:
        """CHAT has cut its words already, but for their clitics."""
        said = visible(text[coded.first : coded.end]).strip()
        if coded.replacement and said:
            parts = list(filter(None, map(self.as_one, coded.replacement.split())))
            words = tuple(word for part in parts for word in part.words)
            return [
                Token(said, words, True, tuple(parts)) if words[1:] else Token(said, (said,), True)
            ]
        return self._speech(said)

    def as_one(self, word: str) -> Token | None:
        """Cuts what CHAT has as one word."""
        return as_one_token(tokens) if (tokens := self._speech(word)) else None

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
        if self._in_context:
            tokens = self._cut_in_context(tokens, self._in_context)
        if _MAY_BE_NO_STOP.search(text):
            tokens = with_inner_dots(tokens)
        return list(self._with_phrases(tokens)) if self._phrases else tokens

    def _with_phrases(self, tokens: list[Token]) -> Iterator[Token]:
        keys, at = [self._key(token.surface) for token in tokens], 0
        while at < len(tokens):
            found = (p for p in self._phrases.get(keys[at], ()) if keys[at : at + len(p)] == p)
            parts = tokens[at : at + len(next(found, keys[:1]))]
            surface = spelt_by(parts)
            yield Token(surface, (surface,), parts[-1].is_spaced) if parts[1:] else parts[0]
            at += len(parts)

    def _cut_in_context(self, tokens: list[Token], cutter: ContextCutter) -> list[Token]:
        surfaces = [token.surface for token in tokens]
        return [
            token._replace(words=tuple(cutter.cut(surfaces, at)))
            if token.surface in self._ambiguous
            else token
            for at, token in enumerate(tokens)
        ]

    def _tokens_of(self, chunk: str) -> tuple[Token, ...]:
        tokens = list(chain.from_iterable(map(self._cut_alone, self._tokeniser.tokens(chunk))))
        return (*tokens[:-1], tokens[-1]._replace(is_spaced=True)) if tokens else ()

    def _cut_alone(self, surface: str) -> list[Token]:
        """Words with a mark between them are tokens apart, and any others a contraction."""
        words = self._tokeniser.expand(surface)
        if self._in_context and self._in_context.depends_on_context(surface):
            self._ambiguous.add(surface)
        elif self._in_context and len(words) == 1:
            words = self._in_context.cut([surface], 0)
            if "".join(words) == surface and not surface.isalnum():
                return [Token(word, (word,), False) for word in words]
        return [Token(surface, tuple(words), False)]
