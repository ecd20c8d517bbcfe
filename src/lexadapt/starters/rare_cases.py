"""More examples of what a treebank has too few of for a network to fit."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from lexadapt.corpus.layer_names import DEPREL, FEATS, LEMMA
from lexadapt.corpus.sentence import Sentence

_COPIES, _EXAMPLES_OF_A_CLITIC = 3, 12
_RARE_FEATURE, _RARE_NOUN = 0.015, 0.05  # shares of all moods and tenses, and of the form's uses
_FEWEST_USES = 5  # fewer may be slips


def with_more_of_rare_features(
    corpus: list[Sentence], everything: Sequence[Sentence]
) -> list[Sentence]:
    """Repeats the sentences with a rare mood or tense."""
    counts = Counter(value for sentence in everything for value in _moods_and_tenses(sentence))
    rare = {value for value, count in counts.items() if count < _RARE_FEATURE * counts.total()}
    return corpus + _copies(s for s in corpus if not rare.isdisjoint(_moods_and_tenses(s)))


def _moods_and_tenses(sentence: Sentence) -> list[str]:
    features = (x for label in sentence.values(FEATS) if label for x in label.split("|"))
    return [feature for feature in features if feature.startswith(("Mood=", "Tense="))]


def with_more_of_rare_nouns(corpus: list[Sentence]) -> list[Sentence]:
    """Repeats the sentences with a noun that is spelt like a far commoner word, as `été` is."""
    forms = Counter(form.lower() for sentence in corpus for form in sentence.forms)
    nouns = Counter(noun for sentence in corpus for noun in _nouns(sentence))
    rare = {noun for noun, n in nouns.items() if _FEWEST_USES <= n < _RARE_NOUN * forms[noun]}
    return corpus + _copies(s for s in corpus if not rare.isdisjoint(_nouns(s)))


def _nouns(sentence: Sentence) -> list[str]:
    pairs = zip(sentence.forms, sentence.layers.get("upos", sentence.tags), strict=True)
    return [form.lower() for form, tag in pairs if tag == "NOUN"]


def _copies(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Each copy is a turn alone, as it follows nothing."""
    return [s._replace(turn=f"copy {number}") for number, s in enumerate(sentences)] * _COPIES


def unseen_clitics(corpus: Sequence[Sentence], suffixes: Sequence[str]) -> Iterator[Sentence]:
    """Yields examples of each object clitic, such as `-le`, that the corpus has only as `le`.

    It takes the place of another object clitic, with the labels that `le` mostly has.
    """
    objects: dict[str, Counter[tuple[str | None, ...]]] = defaultdict(Counter)
    hosts, names = [], (LEMMA, FEATS, DEPREL)
    for sentence in corpus:
        words = zip(sentence.forms, sentence.tags, *map(sentence.values, names), strict=True)
        for at, (form, tag, lemma, features, relation) in enumerate(words):
            if tag == "PRON" and relation in ("obj", "iobj"):
                objects[form.lower()][lemma, features, relation] += 1
                if form.startswith("-"):
                    hosts.append((sentence, at))
    seen, chance = {form for sentence in corpus for form in sentence.forms}, random.Random(0)
    for clitic in suffixes:
        uses = objects[clitic.removeprefix("-")]
        if clitic not in seen and uses.total() >= _FEWEST_USES:
            labels = dict(zip(names, uses.most_common(1)[0][0], strict=True))
            for host, at in chance.sample(hosts, min(len(hosts), _EXAMPLES_OF_A_CLITIC)):
                yield host.with_word(at, clitic, "PRON", labels)
