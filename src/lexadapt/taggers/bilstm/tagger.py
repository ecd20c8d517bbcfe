"""Tagging with a trained BiLSTM, in NumPy alone."""

from collections.abc import Sequence

import numpy as np

from lexadapt.core.archive import State
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.bilstm.folding import frozen_inputs
from lexadapt.taggers.bilstm.layer_tagger import Layers
from lexadapt.taggers.bilstm.likeness import likeness
from lexadapt.taggers.bilstm.reading import Reader, WordMap, states_width
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space


class BilstmTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        width = learned.values["width"]
        self._frozen, self._space = frozen_inputs(learned, lexicon), lexicon.space
        head = learned.array("head.1.weight", width, width + states_width(learned))
        from_word, self._from_states = np.split(head.T, [width])
        maps = [WordMap(from_word, learned.array("head.1.bias", width))]
        self._output = learned.array("head.4.weight", None, width).T
        self.tag_count = self._output.shape[1]
        self._output_bias = learned.array("head.4.bias", self.tag_count)
        self._layers, self.label_counts = None, dict[str, int]()
        if "layers" in learned.parts:
            self._layers = Layers(learned.parts["layers"], width, states_width(learned))
            self.label_counts |= self._layers.label_counts
            maps.append(self._layers.word_map)
        self._reader = Reader(learned, self._frozen, maps)
        if turns := learned.parts.get("turns"):
            self._turn_layers = Layers(turns.parts["layers"], width, states_width(turns))
            self._turn_reader = Reader(turns, self._frozen, [self._turn_layers.word_map])
            self._bonuses = {
                name: turns.parts["layers"].array(f"bonus.{name}", count)
                for name, count in self._turn_layers.label_counts.items()
            }
            self.label_counts |= self._turn_layers.label_counts

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        return self.guess_layers(tokens, with_odds, ())

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses:
        scores = np.empty((len(tokens.ids), self.tag_count), np.float32)
        layers = self._layers.blank(len(tokens.ids), names) if self._layers else {}
        for places, lengths, mapped, states in self._reader.read(tokens):
            hidden = mapped[0] + states @ self._from_states
            scores[places] = np.maximum(hidden, 0, out=hidden) @ self._output
            if self._layers and names:
                guessed = self._layers.guess(mapped[1], states, lengths, names)
                for name in names:
                    layers[name][places] = guessed[name]
        return Guesses.from_scores(scores + self._output_bias, with_odds)._replace(layers=layers)

    def score_turns(self, tokens: Tokens) -> dict[str, np.ndarray]:
        names, alike = list(self._bonuses), likeness(tokens, self._frozen)
        scores = self._turn_layers.blank(len(tokens.ids), names)
        for places, lengths, [mapped], states in self._turn_reader.read(tokens):
            inputs = np.hstack([states, alike[places]])
            for name, found in self._turn_layers.guess(mapped, inputs, lengths, names).items():
                scores[name][places] = found + self._bonuses[name]
        return scores

    def spaces(self, words: list[str]) -> list[Space]:
        """The word2vec vectors or, once they are folded, what untagged text gives each word."""
        return [self._space if self._space.dimensions else Space(words, self._frozen(words))]
