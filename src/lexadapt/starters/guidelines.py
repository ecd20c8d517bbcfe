"""Bringing a corpus into line with a trusted one, so that a model learns one set of guidelines.

Some treebanks have their tags from a tagger, or follow older guidelines. Their trees are sounder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import NamedTuple

from lexadapt.corpus.conllu import XPOS
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA
from lexadapt.corpus.sentence import Sentence

_USUAL_PAIR = 5  # times that a Penn tag goes with a universal one, or a lemma with a word
_COMMON_WORD, _VERY_COMMON_WORD = 10, 50  # times in the trusted corpus
_STRAY_SHARE = 0.05
_PERSON = re.compile(r"\bPerson=\d")


class _Use(NamedTuple):
    """How a word is annotated."""

    upos: str
    xpos: str | None
    relation: str | None


def _uses(sentence: Sentence) -> Iterator[tuple[str, _Use]]:
    columns = (
        sentence.layers.get("upos", sentence.tags),
        sentence.values("xpos"),
        sentence.values(DEPREL),
    )
    return zip(map(str.lower, sentence.forms), map(_Use, *columns), strict=True)


class _Habits:
    """What the trusted corpus does with each word and each relation."""

    def __init__(self, trusted: Sequence[Sentence]) -> None:
        self._by_word: dict[str, Counter[_Use]] = defaultdict(Counter)
        self._by_relation: dict[str | None, Counter[_Use]] = defaultdict(Counter)
        for sentence in trusted:
            for word, use in _uses(sentence):
                self._by_word[word][use] += 1
                self._by_relation[use.relation][use] += 1

    def mended(self, word: str, use: _Use) -> _Use:
        of_word, of_relation = self._by_word[word], self._by_relation[use.relation]
        of_both = Counter({x: n for x, n in of_word.items() if x.relation == use.relation})
        if not _is_stray(use.upos, of_both):
            return use
        if of_both:
            usual = _commonest(of_both)
            # `to` as `case` is no particle. Nor is `oops`, though rare, a noun as `discourse`.
            is_clear = of_both.total() >= _COMMON_WORD or (
                _is_stray(use.upos, of_relation)
                and _is_stray(use.upos, of_word)
                and not _is_stray(usual.upos, of_word)
            )
            if is_clear:
                keeps_penn_tag = usual._replace(xpos=use.xpos) in of_both
                return usual._replace(xpos=use.xpos) if keeps_penn_tag else usual
        # `when` is no conjunction, and so it has not a conjunction's relation either.
        is_wrong_tag = of_word.total() >= _VERY_COMMON_WORD and _is_stray(use.upos, of_word)
        if is_wrong_tag and of_relation and _commonest(of_relation).upos == use.upos:
            return _commonest(of_word)
        return use


def _is_stray(upos: str, uses: Counter[_Use]) -> bool:
    return sum(n for use, n in uses.items() if use.upos == upos) <= _STRAY_SHARE * uses.total()


def _commonest(uses: Counter[_Use]) -> _Use:
    return uses.most_common(1)[0][0]


def with_trusted_tags(sentences: list[Sentence], trusted: Sequence[Sentence]) -> Iterator[Sentence]:
    """Replaces a universal tag that the `trusted` corpus hardly gives the word in that relation."""
    mended = cache(_Habits(trusted).mended)
    for sentence in sentences:
        upos, xpos, relations = zip(*starmap(mended, _uses(sentence)), strict=True)
        columns = {"upos": upos, "xpos": xpos, DEPREL: relations}
        layers = {name: list(values) for name, values in columns.items() if name in sentence.layers}
        yield sentence.with_layers(layers)._replace(tags=list(upos))


def with_trusted_lemmas(
    sentences: list[Sentence], trusted: Sequence[Sentence]
) -> Iterator[Sentence]:
    """Gives a common word the `trusted` corpus's lemma, so that `your` is never a form of `you`.

    Where that depends on the context, as for `'s`, only the trusted corpus teaches it.
    """
    by_word: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence in trusted:
        words = zip(sentence.forms, sentence.values("upos"), sentence.values(LEMMA), strict=True)
        for form, upos, lemma in words:
            if lemma:
                by_word[form.lower(), upos][lemma] += 1

    def checked(form: str, upos: str, lemma: str | None) -> str | None:
        known = by_word[form.lower(), upos]
        if not lemma or known.total() < _COMMON_WORD:
            return lemma
        usual = [other for other, count in known.most_common() if count >= _USUAL_PAIR]
        return usual[0] if len(usual) == 1 else None

    for sentence in sentences:
        lemmas = list(map(checked, sentence.forms, sentence.tags, sentence.values(LEMMA)))
        yield sentence.with_layers({LEMMA: lemmas}) if LEMMA in sentence.layers else sentence


def with_penn_tags(sentences: list[Sentence], trusted: Sequence[Sentence]) -> Iterator[Sentence]:
    """Makes XPOS the tag. Some corpora have it from a tagger, so it must agree with their UPOS.

    Where it does not, the word takes the one that it, or else its UPOS, mostly has in the `trusted`
    corpus. A sentence is left out if a word has no such tag.
    """
    by_upos: dict[str, Counter[str]] = defaultdict(Counter)
    by_word: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence in trusted:
        for form, tag, upos in zip(
            sentence.forms, sentence.tags, sentence.values("upos"), strict=True
        ):
            by_upos[upos][tag] += 1
            by_word[form.lower(), upos][tag] += 1

    def checked(form: str, tag: str | None, upos: str) -> str | None:
        if not trusted or (tag and by_upos[upos][tag] >= _USUAL_PAIR):
            return tag
        known = by_word[form.lower(), upos] or by_upos[upos]
        return next((tag for tag, n in known.most_common(1) if 2 * n > known.total()), None)

    for sentence in sentences:
        tags = list(
            filter(None, map(checked, sentence.forms, sentence.values("xpos"), sentence.tags))
        )
        if len(tags) == len(sentence.forms):
            yield sentence.with_layers({"xpos": tags})._replace(tags=tags, column=XPOS)


def with_persons_that_agree(sentence: Sentence) -> Sentence:
    """Gives a finite verb the person of its subject. EWT mostly has the third in `I was`."""
    if FEATS not in sentence.layers:
        return sentence
    persons, labels = _persons_of_subjects(sentence), []
    words = zip(*map(sentence.values, (FEATS, HEAD, DEPREL)), strict=True)
    for number, (label, head, relation) in enumerate(words, 1):
        clause = head if relation in ("aux", "aux:pass", "cop") else number
        agrees = label and "VerbForm=Fin" in label and clause in persons
        labels.append(_PERSON.sub(persons[clause], label) if agrees else label)
    return sentence.with_layers({FEATS: labels})


def _persons_of_subjects(sentence: Sentence) -> dict[int, str]:
    """Returns the person of each clause whose subject is one pronoun, by its head's number."""
    subjects: dict[int, list[int]] = defaultdict(list)
    arcs = list(zip(sentence.values(HEAD), sentence.values(DEPREL), strict=True))
    for number, (head, relation) in enumerate(arcs, 1):
        if "subj" in (relation or ""):
            subjects[head].append(number)
    persons = {}
    for clause, (subject, *others) in subjects.items():
        label = sentence.layers[FEATS][subject - 1] or ""
        is_alone = not others and (subject, "conj") not in arcs
        if is_alone and "Case=Nom" in label and (person := _PERSON.search(label)):
            persons[clause] = person[0]
    return persons
