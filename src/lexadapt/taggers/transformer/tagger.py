"""Tagging with a fine-tuned encoder."""

import numpy as np
import torch

from lexadapt.core.archive import State
from lexadapt.core.devices import torch_device
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.folders import unpack
from lexadapt.taggers.system import System
from lexadapt.taggers.transformer.encoder import Encoder
from lexadapt.vectors.lexicon import Lexicon

_SENTENCES_PER_BATCH = 32


class TransformerTagger:
    def __init__(self, learned: State, lexicon: Lexicon, system: System, accelerator: str) -> None:
        self._folder = unpack(learned.parts["folder"])  # the weights may be mapped from it
        bfloat16 = bool(learned.values["bfloat16"])
        self._encoder = Encoder(self._folder.name, bfloat16).to(torch_device(accelerator)).eval()
        for layer in self._encoder.modules():
            if bfloat16 and isinstance(layer, torch.nn.Linear):
                layer.bfloat16()  # once, and not for every batch
        self._weight = learned.array("weight", None, self._encoder.width)
        self.tag_count = len(self._weight)
        self._bias = learned.array("bias", self.tag_count)

    @torch.inference_mode()
    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        sentences, places = tokens.sentences(), tokens.split(np.arange(len(tokens.ids)))
        order = np.argsort(tokens.lengths, kind="stable").tolist()
        scores = np.empty((len(tokens.ids), self.tag_count), np.float32)
        for start in range(0, len(order), _SENTENCES_PER_BATCH):
            batch = order[start : start + _SENTENCES_PER_BATCH]
            states = self._encoder([sentences[number] for number in batch]).cpu().numpy()
            scores[[i for number in batch for i in places[number]]] = states @ self._weight.T
        return Guesses.from_scores(scores + self._bias, with_odds)
