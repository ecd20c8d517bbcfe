"""Leaving punctuation out of a tagged corpus, whatever its tagset."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from lexadapt.corpus.layer_names import MARKS
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import PUNCT, is_spoken
from lexadapt.text.words import is_punctuation

_STRAY_SHARE = 0.2  # of the times that a mark is left out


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


def without_marks(
    sentences: Iterable[Sentence], tags: Collection[str], as_context: bool = False
) -> list[Sentence]:
    """Returns the sentences without these tags. Each notes its marks, for a model to tag them."""
    spoken = []
    for sentence in sentences:
        pairs = zip(sentence.forms, sentence.tags, strict=True)
        marks = [[form, tag] for form, tag in pairs if tag in tags]
        words = with_marks_aside(sentence, [tag in tags for tag in sentence.tags])
        words = words if as_context else words.without_layer(MARKS)
        if words.forms:
            spoken.append(words._replace(dropped=[*sentence.dropped, *marks]))
    return spoken


def without_stray_marks(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Leaves out a mark that seldom has a word's tag, or every such mark would be a word."""
    dropped = Counter(form for s in sentences for form, _ in s.dropped if is_punctuation(form))
    kept = Counter(form for sentence in sentences for form in sentence.forms if form in dropped)
    strays = {form for form, count in kept.items() if count <= _STRAY_SHARE * dropped[form]}
    cleaned = (
        s if strays.isdisjoint(s.forms) else s.only([form not in strays for form in s.forms])
        for s in sentences
    )
    return [sentence for sentence in cleaned if sentence.forms]


def with_marks_aside(sentence: Sentence, is_mark: Sequence[bool] | None = None) -> Sentence:
    """Returns the words alone. Each notes the marks after it, which an encoder may still read."""
    is_mark = list(map(is_punctuation, sentence.forms)) if is_mark is None else is_mark
    if not any(is_mark):
        return sentence
    marks, word = [mark or "" for mark in sentence.values(MARKS)], None
    for at, form in enumerate(sentence.forms):
        if not is_mark[at]:
            word = at
        elif word is not None and is_punctuation(form):
            marks[word] += form
    return sentence.with_layers({MARKS: marks}).only([not mark for mark in is_mark])
