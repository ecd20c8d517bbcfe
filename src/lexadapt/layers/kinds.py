"""Which kind of layer a name stands for."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexadapt.corpus.bio import are_bio
from lexadapt.corpus.layer_names import DEPREL, DISFLUENCY, FEATS, HEAD, LEMMA, SENTENCES
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.disfluency import DisfluencyLayer
from lexadapt.layers.features import FeatureLayer
from lexadapt.layers.layer import Layer
from lexadapt.layers.lemmas import LemmaLayer
from lexadapt.layers.spans import SpanLayer
from lexadapt.layers.starts import StartLayer
from lexadapt.layers.tags import TAGSETS, LabelLayer, TagsetLayer
from lexadapt.layers.trees import HeadLayer, RelationLayer

BY_NAME: dict[str, Any] = {
    **dict.fromkeys(TAGSETS, TagsetLayer),
    LEMMA: LemmaLayer,
    FEATS: FeatureLayer,
    HEAD: HeadLayer,
    DEPREL: RelationLayer,
    DISFLUENCY: DisfluencyLayer,
    SENTENCES: StartLayer,
}
_BY_KIND = {
    kind.model_fields["kind"].default: kind for kind in (*BY_NAME.values(), LabelLayer, SpanLayer)
}


def new_layer(name: str, corpus: Iterable[Sentence]) -> Layer:
    """Returns a layer that has learned nothing. The corpus tells spans from other labels."""
    if name in BY_NAME and name not in TAGSETS:
        return BY_NAME[name](name=name)
    labels = {label for sentence in corpus for label in sentence.layers.get(name, ()) if label}
    return (SpanLayer if are_bio(labels) else BY_NAME.get(name, LabelLayer))(name=name)


def stored_layer(values: Mapping[str, Any]) -> Layer:
    return _BY_KIND[values["kind"]].model_validate(values)
