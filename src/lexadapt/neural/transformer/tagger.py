"""Tagging with a fine-tuned encoder."""

import json
import threading
from pathlib import Path

import numpy as np
import torch

from lexadapt.io.archive import State
from lexadapt.neural.transformer.model import WordTransformer
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.folders import unpack
from lexadapt.taggers.system import System
from lexadapt.training.devices import torch_device
from lexadapt.vectors.lexicon import Lexicon

_PIECES_PER_BATCH = 512


class TransformerTagger:
    def __init__(self, learned: State, lexicon: Lexicon, system: System, accelerator: str) -> None:
        self._folder = unpack(learned.parts["folder"])  # the weights may be mapped from it
        bfloat16 = bool(learned.values["bfloat16"])
        _check_stored(Path(self._folder.name))
        encoder = WordTransformer(self._folder.name, bfloat16, only_safetensors=True)
        self._encoder = encoder.to(torch_device(accelerator)).eval()
        self._lock = threading.Lock()  # a fast tokenizer cannot be shared
        for layer in self._encoder.modules():
            if bfloat16 and isinstance(layer, torch.nn.Linear):
                layer.bfloat16()  # once, and not for every batch
        self._weight = learned.array("weight", None, self._encoder.width)
        self.tag_count = len(self._weight)
        self._bias = learned.array("bias", self.tag_count)

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        with self._lock, torch.inference_mode():
            return Guesses.from_scores(self._scores(tokens), with_odds)

    def _scores(self, tokens: Tokens) -> np.ndarray:
        said = list(map(tuple, tokens.sentences()))
        distinct = list(dict.fromkeys(said))  # speech repeats its short turns
        pieces = self._encoder.lengths(distinct)
        order = np.argsort(pieces, kind="stable")
        edges = np.flatnonzero(np.diff(pieces[order].cumsum() // _PIECES_PER_BATCH)) + 1
        scores: dict[tuple[str, ...], np.ndarray] = {}
        for numbers in np.split(order, edges):
            batch = [distinct[number] for number in numbers]
            of_batch = self._encoder(batch).cpu().numpy() @ self._weight.T + self._bias
            ends = np.cumsum(list(map(len, batch)))
            scores.update(zip(batch, np.split(of_batch, ends[:-1]), strict=True))
        return np.concatenate([scores[words] for words in said])


def _check_stored(folder: Path) -> None:
    """An index of shards, or the config, could name a pickle even among safetensors."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    if not (folder / "model.safetensors").is_file() or "transformers_weights" in config:
        raise ValueError("its encoder is not in safetensors; a pickle is never opened")
    if (folder / "adapter_config.json").exists():
        raise ValueError("its encoder names an adapter")
