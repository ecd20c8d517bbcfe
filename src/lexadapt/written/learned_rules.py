"""Tokeniser rules read off a tagged corpus, so that raw text is cut as that corpus is."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import regex

from lexadapt.core.words import is_punctuation, normalise
from lexadapt.corpus.sentence import Sentence
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.tokeniser import Tokeniser, key_of_rule

T = TypeVar("T")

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
    split = _usually_split(sentences, counts)
    # What the corpus does with a word counts for more than what `usual` says of it.
    text = " ".join(normalise(form) for sentence in sentences for form in sentence.forms)
    in_parts = {w: f" {text} ".count(f" {' '.join(p)} ") for w, p in usual.contractions.items()}
    kept_whole = {w for w, count in counts.items() if w not in split and count > in_parts.get(w, 0)}
    overruled = {*split, *map(key_of_rule, split)}
    whole = {*marked, *usual.whole} - overruled
    rules = TokeniserRules(
        prefixes=sorted({p if len(p) <= _SHORT else key_of_rule(p) for p in prefixes}),
        suffixes=sorted(suffixes),
        whole=sorted({w if _is_abbreviation(w) else key_of_rule(w) for w in whole}),
        whole_endings=usual.whole_endings,
        contractions=_without(usual.contractions, kept_whole | overruled)
        | {word: parts for word, parts in split.items() if "".join(parts) != word},
        splits=_without(usual.splits, set(map(key_of_rule, kept_whole)) | overruled),
        phrases=_phrases(sentences, counts, usual.phrases),
    )
    return _with_splits(rules, split)


def _without(rules: dict[str, T], words: set[str]) -> dict[str, T]:
    return {word: rule for word, rule in rules.items() if word not in words}


def _usually_split(sentences: Sequence[Sentence], unsplit: Counter[str]) -> dict[str, list[str]]:
    """Returns the parts of each form that the corpus splits more often than it leaves whole."""
    ranges = Counter(
        tuple(map(normalise, contraction))
        for sentence in sentences
        for contraction in sentence.contractions
    )
    return {
        surface: words
        for (surface, *words), count in reversed(ranges.most_common())  # the commonest wins
        if count > unsplit[surface] and len(words) > 1
    }


def _with_splits(rules: TokeniserRules, split: dict[str, list[str]]) -> TokeniserRules:
    """Adds a rule for each form that the others do not cut as the corpus does, such as `gonna`."""
    tokeniser, whole, splits = Tokeniser(rules), set(rules.whole), dict(rules.splits)
    for surface, words in split.items():
        if [
            word for token in tokeniser.tokens(surface) for word in tokeniser.expand(token)
        ] == words:
            continue
        if not surface.isalnum():
            whole.add(key_of_rule(surface))
        if "".join(words) == surface:
            splits[key_of_rule(surface)] = list(map(len, words))
    return rules.model_copy(update={"whole": sorted(whole), "splits": dict(sorted(splits.items()))})


def _phrases(
    sentences: Sequence[Sentence], counts: Counter[str], usual: list[list[str]]
) -> list[list[str]]:
    """Returns the words with spaces, unless the corpus more often has their parts as words.

    The parts of a number are few enough to be guessed from their keys, so none is learned.
    """
    spaced = [word for word in counts if " " in word and not any(map(str.isdigit, word))]
    if not (spaced or usual):
        return []
    joined = Counter(dict.fromkeys(map(tuple, usual), 0))
    joined.update({tuple(map(key_of_rule, word.split())): counts[word] for word in spaced})
    key, lengths = cache(key_of_rule), set(map(len, joined))
    apart = Counter(
        tuple(map(key, sentence.forms[start : start + length]))
        for sentence in sentences
        for length in lengths
        for start in range(len(sentence.forms) - length + 1)
    )
    return sorted(list(phrase) for phrase, count in joined.items() if count >= apart[phrase])
