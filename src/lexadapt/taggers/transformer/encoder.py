"""A Hugging Face encoder that gives a vector for each word."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from lexadapt.core.errors import LexadaptError

_MOST_PIECES, _SPECIAL_PIECES = 512, 4


class Encoder(nn.Module):
    def __init__(self, name: str, bfloat16: bool) -> None:
        super().__init__()
        self._bfloat16 = bfloat16
        try:
            import transformers
        except ImportError as error:
            raise LexadaptError(
                'a teacher needs the extra `teacher`: pip install ".[teacher]"'
            ) from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            options: dict[str, Any] = {"trust_remote_code": False}
            self.model: Any = transformers.AutoModel.from_pretrained(name, **options).float()
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                name, add_prefix_space=True, **options
            )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise LexadaptError(f"the encoder {name} cannot be loaded ({cause})") from error
        positions = getattr(self.model.config, "max_position_embeddings", _MOST_PIECES)
        self._room = min(positions, _MOST_PIECES) - _SPECIAL_PIECES
        self.width: int = self.model.config.hidden_size

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def forward(self, sentences: Sequence[Sequence[str]]) -> torch.Tensor:
        """The state of each word's first piece, sentence after sentence."""
        stretches = [stretch for sentence in sentences for stretch in self._stretches(sentence)]
        batch = self.tokenizer(
            stretches, is_split_into_words=True, padding=True, return_tensors="pt"
        )
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self._bfloat16):
            states = self.model(**batch.to(self.model.device)).last_hidden_state.float()
        firsts = []
        for row, stretch in enumerate(stretches):
            pieces = batch.word_ids(row)
            firsts.append(states[row, [pieces.index(word) for word in range(len(stretch))]])
        return torch.cat(firsts)

    def lengths(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """In pieces. Batching by these, and not by words, saves a quarter of the work: padding."""
        cut = self.tokenizer(list(map(list, sentences)), is_split_into_words=True)
        return np.array(list(map(len, cut["input_ids"])))

    def _stretches(self, sentence: Sequence[str]) -> Iterator[list[str]]:
        """The sentence, cut where it would overflow the encoder. Every word gets a piece."""
        alone = self.tokenizer(
            [[word] for word in sentence], is_split_into_words=True, add_special_tokens=False
        )
        stretch: list[str] = []
        used = 0
        for word, pieces in zip(sentence, map(len, alone["input_ids"]), strict=True):
            if not 0 < pieces <= self._room:
                word, pieces = self.tokenizer.unk_token, 1
            if used + pieces > self._room:
                yield stretch
                stretch, used = [], 0
            stretch.append(word)
            used += pieces
        yield stretch
