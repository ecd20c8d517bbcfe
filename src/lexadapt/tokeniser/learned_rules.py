"""Tokeniser rules read off a tagged corpus, so that raw text is cut as that corpus is."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any, TypeVar

import regex

from lexadapt.corpus.sentence import Sentence
from lexadapt.text.words import is_punctuation, normalise
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.tokeniser.tokeniser import Tokeniser, key_of_rule

T = TypeVar("T")

# With their combining marks, such as the dot that İ keeps in lower case.
_is_letters = regex.compile(r"(?:\p{L}\p{M}*)+").fullmatch
_is_abbreviation = regex.compile(r"\p{L}{2,4}\.").fullmatch
_SHORT, _LONGEST_CLITIC, _OFTEN = 3, 6, 10
_FEWEST_HOSTS = 3  # distinct words before a new clitic, which is stored as it is spelt
_TO_SPLIT_A_KNOWN_WORD = 3  # times


def learn_rules(
    sentences: Sequence[Sentence], usual: TokeniserRules, known: Container[str] = ()
) -> TokeniserRules:
    """Adds the corpus's clitics to the `usual` ones, less those that it leaves attached.

    `known` are the words of an earlier model. A model stores these rules, so whatever could be a
    name stands in them as a hashed key.
    """
    words = [list(map(normalise, sentence.forms)) for sentence in sentences]
    counts = Counter(chain(*words))
    pairs = Counter(pair for sentence in words for pair in pairwise(sentence))
    marked = {word for word in counts if not word.isalnum() and not is_punctuation(word)}
    prefixes = {word for word in marked if word.endswith("'") and _is_letters(word[:-1])}
    prefixes |= {
        p for p in usual.prefixes if counts[p] or sum(word.startswith(p) for word in marked) < 2
    }
    hosts = Counter(second for _, second in pairs)
    suffixes = {
        word
        for word in marked
        if word[0] in "'-" and _is_letters(word[1:]) and hosts[word] >= _FEWEST_HOSTS
        if counts[word] > sum(other.endswith(word) for other in marked)
        if len(word) <= _LONGEST_CLITIC or counts[word] >= _OFTEN
    }
    suffixes |= {
        s for s in usual.suffixes if counts[s] or sum(word.endswith(s) for word in marked) < 2
    }
    clitics = TokeniserRules(
        prefixes=sorted({p if len(p) <= _SHORT else key_of_rule(p) for p in prefixes}),
        suffixes=sorted(suffixes),
        whole=[],
        contractions={},
    )
    split = _usually_split(sentences, counts, known)
    # What the corpus does with a word counts for more than what `usual` says of it.
    overruled = {*split, *map(key_of_rule, split)}
    kept_whole = {key_of_rule(word) for word in counts if word not in split}
    whole = {*usual.whole, *_usually_whole(marked, sentences, counts, pairs, clitics)} - overruled
    contractions = {
        word: parts
        for word, parts in _without(usual.contractions, overruled).items()
        if key_of_rule(word) not in kept_whole or pairs[parts[0], parts[-1]] >= counts[word] > 0
    }
    rules = clitics.model_copy(
        update={
            "whole": sorted({w if _is_abbreviation(w) else key_of_rule(w) for w in whole}),
            "whole_endings": usual.whole_endings,
            "classifier": usual.classifier,
            "contractions": contractions,
            "splits": _without(usual.splits, kept_whole | overruled),
            "phrases": _phrases(sentences, counts, usual.phrases),
        }
    )
    return _with_splits(rules, split)


def _usually_whole(
    marked: set[str],
    sentences: Sequence[Sentence],
    counts: Counter[str],
    pairs: Counter[tuple[str, str]],
    clitics: TokeniserRules,
) -> Iterator[str]:
    """Yields the words with marks that stay whole. One slip, such as `let's`, makes no rule."""
    tokeniser = Tokeniser(clitics)
    alone = counts + Counter(form for sentence in sentences for form, _ in sentence.dropped)
    for word in marked:
        first, *others = tokeniser.tokens(word) or [word]
        if others == ["."]:  # an abbreviation, unless it is mostly a word that ends a sentence
            if counts[word] > max(counts[first], 1) and len(first) > 1:
                yield word
        elif not others:
            yield word
        elif counts[word] > pairs[first, others[0]]:
            cut_off = [part for part in (first, *others) if not part.isalnum()]
            if counts[word] > 1 or all(alone[part] < _OFTEN for part in cut_off):
                yield word


def stored_cut(surface: str, words: Sequence[str]) -> list[int] | list[str]:
    """Returns the lengths of a form's parts or, if they do not spell it, the words themselves.

    Those can be read in a model, so it returns nothing if they could be a name or a number.
    """
    if spelt := regex.fullmatch(r"(\W*)".join(f"({regex.escape(w)})" for w in words), surface):
        lengths = (-len(part) if at % 2 else len(part) for at, part in enumerate(spelt.groups()))
        return [length for length in lengths if length]
    return list(words) if all(_is_letters(word.strip("'-")) for word in words) else []


def _without(rules: dict[str, T], words: set[str]) -> dict[str, T]:
    return {word: rule for word, rule in rules.items() if word not in words}


def _usually_split(
    sentences: Sequence[Sentence], unsplit: Counter[str], known: Container[str]
) -> dict[str, list[str]]:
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
        if count >= _TO_SPLIT_A_KNOWN_WORD or surface not in known
    }


def _with_splits(rules: TokeniserRules, split: dict[str, list[str]]) -> TokeniserRules:
    """Adds a rule for each form that the others do not cut as the corpus does, such as `gonna`."""
    tokeniser, whole = Tokeniser(rules), set(rules.whole)
    tables: dict[str, Any] = {
        "splits": dict(rules.splits),
        "contractions": dict(rules.contractions),
    }
    for surface, words in split.items():
        found = [word for token in tokeniser.tokens(surface) for word in tokeniser.expand(token)]
        if found != words and (cut := stored_cut(surface, words)):
            if not surface.isalnum():
                whole.add(key_of_rule(surface))
            tables["splits" if isinstance(cut[0], int) else "contractions"][
                key_of_rule(surface)
            ] = cut
    ordered = {name: dict(sorted(table.items())) for name, table in tables.items()}
    return rules.model_copy(update={"whole": sorted(whole), **ordered})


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
