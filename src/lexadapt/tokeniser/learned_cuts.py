"""Training the classifier of `context_cuts` on the way that a corpus cuts its tokens."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lexadapt.corpus.sentence import Sentence
from lexadapt.text.words import is_cut_off, is_punctuation
from lexadapt.tokeniser import context_cuts
from lexadapt.tokeniser.context_cuts import FORM, LONGEST_AFFIX, PREFIX, SUFFIX, Option
from lexadapt.tokeniser.cut_habits import CutHabits
from lexadapt.tokeniser.learned_rules import stored_cut
from lexadapt.tokeniser.settings import CutClassifier, TokeniserRules
from lexadapt.tokeniser.tokeniser import Tokeniser, key_of_rule

_FEWEST_STEMS = 3  # from which an affix was cut, so that no name or slip makes one
_LEAST_SHARE = 0.1  # of the tokens that have an affix: those that are cut at it
# The context decides if a form's rarer way has this share of its uses, within these bounds.
_BOTH_WAYS_SHARE, _BOTH_WAYS_COUNTS = 0.03, (2, 10)
_PREFIX_SHARE = 0.002  # of all words; a fragment such as `th-` is rarer
_PENALTY, _SMALLEST_WEIGHT = 0.3, 0.01
_NO_CLASSIFIER = CutClassifier(
    forms={}, prefixes=[], suffixes={}, at_hyphens=False, tags={}, weights={}
)


class _Example(NamedTuple):
    tokens: list[str]  # of its sentence
    at: int
    words: list[str]  # in lower case
    is_written: bool

    @property
    def token(self) -> str:
        return self.tokens[self.at].lower()


def learn_classifier(
    speech: Sequence[Sentence], treebank: Sequence[Sentence], rules: TokeniserRules
) -> CutClassifier:
    """An earlier classifier among the `rules` is trained on, and stays near to what it was."""
    earlier, tokeniser = rules.classifier or _NO_CLASSIFIER, Tokeniser(rules)
    examples = [*_examples(speech, tokeniser, False), *_examples(treebank, tokeniser, True)]
    classifier = _with_options(earlier, examples)
    if classifier == _NO_CLASSIFIER:
        return classifier
    tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in (*speech, *treebank):
        for form, tag in zip(sentence.forms, sentence.tags, strict=True):
            tag_counts[form.lower()][tag] += 1
    tags = {key_of_rule(word): counts.most_common(1)[0][0] for word, counts in tag_counts.items()}
    tags, key = dict(sorted((tags | earlier.tags).items())), cache(key_of_rule)

    def tag_of(example: _Example, word: str) -> str:
        """A word that is known from this very token alone would be unknown in new text."""
        is_only_here = word in example.words and tag_counts[word].total() <= 1
        return earlier.tags.get(key(word), "") if is_only_here else tags.get(key(word), "")

    cut_forms = (x for x in examples if len(x.words) > 1 and key(x.token) in classifier.forms)
    first_words = {example.words[0] for example in cut_forms}
    habits = CutHabits([*speech, *treebank] if first_words else [], first_words)
    rarities = {key(word): rarity for word, rarity in habits.rarities().items()}
    rarities = dict(sorted((rarities | earlier.rarities).items()))

    def rarity_of(example: _Example, word: str) -> int:
        """This very token is left out of the counts, as it would be in new text."""
        if key(word) in earlier.rarities:
            return earlier.rarities[key(word)]
        return habits.rarity(word, 1, followed_left_out=1 if len(example.words) > 1 else 0)

    choices, options_of = [], cache(lambda token: list(context_cuts.options_of(token, classifier)))
    for example in examples:
        if options := options_of(example.tokens[example.at]):
            known = partial(tag_of, example), partial(rarity_of, example)
            features = [
                context_cuts.features(option, example.tokens, example.at, *known)
                # A written treebank's habits get a weight apart, which is then not kept.
                + ([f"written {option.kind} {option.piece}"] if example.is_written else [])
                for option in options
            ]
            right = (n for n, option in enumerate(options) if _is_right(option, example.words))
            choices.append((features, next(right, None)))
    weights = _fitted(choices, earlier.weights) if choices else earlier.weights
    return classifier.model_copy(update={"tags": tags, "rarities": rarities, "weights": weights})


def _examples(
    corpus: Sequence[Sentence], tokeniser: Tokeniser, is_written: bool
) -> Iterator[_Example]:
    """Yields each token of the rules that stands for whole words of the corpus."""
    prefixes = _hyphened_prefixes(corpus)
    if not (prefixes or any(sentence.spelling for sentence in corpus)):
        return  # the corpus does not show how its words were spelt
    for sentence in corpus:
        tokens: list[str] = []
        for text, *words in sentence.spelling or _glued(sentence.forms, prefixes):
            cut = tokeniser.tokens(text)
            for at, of_token in enumerate(_by_token(cut, [word.lower() for word in words])):
                yield _Example(tokens, len(tokens) + at, of_token, is_written)
            tokens += cut


def _hyphened_prefixes(corpus: Sequence[Sentence]) -> set[str]:
    """Returns the words such as `il-`, in a corpus that does not say where it has no space."""
    if any(sentence.spelling for sentence in corpus):
        return set()
    counts = Counter(form.lower() for sentence in corpus for form in sentence.forms)
    often = max(_FEWEST_STEMS, _PREFIX_SHARE * counts.total())
    return {w for w, n in counts.items() if n >= often and w.endswith("-") and is_cut_off(w)}


def _glued(forms: list[str], prefixes: set[str]) -> list[list[str]]:
    runs: list[list[str]] = []
    for form in forms:
        if runs and runs[-1][-1].lower() in prefixes and form.isalpha():
            runs[-1] = [runs[-1][0] + form, *runs[-1][1:], form]
        else:
            runs.append([form, form])
    return runs


def _by_token(tokens: Sequence[str], words: list[str]) -> list[list[str]]:
    """Returns each token's words. There is no telling unless all tokens but one are words."""
    spelt = [token.lower() for token in tokens]
    first = last = 0
    while first < min(len(spelt), len(words)) - 1 and spelt[first] == words[first]:
        first += 1
    while first + last < min(len(spelt), len(words)) - 1 and spelt[-1 - last] == words[-1 - last]:
        last += 1
    if first + last + 1 != len(spelt):
        return []
    middle = words[first : len(words) - last]
    return [*([word] for word in spelt[:first]), middle, *([word] for word in spelt[first + 1 :])]


