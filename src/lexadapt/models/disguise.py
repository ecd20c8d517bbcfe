"""The one place through which users' speech passes before anything is learned from it."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, islice

from lexadapt.corpus.layer_names import LEMMA
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.dictionary import has_dictionary, look_up
from lexadapt.layers.edit_scripts import script_of
from lexadapt.text.privacy import disguised_words

logger = logging.getLogger(__name__)

_LONGEST_ENDING = 3  # letters; an edit that adds more spells a word
_CLOSED_CLASSES = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
_MAY_BE_NAMES = ("N", "PROPN", "X", "SYM", "INTJ")  # how such tags start


def disguised_speech(
    speech: Sequence[Sentence], language: str | None = None, public_edits: Collection[str] = ()
) -> list[Sentence]:
    """Returns it with shapes for long numbers and addresses, and with no lemma that may be a name.

    `public_edits` are those that an earlier model has, and that can be read there already.
    """
    with_shapes = list(map(_with_shapes, speech))
    forms_of: dict[str, set[str]] = defaultdict(set)
    for sentence in with_shapes:
        for form, lemma in zip(sentence.forms, sentence.values(LEMMA), strict=True):
            forms_of[lemma].add(form.lower())

    def is_safe(form: str, lemma: str, tag: str) -> bool:
        """Someone who replaces a name leaves its lemma, which the edit would then spell out."""
        script = script_of(form, lemma, language)
        added = script.rpartition("\t")[2]
        if script in public_edits or (len(added) <= _LONGEST_ENDING and added != lemma):
            return True
        is_common = lemma.islower() and tag != "PROPN"
        if language and has_dictionary(language):
            given = look_up(form.lower(), language), is_common and look_up(lemma, language)
            if lemma in given:
                return True
        is_inflected = len(forms_of[lemma]) > 1 and not tag.startswith(_MAY_BE_NAMES)
        return tag in _CLOSED_CLASSES or is_inflected

    withheld = 0
    for at, sentence in enumerate(with_shapes):
        if lemmas := sentence.layers.get(LEMMA):
            tags = sentence.layers.get("upos", sentence.tags)
            words = zip(sentence.forms, lemmas, tags, strict=True)
            kept = [x if x and is_safe(form, x, tag or "X") else None for form, x, tag in words]
            with_shapes[at] = sentence.with_layers({LEMMA: kept})
            withheld += sum(map(bool, lemmas)) - sum(map(bool, kept))
    if withheld:
        logger.info(
            "%d lemmas are not learned: each is unlike its word, and may be a name", withheld
        )
    return with_shapes


def _with_shapes(sentence: Sentence) -> Sentence:
    forms = disguised_words(sentence.forms)
    if forms == sentence.forms:
        return sentence
    if lemmas := sentence.layers.get(LEMMA):
        words = zip(sentence.forms, forms, lemmas, strict=True)
        lemmas = [lemma if old == new else new for old, new, lemma in words]
        sentence = sentence.with_layers({LEMMA: lemmas})
    shapes = iter(disguised_words(chain.from_iterable(run[1:] for run in sentence.spelling)))
    spelling = []
    for text, *old_words in sentence.spelling:
        new_words = list(islice(shapes, len(old_words)))
        spelling.append([text if new_words == old_words else "".join(new_words), *new_words])
    return sentence._replace(forms=forms, spelling=spelling)
