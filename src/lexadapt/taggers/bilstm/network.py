"""The encoder, which written text pretrains, and the tagging network around it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from lexadapt.core.archive import State
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.bilstm.folding import AFFIX_TABLE, OUTPUT, PROJECTION, Folded, Unfolded
from lexadapt.taggers.bilstm.inputs import AFFIX_SCALE, FLAG_SCALE, AffixRows, Frozen
from lexadapt.vectors.stream import BOUNDARY


def weights_of(module: nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.numpy() for name, tensor in module.state_dict().items()}


def load_weights(module: nn.Module, state: State) -> None:
    module.load_state_dict({name: torch.tensor(array) for name, array in state.arrays.items()})


class Dropout(nn.Module):
    """torch's dropout draws its masks so slowly that they take a seventh of a step."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if not (self.training and self._share):
            return inputs
        # Each random number of 64 bits serves as four of 16.
        random = inputs.new_empty(inputs.numel() // 4 + 1, dtype=torch.int64).random_(
            -(2**63), None
        )
        chances = random.view(torch.int16)[: inputs.numel()].view(inputs.shape)
        is_kept = chances >= int(2**16 * self._share) - 2**15
        return inputs * is_kept.to(inputs.dtype).div_(1 - self._share)


class Encoder(nn.Module):
    """Two one-way LSTMs rather than one bidirectional, as each is also a language model."""

    def __init__(self, frozen: int, width: int, hidden: int) -> None:
        super().__init__()
        self.projection = nn.Linear(frozen, width)
        self.rightward = nn.LSTM(width, hidden)
        self.leftward = nn.LSTM(width, hidden)


class Types(NamedTuple):
    """The inputs of each distinct form, and of the sentence boundary, which comes last."""

    frozen: torch.Tensor  # forms × the width of the frozen inputs
    affixes: torch.Tensor  # forms × affixes, as rows of their table


class Grid(NamedTuple):
    """A batch, as positions × sentences. A sentence lies between boundaries, then is padded."""

    types: torch.Tensor
    tokens: torch.Tensor  # the number of the token at each place, or -1
    lengths: torch.Tensor  # with the two boundaries

    def places(self) -> torch.Tensor:
        """Returns where the words are, once the grid is flattened."""
        return (self.tokens >= 0).flatten().nonzero()[:, 0]

    def mirror(self) -> torch.Tensor:
        """Returns the places that reverse each sentence, so that padding never comes first."""
        positions, sentences = self.tokens.shape
        step = torch.arange(positions, device=self.tokens.device)[:, None]
        mirror = torch.where(step < self.lengths, self.lengths - 1 - step, step) * sentences
        return (mirror + torch.arange(sentences, device=self.tokens.device)).flatten()


def make_grid(tokens: Tokens, starts: np.ndarray, sentences: np.ndarray) -> Grid:
    lengths = tokens.lengths[sentences]
    positions = np.arange(-1, lengths.max() + 1)[:, None]
    numbers = np.where((positions >= 0) & (positions < lengths), starts[sentences] + positions, -1)
    types = np.where(numbers >= 0, tokens.ids[numbers], len(tokens.forms))
    return Grid(*map(torch.from_numpy, (types, numbers, lengths + 2)))


def by_length(lengths: np.ndarray, keys: np.ndarray, words: int) -> list[np.ndarray]:
    """Returns the sentence numbers in the order of `keys`, in groups of about `words` words."""
    order = np.argsort(keys, kind="stable")
    group = (lengths[order].cumsum() - 1) // words
    return np.split(order, np.flatnonzero(np.diff(group)) + 1)


