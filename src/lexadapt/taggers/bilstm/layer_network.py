"""The part of the network that learns the further layers. `layer_tagger` is its twin in NumPy."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexadapt.core.archive import State
from lexadapt.corpus.layer_names import DEPREL, HEAD
from lexadapt.layers.layer import MISSING, Layer
from lexadapt.layers.trees import RelationLayer
from lexadapt.taggers.bilstm.layer_tagger import ARC_WIDTH, FARTHEST
from lexadapt.taggers.bilstm.network import Dropout, Grid, weights_of
from lexadapt.taggers.bilstm.settings import LayerShape

_LABEL_SMOOTHING = 0.03


class _Output(nn.Module):
    """Scores a layer's labels. A set of features also scores as each of its features does."""

    features: torch.Tensor

    def __init__(self, width: int, layer: Layer, is_corrected: bool) -> None:
        super().__init__()
        sets = list(map(layer.parts_of, layer.labels))
        names = sorted({name for features in sets for name in features})
        has = [[name in features for name in names] for features in sets]
        self.register_buffer("features", torch.tensor(has, dtype=torch.float32))
        self.by_label = nn.Linear(width, len(sets))
        self.by_feature = nn.Parameter(torch.zeros(len(names), width))
        # The treebank's habits, where the speech has others: see `mixing.TreebankHead`.
        self.correction = nn.Parameter(torch.zeros(len(sets), width)) if is_corrected else None

    def weight(self) -> torch.Tensor:
        """Returns labels × width."""
        return self.by_label.weight + self.features @ self.by_feature

    def forward(self, inputs: torch.Tensor, is_written: bool) -> torch.Tensor:
        """Takes words × width, and returns words × labels."""
        weight = self.weight()
        if is_written and self.correction is not None:
            weight = weight + self.correction
        return functional.linear(inputs, weight, self.by_label.bias)


