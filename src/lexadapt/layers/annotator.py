"""A predictor that also has the scores of further layers. `annotation` decodes them."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Protocol, cast

import numpy as np

from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.tags import hardly_meet
from lexadapt.io.archive import State
from lexadapt.layers.kinds import stored_layer
from lexadapt.layers.layer import Layer, TurnLayer
from lexadapt.layers.tags import TagsetLayer
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.long_sentences import Windows
from lexadapt.taggers.predictor import ONE_BLAS_THREAD, WORDS_PER_PASS, Pass, Predictor, passes
from lexadapt.taggers.system import System
from lexadapt.vectors.lexicon import Lexicon

_WORDS_PER_LAYERED_PASS = 12_000  # a word then has a score for each of many labels


class LayerTagger(Protocol):
    """What the tagger of a system that takes `layers` offers too."""

    label_counts: dict[str, int]

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses: ...


class TurnTagger(Protocol):
    """What a tagger with layers of turns offers too."""

    def score_turns(self, tokens: Tokens) -> dict[str, np.ndarray]:
        """Returns scores of tokens × labels for each such layer."""


def layers_of(run: State) -> dict[str, Layer]:
    return {layer.name: layer for layer in map(stored_layer, run.values["layers"])}


class Annotator(Predictor):
    def __init__(
        self, run: State, lexicon: Lexicon, system: System, accelerator: str = "cpu"
    ) -> None:
        super().__init__(run, lexicon, system, accelerator)
        self.layers, self.written_words = layers_of(run), lexicon.space.index
        self.language: str | None = run.values["language"]
        of_turns = (layer for layer in self.layers.values() if isinstance(layer, TurnLayer))
        # Starts are decided last, as no sentence starts within a repair.
        self.turn_layers = sorted(of_turns, key=lambda layer: layer.name == SENTENCES)
        self.word_layers = [name for name, layer in self.layers.items() if not layer.is_of_turns]
        counts = {name: len(layer.labels) for name, layer in self.layers.items()}
        if not system.plugin and counts != getattr(self._tagger, "label_counts", {}):
            raise ValueError("the layers do not fit the weights")

    def guess_layers(
        self, sentences: Sequence[Sequence[str]], with_odds: bool, names: Sequence[str]
    ) -> Iterator[Pass]:
        if not names:
            return self.guess(sentences, with_odds)
        guess = partial(cast(LayerTagger, self._tagger).guess_layers, names=names)
        groups = passes(sentences, _WORDS_PER_LAYERED_PASS)
        return (self._pass(group, with_odds, guess) for group in groups)

    def score_turns(self, turns: Sequence[Sequence[str]]) -> list[dict[str, np.ndarray]]:
        """Returns each turn's scores of words × labels, by layer. Capitals play no part."""
        windows = Windows([[word.lower() for word in turn] for turn in turns])
        pieces: dict[str, list[np.ndarray]] = {layer.name: [] for layer in self.turn_layers}
        for group in passes(windows.pieces, WORDS_PER_PASS):
            tokens, spoken = self._tokens(group)
            with ONE_BLAS_THREAD:
                tagger = cast(TurnTagger, self._tagger)
                scores = (
                    tagger.score_turns(tokens.only(spoken)._replace(marks={}))
                    if spoken.any()
                    else {}
                )
            for name, found in pieces.items():
                whole = np.zeros((len(spoken), len(self.layers[name].labels)), np.float32)
                whole[spoken] = scores.get(name, 0)
                found += np.split(whole, tokens.lengths.cumsum()[:-1])
        by_layer = {name: windows.rejoin_arrays(found) for name, found in pieces.items()}
        return [{name: by_layer[name][n] for name in by_layer} for n in range(len(turns))]

    def layer_with(self, tags: Collection[str]) -> str | None:
        """Returns `upos` or `xpos`, if these are the labels of that layer and not our tags."""
        others = [layer for layer in self.layers.values() if isinstance(layer, TagsetLayer)]
        fitting = [layer.name for layer in others if not hardly_meet(tags, layer.labels)]
        return fitting[0] if fitting and hardly_meet(tags, self.tags) else None
