"""From tagged sentences to a training's material, for the workflow, the command and the API."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from lexadapt.core.archive import State
from lexadapt.corpus.layer_names import HEAD, PARSE
from lexadapt.corpus.sentence import Sentence, tag_set, without_tags
from lexadapt.corpus.tags import PUNCT
from lexadapt.layers.choice import chosen_layers, with_true_layers
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.training import Material, Trained
from lexadapt.vectors.lexicon import Lexicon


class EarlierModel(Protocol):
    """What a training needs of the model that it starts from."""

    run: State
    lexicon: Lexicon
    predictor: Predictor

    @property
    def drop_tags(self) -> Sequence[str]: ...


def prepare(
    speech: Sequence[Sentence],
    treebank: Iterable[Sentence],
    layers: Sequence[str],
    earlier: EarlierModel | None,
    turns: Sequence[Sentence] = (),
) -> Material:
    """Returns the sentences to train on, and the columns that the asked `layers` add."""
    if earlier:
        speech = list(without_tags(speech, _left_out_by(earlier, speech)))
        known = {PARSE if name == HEAD else name for name in earlier.predictor.layers}
        layers = [name for name in layers if name not in known]
    speech, written = with_true_layers(speech), with_true_layers(treebank)
    columns = chosen_layers(layers, speech, [*written, *turns]) if speech else []
    start = Trained(earlier.run, earlier.lexicon) if earlier else None
    return Material(speech, treebank=written, start_from=start, layers=columns, turns=turns)


def _left_out_by(earlier: EarlierModel, speech: Sequence[Sentence]) -> Sequence[str]:
    """The words that an earlier model left out stay out, so that it need not learn them anew."""
    has_other_tagset = earlier.predictor.layer_with(tag_set(speech)) == "upos"
    return [PUNCT] if has_other_tagset and earlier.drop_tags else earlier.drop_tags
