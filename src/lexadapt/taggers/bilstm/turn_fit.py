"""Training the network that finds repairs and sentence starts in whole turns.

It starts as a copy of the tagger's encoder, and is then trained apart. So adapting the tags leaves
it as it is, and learning it leaves the tags as they are.
"""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexadapt.core import lightning, training
from lexadapt.core.archive import State
from lexadapt.core.privacy import keys_of
from lexadapt.core.words import normalise
from lexadapt.taggers.base import Task
from lexadapt.taggers.bilstm import inputs, likeness
from lexadapt.taggers.bilstm.blending import blend_layers
from lexadapt.taggers.bilstm.folding import AFFIX_TABLE, PROJECTION, affix_table, frozen_inputs
from lexadapt.taggers.bilstm.layer_network import LayerLoss
from lexadapt.taggers.bilstm.network import Grid, Types, WordReader, weights_of
from lexadapt.taggers.bilstm.schedule import epochs_of, grids
from lexadapt.taggers.bilstm.settings import BilstmSettings
from lexadapt.taggers.system import Spec
from lexadapt.vectors.lexicon import Lexicon

_WORDS_WITH_AFFIXES = 1500  # the commonest; a rare word tells little here, and takes room


class _Loss(nn.Module):
    frozen: torch.Tensor  # as in `Types`
    affixes: torch.Tensor
    flags: torch.Tensor  # tokens × 3
    alike: torch.Tensor  # tokens × likeness.WIDTH

    def __init__(
        self, reader: WordReader, layers: LayerLoss, task: Task, alike: np.ndarray
    ) -> None:
        super().__init__()
        self.reader, self.layers = reader, layers
        buffers = reader.types(task.tokens.forms)._asdict() | {
            "flags": torch.from_numpy(inputs.flags(task.tokens)),
            "alike": torch.from_numpy(alike),
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor)

    def forward(self, *batch: torch.Tensor) -> torch.Tensor:
        grid = Grid(*batch)
        rows, places = grid.types.unique(return_inverse=True)
        types = Types(self.frozen[rows], self.affixes[rows])
        embedded = functional.embedding(places, self.reader.embed(types))
        encoded = self.reader.encode(embedded, self.flags[grid.tokens], grid)
        return self.layers(torch.cat([encoded, self.alike[grid.tokens[grid.tokens >= 0]]], 1), grid)


def fit_turns(task: Task, tagger: State, lexicon: Lexicon, spec: Spec) -> State:
    """`tagger` is the network that has just learned the tags, with any earlier one for turns."""
    settings: BilstmSettings = spec.settings
    earlier = tagger.parts.get("turns")
    only_adapts = earlier is not None and {*task.targets} <= {
        *earlier.parts["layers"].values["names"]
    }
    frozen = frozen_inputs(tagger, lexicon)
    layout = {name: tagger.values[name] for name in ("width", "hidden", "without")}
    layout["affixes"] = earlier.values["affixes"] if earlier else _affixes(task)
    words = int(task.tokens.lengths.sum())
    epochs = settings.turns.epochs.count(words) * (settings.adaptation_epochs if only_adapts else 1)
    generator = np.random.default_rng(spec.seed)
    groups = epochs_of(
        task.tokens.lengths, math.ceil(epochs), settings.turns.batch_words, generator
    )
    with training.repeatable(spec.seed):
        reader = WordReader(frozen, **layout, dropout=settings.turns.dropout)
        reader.resume(earlier or tagger)
        layers = LayerLoss(
            task.layers,
            task.targets,
            words,
            reader.encoded_width + likeness.WIDTH,
            settings.turns,
            earlier.parts["layers"] if earlier else None,
        )
        loss = _Loss(reader, layers, task, likeness.likeness(task.tokens, frozen))
        full_rate = settings.adaptation_rate if only_adapts else settings.turns.rate
        # From a few turns at the full rate, the encoder would forget its grammar.
        encoder_rate = full_rate * min(1, words / settings.turns.full_rate_words) ** 0.5
        parameters = [
            {"params": reader.parameters(), "lr": encoder_rate},
            {"params": layers.parameters()},
        ]
        optimizer = torch.optim.Adam(parameters, full_rate, (0.9, 0.98), fused=True)
        rate, batches = training.linear_decay(len(groups), warmup=20), grids(task.tokens, groups)
        lightning.minimise(
            loss, optimizer, rate, batches, len(groups), spec.accelerator, "turns", None
        )
    arrays = {name: array for name, array in weights_of(reader).items() if name != PROJECTION}
    learned = State(layout | {"compact": settings.compact}, arrays, {"layers": layers.state()})
    learned.parts["layers"].arrays |= _bonuses(task, settings)
    if earlier and only_adapts:
        back = settings.earlier_words / (settings.earlier_words + words)
        blend_layers(learned, earlier, back)
        blend_layers(learned.parts["layers"], earlier.parts["layers"], back)
    return replace(learned, arrays=arrays | {AFFIX_TABLE: affix_table(learned)})


def _affixes(task: Task) -> list[str]:
    counts = Counter(task.tokens.ids.tolist()).most_common(_WORDS_WITH_AFFIXES)
    return keys_of(inputs.distinct_affixes(normalise(task.tokens.forms[n]) for n, _ in counts))


def _bonuses(task: Task, settings: BilstmSettings) -> dict[str, np.ndarray]:
    """Returns what each label's score gains, so that it wins once it passes its threshold."""
    gains: dict[str, float] = {
        label: math.log((1 - threshold) / threshold)
        for label, threshold in settings.turns.thresholds.items()
    }
    return {
        f"bonus.{layer.name}": np.array([gains.get(label, 0) for label in layer.labels], np.float32)
        for layer in task.layers
    }
