"""From a turn's text to its words: without marks, and cut as the model's corpus is."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

import regex

from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.corpus.sentence import Sentence, as_one_sentence, untagged
from lexadapt.text.characters import visible
from lexadapt.tokeniser.context_cuts import ContextCutter
from lexadapt.tokeniser.settings import Marks, TokeniserRules
from lexadapt.tokeniser.tokeniser import Tokeniser, chunks, key_of_rule
from lexadapt.transcripts.conventions import conventions
from lexadapt.transcripts.joining import locate_pieces
from lexadapt.transcripts.marks import Kind, Mark, Marker
from lexadapt.transcripts.turn import Brackets, Coded, Part, RawTurn

Span = tuple[int, int]
Stretch = TypeVar("Stretch", Part, Coded)

_BRACKET = regex.compile(r"\[[^\[\]]+\]|\{[^{}]+\}|\(\([^()]+\)\)")
_INITIAL = regex.compile(r"\b\p{Lu}\.")


class Token(NamedTuple):
    surface: str
    words: tuple[str, ...]  # several for a contraction
    is_spaced: bool  # from the next


def spelt_by(tokens: Sequence[Token]) -> str:
    return "".join([f"{t.surface} " if t.is_spaced else t.surface for t in tokens]).rstrip(" ")


class Cut(NamedTuple):
    turn: RawTurn
    words: list[str]
    tokens: list[Token]  # empty for CoNLL-U, which comes cut
    marks: Sequence[Mark] = ()

    def to_annotate(self, may_split: bool = True) -> Sentence:
        """Returns the words, with what is known of them before a model is asked."""
        layers = {}
        if self.turn.coded:
            layers[DISFLUENCY] = [coded.disfluency for coded in self.of_each_word(self.turn.coded)]
            layers = layers if any(layers[DISFLUENCY]) else {}
        forms = [new or word for new, word in zip(self.replacements(), self.words, strict=True)]
        if self.turn.is_utterance or not may_split:
            return as_one_sentence(forms).with_layers(layers)
        # A sentence may start only after a space, so not within `du`.
        is_start: list[bool | None] = [True]
        for token in self.tokens:
            is_start += [False] * (len(token.words) - 1)
            is_start.append(None if token.is_spaced else False)
        return untagged(forms, {SENTENCES: is_start[:-1], **layers})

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
        text = self.turn.text
        return [text[start:end] for start, end, kind in self.marks if kind is not Kind.WORD]

    def kept_in_doubt(self) -> list[str]:
        """Returns the brackets whose words were taken for speech."""
        gaps = {mark.start for mark in self.marks if mark.kind is not Kind.SIGN}
        return [
            found[0] for found in _BRACKET.finditer(self.turn.text) if found.start() not in gaps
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
        self._marks, self._marker = marks, cache(self._marker_for)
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
        if turn.coded:
            tokens = [token for coded in turn.coded for token in self._of_chat(coded, turn.text)]
            return Cut(turn, [word for token in tokens for word in token.words], tokens)
        marks = self._marker(turn.conventions).find(turn.text, turn.brackets or brackets)
        tokens = self._around(turn.text, marks) if marks else self._speech(turn.text)
        return Cut(turn, [word for token in tokens for word in token.words], tokens, marks)

    def _marker_for(self, names: tuple[str, ...]) -> Marker:
        entries, marks = [conventions()[name] for name in names], self._marks
        # A config with no signs at all keeps those of every convention too.
        changes = {
            "drop": [*(pattern for entry in entries for pattern in entry.drop), *marks.drop],
            "signs": [*marks.signs, *(pattern for entry in entries for pattern in entry.signs)],
        }
        return Marker(
            marks.model_copy(update=changes if marks.signs else {}), self._tokeniser.whole
        )

    def _of_chat(self, coded: Coded, text: str) -> list[Token]:
        """CHAT has cut its words already, but for their clitics."""
        said = visible(text[coded.first : coded.end])
        if coded.replacement:
            words = [word for token in self._speech(coded.replacement) for word in token.words]
            return [Token(said, tuple(words) if words[1:] else (said,), True)]
        return (
            [Token(said, (said,), True)]
            if coded.is_compound and " " not in said
            else self._speech(said)
        )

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
            tokens = _with_initials(tokens) if _INITIAL.search(text) else tokens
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


def _with_initials(tokens: list[Token]) -> list[Token]:
    """A capital keeps its full stop between two names, as in `John F. Kennedy`."""
    kept: list[Token] = []
    for token, following in pairwise([*tokens, Token("", (), True)]):
        letter = kept[-1] if kept and not kept[-1].is_spaced else None
        is_initial = letter and token.surface == "." and _INITIAL.fullmatch(f"{letter.surface}.")
        names = [following.surface, *(name.surface for name in kept[-2:-1])]
        if letter and is_initial and all(name[:1].isupper() for name in names):
            kept[-1] = Token(f"{letter.surface}.", (f"{letter.surface}.",), token.is_spaced)
        else:
            kept.append(token)
    return kept
