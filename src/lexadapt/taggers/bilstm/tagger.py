"""Tagging with a trained BiLSTM."""

import torch

from lexadapt.core.archive import State
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.network import Network, by_length, load_weights, make_grid
from lexadapt.vectors.lexicon import Lexicon

_WORDS_PER_BATCH = 1000


class BilstmTagger:
    def __init__(self, learned: State, lexicon: Lexicon) -> None:
        frozen = inputs.Frozen(lexicon, learned.values["without"])
        with torch.random.fork_rng(devices=[]):  # loading must not disturb a caller's seed
            self._network = Network(frozen, **learned.values).eval()
        load_weights(self._network, learned)
        self._tags = learned.values["tags"]

    @torch.inference_mode()
    def guess(self, tokens: Tokens, with_confidence: bool) -> Guesses:
        embedded = self._network.embed(self._network.types(tokens.forms))
        flags = torch.from_numpy(inputs.flags(tokens))
        starts = tokens.lengths.cumsum() - tokens.lengths
        scores = torch.empty(len(tokens.ids), self._tags)
        for group in by_length(tokens.lengths, tokens.lengths, _WORDS_PER_BATCH):
            grid = make_grid(tokens, starts, group)
            vectors = torch.nn.functional.embedding(grid.types, embedded)
            scores[grid.tokens[grid.tokens >= 0]] = self._network(vectors, flags[grid.tokens], grid)
        return Guesses.from_scores(scores.numpy(), with_confidence)
