"""New speech, made ready for an earlier model that has further layers."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexadapt.corpus.layer_names import HEAD, MARKS, SENTENCES, TAG
from lexadapt.corpus.sentence import Sentence, as_one_sentence, tag_set, untagged
from lexadapt.corpus.tags import PUNCT
from lexadapt.layers.annotation import annotate, with_turn_layers
from lexadapt.layers.annotator import Annotator
from lexadapt.layers.tags import TagsetLayer


def filled_in(speech: Sequence[Sentence], earlier: Annotator) -> list[Sentence]:
    """The earlier model gives what the speech lacks, so that it does not forget its layers.

    It is given the speech's tags, so that what it fills in agrees with a corrected tag.
    """
    if not earlier.word_layers:
        return list(speech)
    sentences = list(_in_sentences(speech, earlier))
    if other_tagset := earlier.layer_with(tag_set(speech)):
        sentences = list(_with_agreeing_tags(sentences, earlier, other_tagset))
    guesses = _guessed(sentences, earlier, given_tags=True)
    return [
        s._replace(layers={name: guess.layers[name] for name in earlier.word_layers} | {**s.layers})
        for s, guess in zip(sentences, guesses, strict=True)
    ]


def _in_sentences(speech: Sequence[Sentence], earlier: Annotator) -> Iterator[Sentence]:
    """A whole turn would be parsed as one sentence."""
    whole = [sentence.is_turn and HEAD not in sentence.layers for sentence in speech]
    turns = [untagged(s.forms) for s, is_whole in zip(speech, whole, strict=True) if is_whole]
    guesses = iter(with_turn_layers(earlier, turns))
    for sentence, is_whole in zip(speech, whole, strict=True):
        starts = next(guesses).values(SENTENCES) if is_whole else []
        parts = sentence.with_layers({SENTENCES: starts}).sentences()
        yield from (part.without_layer(SENTENCES) for part in parts)


def _with_agreeing_tags(
    sentences: list[Sentence], earlier: Annotator, tagset: str
) -> Iterator[Sentence]:
    """The speech's tags become the layer `tagset`. Each word takes the best tag that agrees."""
    layer, remaining = earlier.layers[tagset], iter(sentences)
    assert isinstance(layer, TagsetLayer)
    agrees = {
        label: np.array([number in layer.by_tag.get(tag, ()) for tag in earlier.tags])
        for number, label in enumerate(layer.labels)
    }
    for tokens, is_spoken, guesses in earlier.guess([s.forms for s in sentences], with_odds=True):
        assert guesses.odds is not None
        odds = iter(guesses.odds)
        for spoken_words, sentence in zip(tokens.split(is_spoken), remaining, strict=False):
            tags = [
                # Where no tag agrees, they all lose the same, and the model's guess stays.
                earlier.tags[np.argmax(next(odds) + np.where(agrees.get(label, True), 0, -1e3))]
                if spoken
                else earlier.mark_tag(form)
                for form, label, spoken in zip(
                    sentence.forms, sentence.tags, spoken_words, strict=True
                )
            ]
            yield sentence.with_layers({tagset: sentence.tags})._replace(tags=tags)


def count_corrections(speech: Sequence[Sentence], earlier: Annotator) -> Counter[str]:
    """Returns, for the tag and each layer, at how many words the earlier model says otherwise."""
    counts = Counter[str]()
    for sentence, guess in zip(speech, _guessed(speech, earlier, False), strict=True):
        right, guessed = ({TAG: side.tags, **side.layers} for side in (sentence, guess))
        for name in (TAG, *earlier.word_layers):
            pairs = zip(right.get(name, ()), guessed[name], strict=False)
            counts[name] += sum(value not in (None, other) for value, other in pairs)
    return counts


def _guessed(speech: Sequence[Sentence], earlier: Annotator, given_tags: bool) -> list[Sentence]:
    """The model reads the marks that were set aside, as it did when it tagged these words."""
    asked, masks = [], []
    for sentence in speech:
        words = []
        for form, tag, marks in zip(
            sentence.forms, sentence.tags, sentence.values(MARKS), strict=True
        ):
            words += [(form, tag, True), *([(marks, PUNCT, False)] if marks else [])]
        forms, tags, is_word = zip(*words, strict=True)
        asked.append(as_one_sentence(forms)._replace(tags=list(tags) if given_tags else []))
        masks.append(is_word)
    return [guess.only(mask) for guess, mask in zip(annotate(earlier, asked), masks, strict=True)]