def _with_options(earlier: CutClassifier, examples: list[_Example]) -> CutClassifier:
    """Returns the classifier with the further ways to cut that the examples show."""
    cuts: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for example in examples:
        if not is_punctuation(example.token):
            cuts[example.token][tuple(example.words)] += 1
    forms, prefixes, suffixes, hyphened = {}, Counter[str](), Counter[tuple[str, int]](), 0
    for token, counts in cuts.items():
        whole = counts.pop((token,), 0)
        for words, count in counts.most_common(1):
            is_both = min(count, whole) >= np.clip(
                _BOTH_WAYS_SHARE * (count + whole), *_BOTH_WAYS_COUNTS
            )
            if is_both and token.isalpha() and (cut := stored_cut(token, words)):
                forms[key_of_rule(token)] = cut
            if list(words) == context_cuts.at_hyphens(token):
                hyphened += 1
            elif len(words) > 1 and "".join(words) == token and words[0][-1] in "-'":
                prefixes[words[0]] += 1
            elif len(words) > 1 and token.endswith(words[-1]) and token.startswith(words[0]):
                marks = int(token.removesuffix(words[-1]).endswith("-"))
                suffixes[token[-len(words[-1]) - marks :], marks] += 1

    def is_productive(affix: str, count: int, has_it: Iterator[bool]) -> bool:
        return (
            len(affix) <= LONGEST_AFFIX
            and any(map(str.isalpha, affix))  # or `th-` and `inc.` would lose their marks
            and count >= _FEWEST_STEMS
            and count >= _LEAST_SHARE * sum(has_it)
        )

    new_prefixes = (
        key_of_rule(prefix)
        for prefix, count in prefixes.items()
        if is_productive(prefix, count, (token.startswith(prefix) for token in cuts))
    )
    new_suffixes = {
        key_of_rule(suffix): marks
        for (suffix, marks), count in suffixes.items()
        if is_productive(suffix, count, (token.endswith(suffix) for token in cuts))
    }
    changes = {
        "forms": dict(sorted((forms | earlier.forms).items())),
        "prefixes": sorted({*earlier.prefixes, *new_prefixes}),
        "suffixes": dict(sorted((new_suffixes | earlier.suffixes).items())),
        "at_hyphens": earlier.at_hyphens or hyphened >= _FEWEST_STEMS,
    }
    return earlier.model_copy(update=changes)


def _is_right(option: Option, words: list[str]) -> bool:
    """An affix is right if it is a word. What is left of the token may be cut further."""
    found = [word.lower() for word in option.words]
    if option.kind in (PREFIX, SUFFIX):
        end = 0 if option.kind == PREFIX else -1
        return len(words) > 1 and found[end] == words[end]
    return len(words) > 1 if option.kind == FORM else found == words


def _fitted(
    choices: list[tuple[list[list[str]], int | None]], earlier: dict[str, float]
) -> dict[str, float]:
    """Softmax regression. A choice is its options' features, and the right one, if any is."""
    from scipy import optimize, sparse  # late, as tagging needs neither

    rows = [features for options, _ in choices for features in options]
    names = sorted({*earlier, *(feature for row in rows for feature in row)})
    columns = {name: column for column, name in enumerate(names)}
    indices = [columns[feature] for row in rows for feature in row]
    pointers = np.cumsum([0, *map(len, rows)])
    has = sparse.csr_array((np.ones(len(indices)), indices, pointers), (len(rows), len(names)))
    choice = np.repeat(np.arange(len(choices)), [len(options) for options, _ in choices])
    is_right = np.array([n == right for options, right in choices for n in range(len(options))])
    start = np.array([earlier.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (has @ weights).clip(-50, 50)  # one for each option
        totals = 1 + np.bincount(choice, np.exp(scores))  # the 1 is for leaving it whole
        moved = weights - start
        value = np.log(totals).sum() - scores[is_right].sum() + _PENALTY * moved @ moved
        return value, has.T @ (np.exp(scores) / totals[choice] - is_right) + 2 * _PENALTY * moved

    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x.round(3).tolist()
    pairs = zip(names, best, strict=True)
    return {name: w for name, w in pairs if abs(w) >= _SMALLEST_WEIGHT and name.startswith("#")}
