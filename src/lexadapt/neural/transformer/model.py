"""A Hugging Face encoder that gives a vector for each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from lexadapt.core.errors import LexadaptError

_MOST_PIECES, _SPECIAL_PIECES = 512, 4

Pieces = list[int]


class WordTransformer(nn.Module):
    def __init__(self, name: str, bfloat16: bool, only_safetensors: bool = False) -> None:
        super().__init__()
        self._bfloat16 = bfloat16
        self.model, self.tokenizer = _load(name, only_safetensors)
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


def _load(name: str, only_safetensors: bool) -> tuple[Any, Any]:
    """Returns the model and its tokenizer. Transformers makes up what a folder lacks of either."""
    try:
        import transformers
    except ImportError as error:
        advice = 'a teacher needs the extra `teacher`: pip install ".[teacher]"'
        raise LexadaptError(advice) from error
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model, loaded = transformers.AutoModel.from_pretrained(
            name,
            trust_remote_code=False,
            use_safetensors=only_safetensors or None,
            output_loading_info=True,
        )
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
            name, add_prefix_space=True, trust_remote_code=False
        )
    except (OSError, ValueError, TypeError, RuntimeError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise LexadaptError(f"the encoder {name} cannot be loaded ({cause})") from error
    # We do not use the pooler, which many checkpoints lack.
    if missing := sorted(key for key in loaded["missing_keys"] if "pooler" not in key):
        raise LexadaptError(
            f"the encoder {name} cannot be loaded: its file lacks {len(missing)} of its weights, "
            f"such as {missing[0]}, which would be random"
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise LexadaptError(
            f"the encoder {name} cannot be loaded: it has no tokenizer, so every word would be "
            "unknown. Save the tokenizer in the same folder"
        )
    return model.float(), tokenizer
