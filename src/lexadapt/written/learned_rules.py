"""Tokeniser rules read off a tagged corpus, so that raw text is cut as that corpus is."""

from collections import Counter
from collections.abc import Sequence

import regex

from lexadapt.core.words import is_punctuation, normalise
from lexadapt.corpus.sentence import Sentence
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.tokeniser import key_of_rule

# With their combining marks, such as the dot that İ keeps in lower case.
_is_letters = regex.compile(r"(?:\p{L}\p{M}*)+").fullmatch
_is_abbreviation = regex.compile(r"\p{L}{1,4}\.").fullmatch
_SHORT, _LONGEST_CLITIC, _OFTEN = 3, 6, 10


def learn_rules(sentences: Sequence[Sentence], usual: TokeniserRules) -> TokeniserRules:
    """Adds the corpus's clitics to the `usual` ones, less those that it leaves attached.

    A model stores these rules, so whatever could be a name stands in them as a hashed key.
    """
    counts = Counter(normalise(form) for sentence in sentences for form in sentence.forms)
    marked = {word for word in counts if not word.isalnum() and not is_punctuation(word)}
    prefixes = {word for word in marked if word.endswith("'") and _is_letters(word[:-1])}
    suffixes = {word for word in marked if word[0] in "'-" and _is_letters(word[1:])}
    # One stray `-chose` must not split every `quelque-chose`.
    suffixes = {word for word in suffixes if counts[word] > sum(w.endswith(word) for w in marked)}
    suffixes = {word for word in suffixes if len(word) <= _LONGEST_CLITIC or counts[word] >= _OFTEN}
    prefixes |= {p for p in usual.prefixes if sum(word.startswith(p) for word in marked) < 2}
    suffixes |= {
        s for s in usual.suffixes if counts[s] or sum(word.endswith(s) for word in marked) < 2
    }
    return TokeniserRules(
        prefixes=sorted({p if len(p) <= _SHORT else key_of_rule(p) for p in prefixes}),
        suffixes=sorted(suffixes),
        whole=sorted(
            {w if _is_abbreviation(w) else key_of_rule(w) for w in {*marked, *usual.whole}}
        ),
        contractions=usual.contractions | _contractions(sentences, counts),
    )


def _contractions(sentences: Sequence[Sentence], unsplit: Counter[str]) -> dict[str, list[str]]:
    """A form is expanded if the corpus splits it more often than it leaves it whole."""
    ranges = Counter(
        tuple(map(normalise, contraction))
        for sentence in sentences
        for contraction in sentence.contractions
    )
    return {
        surface: words
        for (surface, *words), count in reversed(ranges.most_common())  # the commonest wins
        if count > unsplit[surface] and len(words) > 1 and _is_grammar(surface, words, count)
    }


def _is_grammar(surface: str, words: list[str], count: int) -> bool:
    """Tells `du` and `gonna` from `Zebulon's`, which the rules for clitics cut anyway."""
    if "'" in surface:
        return "".join(words) != surface
    return "".join(words) != surface or count > 1 or len(surface) <= _LONGEST_CLITIC
