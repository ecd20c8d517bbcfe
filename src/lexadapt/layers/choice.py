"""Which layers a corpus has, and which of them to learn."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.cells import heading
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, OF_CONLLU, PARSE, RESERVED, SENTENCES
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import NO_TAG


def without_blank_features(sentences: Iterable[Sentence]) -> list[Sentence]:
    """A dialog in which no word has any feature was not annotated with them."""
    result = []
    for _, group in groupby(sentences, lambda sentence: sentence.dialog):
        dialog = list(group)
        if all(value in (None, NO_TAG) for s in dialog for value in s.values(FEATS)):
            dialog = [
                s._replace(layers={name: own for name, own in s.layers.items() if name != FEATS})
                for s in dialog
            ]
        result += dialog
    return result


def annotated(sentences: Iterable[Sentence]) -> list[str]:
    """Returns the layers that any of the sentences has."""
    return list(dict.fromkeys(name for sentence in sentences for name in sentence.layers))


def of_the_tag(speech: Sequence[Sentence]) -> set[str]:
    """Returns the names under which the corpus has the tag itself."""
    others = {name for s in speech for name, values in s.layers.items() if values != s.tags}
    # Files with nothing but words and tags name no column.
    return set(annotated(speech)) - others or {"xpos" if "upos" in others else "upos"}


def usual_layers(speech: Sequence[Sentence], treebank: Sequence[Sentence] = ()) -> list[str]:
    """Returns the columns of CoNLL-U that are annotated beside the tag, as users name them."""
    found = set(annotated([*speech, *treebank])) - of_the_tag(speech)
    names = [name for name in OF_CONLLU if name in found and name not in (HEAD, DEPREL)]
    return names + [PARSE] * ({HEAD, DEPREL} <= found)


def chosen_layers(
    asked: Sequence[str], speech: Sequence[Sentence], treebank: Sequence[Sentence]
) -> list[str]:
    """Returns the columns to learn beside the tag."""
    usual, found = usual_layers(speech, treebank), annotated([*speech, *treebank])
    by_heading = {heading(name): name for name in found if name not in RESERVED}
    tag_names = {"tag", *map(heading, of_the_tag(speech))} | {"pos"} - by_heading.keys()
    columns: list[str] = []
    for given in asked:
        name = heading(given)
        if name == "all":
            columns += chosen_layers(usual + [SENTENCES] * (PARSE in usual), speech, treebank)
        elif name in (PARSE, HEAD) and PARSE in usual:
            columns += [HEAD, DEPREL]
        elif name == SENTENCES:
            columns.append(SENTENCES)
        elif name in by_heading.keys() - tag_names - {HEAD}:
            columns.append(by_heading[name])
        elif name not in tag_names:
            others = [other for other in by_heading.values() if other not in (HEAD, DEPREL)]
            choices = ", ".join(dict.fromkeys([*usual, *others, SENTENCES]))
            raise LexadaptError(
                f"no word is annotated with the layer {shown(given)}. Choose among {choices}; or "
                "give a --treebank that has it"
            )
    return list(dict.fromkeys(columns))
