"""A Hugging Face encoder that gives a vector for each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lexadapt.neural.hugging_face import load_encoder

_MOST_PIECES, _SPECIAL_PIECES = 512, 4

Pieces = list[int]


class WordTransformer(nn.Module):
    def __init__(self, name: str, bfloat16: bool, only_safetensors: bool = False) -> None:
        super().__init__()
        self._bfloat16 = bfloat16
        self.model, self.tokenizer = load_encoder(name, use_safetensors=only_safetensors or None)
        positions = getattr(self.model.config, "max_position_embeddings", _MOST_PIECES)
        self._room = min(positions, _MOST_PIECES) - _SPECIAL_PIECES
        self.width: int = self.model.config.hidden_size
        # Words are cut one at a time, as a slow tokenizer cannot say which word a piece is of.
        self._pieces = lru_cache(maxsize=1 << 16)(self._pieces_of)
        bare, framed = self._pieces("a"), self._encode("a", add_special_tokens=True)
        start = framed.index(bare[0])
        self._opening, self._closing = framed[:start], framed[start + len(bare) :]

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def forward(self, sentences: Sequence[Sequence[str]]) -> torch.Tensor:
        """Returns the state of each word's first piece, sentence after sentence."""
        stretches = [stretch for sentence in sentences for stretch in self._stretches(sentence)]
        rows = [
            torch.tensor([*self._opening, *chain(*words), *self._closing]) for words in stretches
        ]
        padding = self.tokenizer.pad_token_id or 0  # GPT-2 has none; the mask hides it anyway
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        mask = nn.utils.rnn.pad_sequence(list(map(torch.ones_like, rows)), batch_first=True)
        device = self.model.device
        with torch.autocast(device.type, torch.bfloat16, enabled=self._bfloat16):
            output = self.model(input_ids=ids.to(device), attention_mask=mask.to(device))
        states = output.last_hidden_state.float()
        firsts = [
            accumulate(map(len, words[:-1]), initial=len(self._opening)) for words in stretches
        ]
        return torch.cat([states[row, list(places)] for row, places in enumerate(firsts)])

    def lengths(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """Returns the sentences' lengths in pieces. Batching by pieces saves padding."""
        frame = len(self._opening) + len(self._closing)
        return np.array([frame + sum(len(self._pieces(w)) for w in words) for words in sentences])

    def _encode(self, word: str, add_special_tokens: bool) -> Pieces:
        options = {"is_split_into_words": True, "add_special_tokens": add_special_tokens}
        return self.tokenizer([word], **options)["input_ids"]

    def _pieces_of(self, word: str) -> Pieces:
        """Every word gets a piece, and none more than fit."""
        pieces = self._encode(word, add_special_tokens=False)
        return pieces if 0 < len(pieces) <= self._room else [self.tokenizer.unk_token_id or 0]

    def _stretches(self, sentence: Sequence[str]) -> Iterator[list[Pieces]]:
        """Yields the pieces of each word, with the sentence cut where the encoder is full."""
        stretch: list[Pieces] = []
        used = 0
        for pieces in map(self._pieces, sentence):
            if used + len(pieces) > self._room:
                yield stretch
                stretch, used = [], 0
            stretch.append(pieces)
            used += len(pieces)
        yield stretch
