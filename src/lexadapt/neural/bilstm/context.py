"""From an encoder's rows to each word's states in its sentence. `context_numpy` is its twin."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexadapt.io.archive import State
from lexadapt.neural.batches import Batch
from lexadapt.neural.bilstm import likeness, spelling
from lexadapt.neural.bilstm.context_numpy import AFFIX_TABLE
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.encoders.base import Encoder
from lexadapt.neural.encoders.folding import PROJECTION
from lexadapt.neural.modules import Dropout, keep, resume, weights_of
from lexadapt.taggers.base import Tokens


class Lstms(nn.Module):
    """Two one-way LSTMs rather than one bidirectional, as each is also a language model."""

    def __init__(self, encoder_width: int, width: int, hidden: int) -> None:
        super().__init__()
        self.projection = nn.Linear(encoder_width, width)
        self.rightward = nn.LSTM(width, hidden)
        self.leftward = nn.LSTM(width, hidden)


class Inputs(NamedTuple):
    vectors: torch.Tensor  # positions × sentences × width
    flags: torch.Tensor  # positions × sentences × 3


class Context(nn.Module):
    table: torch.Tensor  # as in `Encoded`
    rows: torch.Tensor  # each token's, and then the boundary's, which the token -1 thus gets
    affixes: torch.Tensor  # for each row of the table, its rows in `affix_table`
    token_flags: torch.Tensor  # tokens × 3
    alike: torch.Tensor | None  # tokens × likeness.WIDTH

    def __init__(self, encoder: Encoder, tokens: Tokens, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.shape, self.dropout = shape, Dropout(dropout)
        self._affix_rows = spelling.AffixRows(shape.affixes, shape.without)
        self.lstms = Lstms(encoder.width, shape.width, shape.hidden)
        self.affix_table = nn.EmbeddingBag(
            self._affix_rows.size, shape.width, mode="sum", padding_idx=0
        )
        self.flags = nn.Linear(3, shape.width, bias=False)
        for table in (self.affix_table, self.flags):
            nn.init.zeros_(table.weight)  # so that the LSTMs start on what they were trained on
        encoded = encoder(tokens)
        keep(
            self,
            table=encoded.table,
            rows=np.append(encoded.rows, len(encoded.table) - 1),
            affixes=self._affix_rows(encoded.words),
            token_flags=spelling.flags(tokens),
            alike=likeness.likeness(tokens, encoded) if shape.compares_words else None,
        )

    def embed(self, batch: Batch) -> Inputs:
        rows, places = self.rows[batch.tokens].unique(return_inverse=True)  # each is embedded once
        vectors = self.lstms.projection(self.table[rows].float())
        vectors = vectors + spelling.AFFIX_SCALE * self.affix_table(self.affixes[rows])
        return Inputs(functional.embedding(places, vectors), self.token_flags[batch.tokens])

    def forward(self, embedded: Inputs, batch: Batch) -> torch.Tensor:
        """Returns words × `shape.output_width`: each word's input, and then its states."""
        flags = self.flags(spelling.FLAG_SCALE * (batch.tokens >= 0)[..., None] * embedded.flags)
        inputs = (embedded.vectors + flags).flatten(0, 1)
        outputs = [inputs.index_select(0, batch.places())]
        if "lstm" not in self.shape.without:
            outputs += self._states(self.dropout(inputs), batch)
        if self.alike is not None:
            outputs.append(self.alike[batch.words()])
        return torch.cat(outputs, dim=1)

    def _states(self, inputs: torch.Tensor, batch: Batch) -> list[torch.Tensor]:
        """The state at a word, and the one before it, which pretraining taught to expect it."""
        places, mirror, grid = batch.places(), batch.mirror(), (*batch.tokens.shape, -1)
        right = self.lstms.rightward(inputs.view(grid))[0].flatten(0, 1)
        left = self.lstms.leftward(inputs.index_select(0, mirror).view(grid))[0].flatten(0, 1)
        return [
            direction.index_select(0, at - back)
            for direction, at in ((right, places), (left, mirror[places]))
            for back in (0, len(batch.lengths))
        ]

    def resume(self, earlier: State) -> None:
        """Takes a trained network's weights. Its encoder has its projection; new affixes are 0."""
        old = spelling.AffixRows(earlier.values["affixes"], ()).index
        rows = [0, *(old.get(affix, 0) for affix in self._affix_rows.index)]
        identity = np.eye(self.shape.width, dtype=np.float32)
        changes = {AFFIX_TABLE: earlier.arrays[AFFIX_TABLE][rows], PROJECTION: identity}
        resume(weights_of(self), earlier.arrays | changes)
        self.lstms.projection.weight.requires_grad_(False)

    def state(self) -> State:
        arrays = {name: array.copy() for name, array in weights_of(self).items()}
        if not self.lstms.projection.weight.requires_grad:
            del arrays[PROJECTION]
        return State(self.shape.model_dump(), arrays)
