"""Tagging with a trained BiLSTM, in NumPy alone."""

from collections.abc import Sequence

import numpy as np

from lexadapt.corpus.layer_names import TAG
from lexadapt.io.archive import State
from lexadapt.neural.bilstm.context_numpy import AFFIX_TABLE, Context, affix_table
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.encoders import folding
from lexadapt.neural.encoders.base import Encoder
from lexadapt.neural.encoders.kinds import projected
from lexadapt.neural.heads.decoder_numpy import Decoder
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space


class _Network:
    def __init__(self, learned: State, encoder: Encoder) -> None:
        shape = Shape(**learned.values)
        self._decoders = [
            Decoder(learned.parts[name], shape.width, shape.output_width)
            for name in (TAG, "layers")
            if name in learned.parts
        ]
        self._context = Context(learned, encoder, [x.word_map for x in self._decoders])
        self.label_counts = {n: c for x in self._decoders for n, c in x.label_counts.items()}

    def scores(self, tokens: Tokens, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Returns tokens × labels for each of these layers, or the heads themselves."""
        asked = [[name for name in names if name in x.label_counts] for x in self._decoders]
        scores: dict[str, np.ndarray] = {}
        for decoder, of_decoder in zip(self._decoders, asked, strict=True):
            scores |= decoder.blank(len(tokens.ids), of_decoder)
        for places, lengths, mapped, states in self._context.read(tokens):
            for decoder, from_word, of_decoder in zip(self._decoders, mapped, asked, strict=True):
                guessed = (
                    decoder.guess(from_word, states, lengths, of_decoder) if of_decoder else {}
                )
                for name in of_decoder:
                    scores[name][places] = guessed[name]
        return scores


class BilstmTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        self._encoder, self._space = projected(learned, lexicon), lexicon.space
        self._words = _Network(learned, self._encoder)
        self.label_counts = dict(self._words.label_counts)
        self.tag_count = self.label_counts.pop(TAG)
        if turns := learned.parts.get("turns"):
            self._turns = _Network(turns, self._encoder)
            self._bonuses = {
                name: turns.parts["layers"].array(f"bonus.{name}", count)
                for name, count in self._turns.label_counts.items()
            }
            self.label_counts |= self._turns.label_counts

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        return self.guess_layers(tokens, with_odds, ())

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses:
        scores = self._words.scores(tokens, [TAG, *names])
        return Guesses.from_scores(scores.pop(TAG), with_odds)._replace(layers=scores)

    def score_turns(self, tokens: Tokens) -> dict[str, np.ndarray]:
        scores = self._turns.scores(tokens, list(self._bonuses))
        return {name: scores[name] + bonus for name, bonus in self._bonuses.items()}

    def spaces(self, words: list[str]) -> list[Space]:
        """The word2vec vectors or, once they are folded, what untagged text gives each word."""
        if self._space.dimensions:
            return [self._space]
        return [Space(words, self._encoder.of_words(words))] if self._encoder.of_words else []


def fold(learned: State, lexicon: Lexicon) -> State:
    """Returns the same tagger as a model stores it: smaller, and with no need of the lexicon."""
    folded = folding.fold(learned, lexicon)
    folded.arrays[AFFIX_TABLE] = affix_table(learned)
    return folded
