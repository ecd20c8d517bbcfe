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

_PIECES_PER_BATCH = 512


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
        said = list(map(tuple, tokens.sentences()))
        distinct = list(dict.fromkeys(said))  # speech repeats its short turns
        pieces = self._encoder.lengths(distinct)
        order = np.argsort(pieces, kind="stable")
        edges = np.flatnonzero(np.diff(pieces[order].cumsum() // _PIECES_PER_BATCH)) + 1
        scores: dict[tuple[str, ...], np.ndarray] = {}
        for numbers in np.split(order, edges):
            batch = [distinct[number] for number in numbers]
            own = self._encoder(batch).cpu().numpy() @ self._weight.T + self._bias
            ends = np.cumsum(list(map(len, batch)))
            scores.update(zip(batch, np.split(own, ends[:-1]), strict=True))
        return Guesses.from_scores(np.concatenate([scores[words] for words in said]), with_odds)