class WordReader(nn.Module):
    """From words to their states in context. `reading.Reader` is its twin in NumPy."""

    def __init__(
        self,
        frozen: Frozen | Folded | Unfolded,
        affixes: Sequence[str],
        width: int,
        hidden: int,
        without: Collection[str],
        dropout: float = 0,
    ) -> None:
        super().__init__()
        self._frozen, self._without = frozen, without
        self._affix_rows = AffixRows(affixes, without)
        self.encoder = Encoder(frozen.width, width, hidden)
        self.affix_table = nn.EmbeddingBag(self._affix_rows.size, width, mode="sum", padding_idx=0)
        self.flags = nn.Linear(3, width, bias=False)
        for table in (self.affix_table, self.flags):
            nn.init.zeros_(table.weight)  # so that the encoder starts on what it was trained on
        self.dropout = Dropout(dropout)
        self.encoded_width = width + (0 if "lstm" in without else 4 * hidden)

    def types(self, forms: Sequence[str]) -> Types:
        words = [*map(normalise, forms), BOUNDARY]
        return Types(*map(torch.from_numpy, (self._frozen(words), self._affix_rows(words))))

    def embed(self, types: Types) -> torch.Tensor:
        """Returns forms × width."""
        return self.encoder.projection(types.frozen) + AFFIX_SCALE * self.affix_table(types.affixes)

    def encode(self, embedded: torch.Tensor, flags: torch.Tensor, grid: Grid) -> torch.Tensor:
        """Takes positions × sentences × width, and returns words × `encoded_width`.

        The words are in the order of `grid.tokens[grid.tokens >= 0]`.
        """
        is_token = grid.tokens >= 0
        inputs = (embedded + self.flags(FLAG_SCALE * is_token[..., None] * flags)).flatten(0, 1)
        places, sentences = grid.places(), len(grid.lengths)
        at_words = inputs.index_select(0, places)
        if "lstm" in self._without:
            return at_words
        mirror, noisy = grid.mirror(), self.dropout(inputs)
        right = self.encoder.rightward(noisy.view_as(embedded))[0].flatten(0, 1)
        left = self.encoder.leftward(noisy.index_select(0, mirror).view_as(embedded))[0]
        # The state at a word, and the one before it, which pretraining taught to expect the word.
        states = [
            direction.index_select(0, at - back)
            for direction, at in ((right, places), (left.flatten(0, 1), mirror[places]))
            for back in (0, sentences)
        ]
        return torch.cat([at_words, *states], dim=1)

    def resume(self, earlier: State) -> None:
        """Takes the encoder of a folded network. New affixes start at zero."""
        arrays = weights_of(self)
        for name in arrays.keys() & earlier.arrays.keys() - {AFFIX_TABLE, *OUTPUT}:
            arrays[name] = earlier.arrays[name]
        old_affixes = AffixRows(earlier.values["affixes"], ()).index
        _copy_rows(
            earlier.arrays[AFFIX_TABLE], old_affixes, arrays[AFFIX_TABLE], self._affix_rows.index
        )
        arrays[PROJECTION] = np.eye(len(arrays[PROJECTION]), dtype=np.float32)
        load_weights(self, State(arrays=arrays))
        self.encoder.projection.weight.requires_grad_(False)


class Network(WordReader):
    """The reader, with a head that scores the tags."""

    def __init__(self, frozen: Frozen | Folded, tags: int, **layout: Any) -> None:
        super().__init__(frozen, **layout)
        width = self.flags.out_features
        self.head = nn.Sequential(
            self.dropout,
            nn.Linear(self.encoded_width, width),
            nn.ReLU(),
            self.dropout,
            nn.Linear(width, tags),
        )

    def hidden(self, encoded: torch.Tensor) -> torch.Tensor:
        """Returns what the head's last layer reads: words × width."""
        for layer in list(self.head)[:-1]:
            encoded = layer(encoded)
        return encoded

    def resume_tags(self, run: State, tags: Sequence[str]) -> None:
        """Takes an earlier run's weights for each tag that it has too."""
        old, new = ({tag: row for row, tag in enumerate(x)} for x in (run.values["tags"], tags))
        for name in OUTPUT:
            _copy_rows(run.parts["learned"].arrays[name], old, weights_of(self)[name], new)


def _copy_rows(
    source: np.ndarray, source_rows: dict[str, int], target: np.ndarray, target_rows: dict[str, int]
) -> None:
    shared = [key for key in source_rows if key in target_rows]
    target[[target_rows[key] for key in shared]] = source[[source_rows[key] for key in shared]]
