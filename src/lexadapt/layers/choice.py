"""Which layers a corpus has, and which of them to learn."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.cells import heading
from lexadapt.corpus.layer_names import (
    DEPREL,
    DISFLUENCY,
    FEATS,
    HEAD,
    OF_CONLLU,
    PARSE,
    REPARANDUM,
    RESERVED,
    RETRACED,
    SENTENCES,
)
from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.corpus.tags import NO_TAG
from lexadapt.layers.disfluency import read_off_the_parse

_STRAY_SHARE = 0.02  # of a dialog's words: so few with features were not annotated in earnest
_ENOUGH_RETRACED = 20  # words, for `all` to take the layer


def with_true_layers(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Returns a corpus without features that were left blank, and with its parse's disfluencies."""
    result = []
    for _, group in groupby(sentences, lambda sentence: sentence.dialog):
        dialog = list(group)
        features = sum(value not in (None, NO_TAG) for s in dialog for value in s.values(FEATS))
        is_blank = features <= _STRAY_SHARE * count_words(dialog)
        result += [sentence.without_layer(FEATS) for sentence in dialog] if is_blank else dialog
    if any(REPARANDUM in sentence.layers.get(DEPREL, ()) for sentence in result):
        return list(map(read_off_the_parse, result))
    return result


def annotated(sentences: Iterable[Sentence]) -> list[str]:
    """Returns the layers that any of the sentences has."""
    return list(dict.fromkeys(name for sentence in sentences for name in sentence.layers))


def of_the_tag(speech: Sequence[Sentence]) -> set[str]:
    """Returns the names under which the corpus has the tag itself."""
    others = {name for s in speech for name, values in s.layers.items() if values != s.tags}
    # Files with nothing but words and tags name no column.
    return set(annotated(speech)) - others or {"xpos" if "upos" in others else "upos"}


def usual_layers(speech: Sequence[Sentence], others: Sequence[Sentence] = ()) -> list[str]:
    """Returns the layers of CoNLL-U and of speech that are annotated, as users name them."""
    corpus = [*speech, *others]
    found = set(annotated(corpus)) - of_the_tag(speech)
    names = [name for name in OF_CONLLU if name in found and name not in (HEAD, DEPREL)]
    if {HEAD, DEPREL} <= found:
        names.append(PARSE)
    if sum(s.layers.get(DISFLUENCY, []).count(RETRACED) for s in corpus) >= _ENOUGH_RETRACED:
        names.append(DISFLUENCY)
    return names


def chosen_layers(
    asked: Sequence[str], speech: Sequence[Sentence], others: Sequence[Sentence]
) -> list[str]:
    """Returns the layers to learn beside the tag. `others` are a treebank and untagged turns."""
    usual, found = usual_layers(speech, others), annotated([*speech, *others])
    by_heading = {heading(name): name for name in found if name not in RESERVED}
    tag_names = {"tag", *map(heading, of_the_tag(speech))} | {"pos"} - by_heading.keys()
    layers: list[str] = []
    for given in asked:
        name = heading(given)
        if name == "all":
            needs_starts = PARSE in usual or DISFLUENCY in usual or SENTENCES in found
            layers += chosen_layers([*usual, SENTENCES] if needs_starts else usual, speech, others)
        elif name in (PARSE, HEAD) and PARSE in usual:
            layers += [HEAD, DEPREL]
        elif name == SENTENCES:
            layers.append(SENTENCES)
        elif name in by_heading.keys() - tag_names - {HEAD}:
            layers.append(by_heading[name])
        elif name not in tag_names:
            rest = [other for other in by_heading.values() if other not in (HEAD, DEPREL)]
            choices = ", ".join(dict.fromkeys([*usual, *rest, SENTENCES]))
            raise LexadaptError(
                f"no word is annotated with the layer {shown(given)}. Choose among {choices}; or "
                "give a --treebank that has it"
            )
    # The newest layer goes last, so that the others keep their columns in a table.
    return sorted(dict.fromkeys(layers), key=lambda name: name == DISFLUENCY)