class _Shared(nn.Module):
    """A hidden layer for all the layers and, for a parse or for turns, one more BiLSTM."""

    def __init__(self, encoded: int, width: int, hidden: int, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.enter = nn.Linear(encoded, width)
        has_parse = any(layer.name == HEAD for layer in layers)
        if has_parse or layers[0].is_of_turns:
            self.rightward, self.leftward = nn.LSTM(width, hidden), nn.LSTM(width, hidden)
        if has_parse:
            # A word as a dependent and as a head: first for the arc, then for its relation.
            self.roles = nn.Linear(2 * hidden, 4 * ARC_WIDTH)
            self.distances = nn.Linear(2 * hidden, 2 * FARTHEST + 1)


class LayerLoss(nn.Module):
    """The loss on some layers, which are all of words or all of turns."""

    targets: torch.Tensor

    def __init__(
        self,
        layers: Sequence[Layer],
        targets_by_layer: Mapping[str, np.ndarray],
        written_from: int,
        encoded_width: int,
        settings: LayerShape,
        earlier: State | None,
    ) -> None:
        super().__init__()
        self._layers, self._names = layers, [layer.name for layer in layers]
        sizes = earlier.values if earlier else settings.model_dump()
        self._width, self._hidden = sizes["width"], sizes["hidden"]
        self._written_from, self._is_of_turns = written_from, layers[0].is_of_turns
        targets = np.stack([targets_by_layer[name] for name in self._names])
        self.register_buffer("targets", torch.from_numpy(targets))
        self.dropout = Dropout(settings.dropout)
        self.shared = _Shared(encoded_width, self._width, self._hidden, layers)
        is_spoken = (targets[:, :written_from] != MISSING).any(axis=1)
        has_treebank = written_from < targets.shape[1]  # `targets` is layers × words
        self.outputs = nn.ModuleDict(
            {
                str(n): _Output(self._reads(layer.name), layer, has_treebank and is_spoken[n])
                for n, layer in enumerate(layers)
                if layer.labels
            }
        )
        if earlier:
            self._resume(earlier)

    def _reads(self, name: str) -> int:
        if name == DEPREL and HEAD in self._names:
            return ARC_WIDTH
        return int(2 * self._hidden if self._is_of_turns else self._width)

    def forward(self, encoded: torch.Tensor, grid: Grid) -> torch.Tensor:
        """Takes words × `encoded_width`, and returns the sum of the layers' losses."""
        tokens = grid.tokens[grid.tokens >= 0]
        targets = dict(zip(self._names, self.targets[:, tokens], strict=True))
        present = [name for name in self._names if (targets[name] != MISSING).any()]
        words = self.dropout(self.shared.enter(self.dropout(encoded)).relu())
        if self._is_of_turns:
            words = self.dropout(self._context(words, grid))
        inputs = dict.fromkeys(present, words)
        losses = 0 * words.sum()  # a batch with nothing annotated still needs a gradient
        if HEAD in present:
            context = self.dropout(self._context(words, grid))
            losses, inputs[DEPREL] = self._parse(context, targets[HEAD], grid)
        for number, output in self.outputs.items():
            name = self._names[int(number)]
            lacks_heads = name == DEPREL and HEAD in self._names and HEAD not in present
            if name in present and not lacks_heads:
                scores = output(inputs[name], tokens[0] >= self._written_from)
                losses = losses + functional.cross_entropy(
                    scores, targets[name], ignore_index=MISSING, label_smoothing=_LABEL_SMOOTHING
                )
        return losses

    def _context(self, words: torch.Tensor, grid: Grid) -> torch.Tensor:
        """Takes words × width, and returns words × 2 hidden."""
        places, mirror = grid.places(), grid.mirror()
        inputs, shape = _on_grid(words, grid), (*grid.tokens.shape, -1)
        right = self.shared.rightward(inputs.view(shape))[0].flatten(0, 1)
        left = self.shared.leftward(inputs.index_select(0, mirror).view(shape))[0].flatten(0, 1)
        return torch.cat([right.index_select(0, places), left.index_select(0, mirror[places])], 1)

    def _parse(
        self, context: torch.Tensor, heads: torch.Tensor, grid: Grid
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the loss of the arcs, and what the output for relations reads."""
        places, (positions, sentences) = grid.places(), grid.tokens.shape
        position, sentence = places // sentences, places % sentences
        roles = _on_grid(self.shared.roles(context), grid)  # places × 4 ARC_WIDTH
        as_dependent, as_head, below, above = roles.split(ARC_WIDTH, dim=1)
        shape = (positions, sentences, ARC_WIDTH)
        # Dependents × sentences × heads.
        pairs = torch.einsum("dsw,hsw->dsh", as_dependent.view(shape), as_head.view(shape))
        # From here on: words × positions, at each of which the word's head may stand.
        distances = torch.arange(positions, device=places.device) - position[:, None]
        by_distance = self.shared.distances(context)  # words × (2 FARTHEST + 1)
        scores = pairs.flatten(0, 1).index_select(0, places) / ARC_WIDTH**0.5
        scores = scores + by_distance.gather(1, distances.clamp(-FARTHEST, FARTHEST) + FARTHEST)
        scores = scores.masked_fill((grid.tokens < 0).T[sentence], -torch.inf)
        heads = torch.where(heads == 0, position, heads)  # a root is scored as its own head
        loss = functional.cross_entropy(scores, heads, ignore_index=MISSING)
        at_heads = heads.clamp(min=0) * sentences + sentence
        # A relation is learned on the gold arc: words × ARC_WIDTH.
        arcs = below.index_select(0, places) + above.index_select(0, at_heads)
        return loss, self.dropout(arcs.relu())

    def state(self) -> State:
        arrays = weights_of(self.shared)
        for number, output in self.outputs.items():
            assert isinstance(output, _Output)
            arrays[f"{number}.weight"] = output.weight().detach().numpy()
            arrays[f"{number}.bias"] = output.by_label.bias.detach().numpy()
        roots = [
            x.labels.index(x.root) for x in self._layers if isinstance(x, RelationLayer) and x.root
        ]
        values = {"names": self._names, "width": self._width, "hidden": self._hidden}
        return State(values | {"root_labels": roots, "of_turns": self._is_of_turns}, arrays)

    def _resume(self, earlier: State) -> None:
        """New layers and new labels come after the earlier ones."""
        weights = self.shared.state_dict()
        weights |= {n.replace(".by_label", ""): w for n, w in self.outputs.state_dict().items()}
        for name, array in earlier.arrays.items():
            # Not DEPREL's, once HEAD joins it.
            if name in weights and weights[name].shape[1:] == array.shape[1:]:
                weights[name][: len(array)] = torch.tensor(array)


def _on_grid(words: torch.Tensor, grid: Grid) -> torch.Tensor:
    """Returns a row for each place of the flattened grid, with zeros where there is no word."""
    return words.new_zeros(grid.tokens.numel(), words.shape[1]).index_copy(0, grid.places(), words)
