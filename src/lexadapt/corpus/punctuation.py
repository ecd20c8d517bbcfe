"""Leaving punctuation out of a tagged corpus, whatever its tagset."""

from collections import Counter
from collections.abc import Collection, Iterable

from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import PUNCT, is_spoken


def tags_of_marks(sentences: Iterable[Sentence]) -> set[str]:
    """Returns the tags most of whose words are punctuation, by their form or by their UPOS."""
    words: Counter[str] = Counter()
    marks: Counter[str] = Counter()
    for sentence in sentences:
        words.update(sentence.tags)
        universal_tags = sentence.values("upos")
        for form, tag, upos in zip(sentence.forms, sentence.tags, universal_tags, strict=True):
            if upos == PUNCT or not is_spoken(form, tag):
                marks[tag] += 1
    return {tag for tag, count in marks.items() if count > words[tag] / 2}


def without_marks(sentences: Iterable[Sentence], tags: Collection[str]) -> list[Sentence]:
    """Each sentence notes what it lost, as for `drop_tags`, so that a model can tag those marks."""
    spoken = []
    for sentence in sentences:
        pairs = zip(sentence.forms, sentence.tags, strict=True)
        marks = [[form, tag] for form, tag in pairs if tag in tags]
        words = sentence.only([tag not in tags for tag in sentence.tags])
        if words.forms:
            spoken.append(words._replace(dropped=[*sentence.dropped, *marks]))
    return spoken
