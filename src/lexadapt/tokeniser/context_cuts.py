"""Cutting a token in context: `du` only where it is `de le`, and a clitic off an unseen stem.

The tokeniser's rules have cut the text into tokens. A linear classifier now scores each way in
which a token could be cut further. Leaving it whole scores 0.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexadapt.text.privacy import hashed
from lexadapt.tokeniser.cut_habits import USUAL_RARITY
from lexadapt.tokeniser.settings import CutClassifier
from lexadapt.tokeniser.tokeniser import key_of_rule, words_of

LONGEST_AFFIX = 7
FORM, PREFIX, SUFFIX, HYPHENS = "form", "prefix", "suffix", "hyphens"
_LONGEST_CUT, _MOST_AFFIXES = 60, 3

TagOf = Callable[[str], str]  # a word's commonest tag, which is empty if the word is unknown
RarityOf = Callable[[str], int]  # as in `cut_habits`


class Option(NamedTuple):
    """One way to cut a token."""

    kind: str
    piece: str  # the form or the affix, in lower case
    words: list[str]

    @property
    def stem(self) -> str:
        return {PREFIX: self.words[-1], SUFFIX: self.words[0]}.get(self.kind, "")


def options_of(token: str, classifier: CutClassifier) -> Iterator[Option]:
    if len(token) > _LONGEST_CUT or not any(map(str.isalpha, token)):
        return
    if cut := classifier.forms.get(key_of_rule(token)):
        yield Option(FORM, token.lower(), words_of(token, cut))
        return
    if not token[0].isalnum():  # it is a clitic already, as `-le` is
        return
    for length in range(1, min(LONGEST_AFFIX, len(token) - 2) + 1):
        start, ending = token[:length], token[-length:]
        if classifier.prefixes and key_of_rule(start) in classifier.prefixes:
            yield Option(PREFIX, start.lower(), [start, token[length:]])
        if (
            classifier.suffixes
            and (marks := classifier.suffixes.get(key_of_rule(ending))) is not None
        ):
            yield Option(SUFFIX, ending.lower(), [token[:-length], ending[marks:]])
    if classifier.at_hyphens and (words := at_hyphens(token)):
        yield Option(HYPHENS, "", words)


def at_hyphens(token: str) -> list[str]:
    """Returns the parts and the hyphens between them, or nothing if it has no inner hyphen."""
    parts = token.split("-")
    return [word for part in parts for word in ("-", part)][1:] if parts[1:] and all(parts) else []


def features(
    option: Option, tokens: Sequence[str], at: int, tag_of: TagOf, rarity_of: RarityOf
) -> list[str]:
    """Returns the features of cutting the token there. Only a FORM's read its neighbours."""
    token, words = tokens[at].lower(), [word.lower() for word in option.words]
    if option.kind == FORM:
        padded = ["", "", *(token.lower() for token in tokens[max(at - 2, 0) : at])][-2:]
        far, before = padded
        after = tokens[at + 1].lower() if at + 1 < len(tokens) else ""
        tags = [tag_of(word) or f"?{word[-1:]}" for word in (far, before, after)]
        cues = [f"before {before}", f"before's stem {before[:4]}", f"before's end {before[-2:]}"]
        cues += [f"before's tag {tags[1]}", f"tags before {tags[0]} {tags[1]}", f"far {far}"]
        cues += [f"after {after}", f"tags around {tags[1]} {tags[2]}", ""]
        cues += [f"rarity over {level}" for level in range(rarity_of(before))]
    elif option.kind == HYPHENS:
        cues = [f"first {words[0]}", f"last {words[-1]}", f"parts {len(words)}", f"token {token}"]
        cues += [f"tags {tag_of(words[0])} {tag_of(words[-1])}", f"known {bool(tag_of(token))}", ""]
    else:
        stem = option.stem.lower()
        edge = stem[:2] if option.kind == PREFIX else stem[-2:]
        cues = [f"edge {edge}", f"stem {tag_of(stem)}", f"known {bool(tag_of(token))}", ""]
        cues += [f"token {token}", f"capital {tokens[at][0].isupper()}"]
    # Each counts for this very form or affix, and for all of its kind.
    names = dict.fromkeys([option.kind, f"{option.kind} {option.piece}"])
    return [hashed(f"{name}: {cue}") for name in names for cue in cues]


class ContextCutter:
    def __init__(self, classifier: CutClassifier) -> None:
        self._classifier = classifier
        self._tag_of = lru_cache(maxsize=1 << 16)(self._look_up_tag)

    def depends_on_context(self, token: str) -> bool:
        return bool(self._classifier.forms) and key_of_rule(token) in self._classifier.forms

    def cut(self, tokens: Sequence[str], at: int, affixes: int = _MOST_AFFIXES) -> list[str]:
        """Returns the words of the token at this place."""
        options = options_of(tokens[at], self._classifier)
        scored = [(self._score(option, tokens, at), option) for option in options]
        if not scored or (best := max(scored))[0] <= 0:
            return [tokens[at]]
        option = best[1]
        if not option.stem or affixes == 1:
            return option.words
        stem = self.cut([option.stem], 0, affixes - 1)
        return [option.words[0], *stem] if option.kind == PREFIX else [*stem, option.words[1]]

    def _score(self, option: Option, tokens: Sequence[str], at: int) -> float:
        found = features(option, tokens, at, self._tag_of, self._rarity_of)
        return sum(self._classifier.weights.get(feature, 0) for feature in found)

    def _rarity_of(self, word: str) -> int:
        return self._classifier.rarities.get(key_of_rule(word), USUAL_RARITY)

    def _look_up_tag(self, word: str) -> str:
        return self._classifier.tags.get(key_of_rule(word), "")
