"""Some layers' heads, on a hidden layer that they share. `decoder_numpy` is its twin.

states ─► hidden layer ─┬─► labels: the tag, a lemma, features
                        └─► BiLSTM ─┬─► arcs ─► labels: each arc's relation
                                    └─► labels: repairs and sentence starts
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import torch
from torch import nn

from lexadapt.corpus.layer_names import MISSING
from lexadapt.io.archive import State
from lexadapt.layers.layer import Layer
from lexadapt.layers.trees import RelationLayer
from lexadapt.neural.batches import Batch
from lexadapt.neural.heads.arcs import ArcHead
from lexadapt.neural.heads.arcs_numpy import ARC_WIDTH
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.heads.labels import LabelHead
from lexadapt.neural.lstm_numpy import SIDES
from lexadapt.neural.modules import Dropout, resume, weights_of


class Decoder(nn.Module):
    def __init__(
        self, golds: Sequence[Gold], inputs: int, width: int, hidden: int, dropout: float
    ) -> None:
        """The layers are all of words, or all of turns."""
        super().__init__()
        self._layers = [gold.layer for gold in golds]
        self._width, self._hidden, self._is_of_turns = width, hidden, golds[0].layer.is_of_turns
        of_arcs = [gold for gold in golds if gold.layer.head == "arcs"]
        self.dropout = Dropout(dropout)
        self.enter = nn.Linear(inputs, width)
        if of_arcs or self._is_of_turns:
            self.rightward, self.leftward = nn.LSTM(width, hidden), nn.LSTM(width, hidden)
        self.arcs = ArcHead(2 * hidden, of_arcs[0]) if of_arcs else None
        # By their layers' positions, under which they are stored.
        self._labels = {
            number: LabelHead(self._input_width(gold.layer), gold)
            for number, gold in enumerate(golds)
            if gold.layer.head == "labels"
        }
        self.labels = nn.ModuleList(self._labels.values())

    def _reads_arcs(self, layer: Layer) -> bool:
        return layer.labels_arcs and self.arcs is not None

    def _input_width(self, layer: Layer) -> int:
        if self._reads_arcs(layer):
            return ARC_WIDTH
        return 2 * self._hidden if self._is_of_turns else self._width

    def forward(self, states: torch.Tensor, batch: Batch) -> torch.Tensor:
        """Takes words × inputs, and returns the sum of the heads' losses."""
        tokens, arcs = batch.words(), None
        words = self.dropout(self.enter(self.dropout(states)).relu())
        if self._is_of_turns:
            words = self.dropout(self._in_context(words, batch))
        losses = [0 * words.sum()]  # a batch with nothing annotated still needs a gradient
        if self.arcs and (self.arcs.targets[tokens] != MISSING).any():
            loss, arcs = self.arcs.loss(self.dropout(self._in_context(words, batch)), batch)
            losses.append(loss)
            arcs = self.dropout(arcs)
        for number, head in self._labels.items():
            inputs = arcs if self._reads_arcs(self._layers[number]) else words
            if inputs is not None and (head.targets[tokens] != MISSING).any():
                losses.append(head.loss(inputs, tokens))
        return torch.stack(losses).sum()

    def _in_context(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        """Takes words × width, and returns words × 2 hidden."""
        places, mirror = batch.places(), batch.mirror()
        inputs, grid = batch.on_grid(words), (*batch.tokens.shape, -1)
        right = self.rightward(inputs.view(grid))[0].flatten(0, 1)
        left = self.leftward(inputs.index_select(0, mirror).view(grid))[0].flatten(0, 1)
        return torch.cat([right.index_select(0, places), left.index_select(0, mirror[places])], 1)

    def parameters_of(self, names: Collection[str]) -> Iterator[nn.Parameter]:
        """Yields the weights that serve these layers alone."""
        for number, layer in enumerate(self._layers):
            if layer.name in names and (head := self._labels.get(number, self.arcs)):
                yield from head.parameters()

    def _shared_weights(self) -> dict[str, np.ndarray]:
        """Returns all but those of the heads for labels, by their stored names."""
        weights = weights_of(self).items()
        shared = {name: w for name, w in weights if name.startswith(("enter", *SIDES))}
        return shared | (weights_of(self.arcs) if self.arcs else {})

    def resume(self, earlier: State) -> None:
        """New layers and new labels come after the earlier ones."""
        weights = self._shared_weights()
        for number, head in self._labels.items():
            weights |= {f"{number}.{name}": w for name, w in weights_of(head.by_label).items()}
        resume(weights, earlier.arrays)

    def state(self) -> State:
        arrays = {name: array.copy() for name, array in self._shared_weights().items()}
        for number, head in self._labels.items():
            arrays |= {f"{number}.{name}": array for name, array in head.arrays().items()}
        relations = [layer for layer in self._layers if isinstance(layer, RelationLayer)]
        values = {
            "names": [layer.name for layer in self._layers],
            "width": self._width,
            "hidden": self._hidden,
            "root_labels": [layer.labels.index(layer.root) for layer in relations if layer.root],
            "of_turns": self._is_of_turns,
        }
        return State(values, arrays)
