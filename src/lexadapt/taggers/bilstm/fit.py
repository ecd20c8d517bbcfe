"""Fine-tuning the encoder, with the task's tables and head, on tagged words."""

import logging
from collections import Counter
from typing import Any

import numpy as np
import torch

from lexadapt.core import lightning, training
from lexadapt.core.archive import State
from lexadapt.core.privacy import keys_of
from lexadapt.core.words import normalise
from lexadapt.corpus.tags import hardly_meet
from lexadapt.taggers.base import Task
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.blending import blend, blend_layers
from lexadapt.taggers.bilstm.folding import PROJECTION, Folded
from lexadapt.taggers.bilstm.layer_network import LayerLoss
from lexadapt.taggers.bilstm.loss import Loss
from lexadapt.taggers.bilstm.network import Network, load_weights, weights_of
from lexadapt.taggers.bilstm.schedule import grids, schedule
from lexadapt.taggers.bilstm.settings import BilstmSettings
from lexadapt.taggers.bilstm.turn_fit import fit_turns
from lexadapt.taggers.mixing import mix
from lexadapt.taggers.system import Spec
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)

# The encoder's size when none was pretrained.
_DEFAULT_SHAPE: dict[str, Any] = {"width": 128, "hidden": 128, "without": []}


def fit(task: Task, lexicon: Lexicon, spec: Spec) -> State:
    learned = _fit_words(task, lexicon, spec)
    if task.turns:
        learned.parts["turns"] = fit_turns(task.turns, learned, lexicon, spec)
    return learned


def _fit_words(task: Task, lexicon: Lexicon, spec: Spec) -> State:
    settings: BilstmSettings = spec.settings
    earlier = task.parent.parts["learned"] if task.parent else None
    if not (earlier or lexicon.contexts):
        logger.warning(
            "bilstm has word vectors but no written text, so it lacks its count vectors, its "
            "vectors of endings and its pretraining, and will be less accurate. `lexadapt embed`, "
            "or a study's `written`, gives them"
        )
    encoder = earlier or lexicon.encoder
    shape = encoder.values if encoder else _DEFAULT_SHAPE
    without = [*shape["without"], *([] if earlier else settings.without)]
    mixed = mix(task)
    words = [normalise(form) for form in mixed.tokens.forms]
    counts = Counter(words[form] for form in mixed.tokens.ids)
    layout: dict[str, Any] = {
        "affixes": keys_of([*inputs.distinct_affixes(counts), *shape.get("affixes", ())]),
        "width": shape["width"],
        "hidden": shape["hidden"],
        "tags": len(task.tags),
        "without": without,
    }
    only_adapts = _only_adapts(task)
    groups = schedule(mixed, settings, only_adapts, np.random.default_rng(spec.seed))
    projection = lexicon.encoder.arrays["projection.weight"] if lexicon.encoder else None
    written_case = not earlier and "usage" in without and "written_case" not in without
    frozen = (
        Folded(earlier) if earlier else inputs.Frozen(lexicon, without, projection, written_case)
    )
    with training.repeatable(spec.seed):
        network = Network(frozen, **layout, dropout=settings.dropout)
        if task.parent and earlier:
            network.resume(earlier)
            network.resume_tags(task.parent, task.tags)
        elif lexicon.encoder and "pretraining" not in without:
            load_weights(network.encoder, lexicon.encoder)
        if written_case:  # pretraining never saw this input, so its weights are still random
            torch.nn.init.zeros_(network.encoder.projection.weight[:, -1])
        start = {name: array.copy() for name, array in weights_of(network).items()}
        layers = None
        if task.layers:
            learned = earlier.parts.get("layers") if earlier else None
            layers = LayerLoss(
                task.layers,
                mixed.targets,
                mixed.written_from,
                network.encoded_width,
                settings.layers,
                learned,
            )
        loss = Loss(network, mixed, [counts[word] for word in words], settings, layers)
        full_rate = settings.adaptation_rate if earlier else settings.rate
        optimizer = torch.optim.Adam(loss.parameters(), full_rate, (0.9, 0.98), fused=True)
        rate = training.linear_decay(len(groups), warmup=20)
        batches = grids(mixed.tokens, groups)
        lightning.minimise(
            loss,
            optimizer,
            rate,
            batches,
            len(groups),
            spec.accelerator,
            "bilstm",
            spec.loss_folder,
        )
    arrays = weights_of(network)
    if earlier:  # its tables are folded already
        del arrays[PROJECTION]
    parts = (earlier.parts if earlier else {}) | ({"layers": layers.state()} if layers else {})
    values = layout | {"compact": settings.compact, "written_case": written_case}
    result = State(values, arrays, parts)
    if task.parent and only_adapts:
        _go_part_of_the_way_back(result, start, task, task.parent, settings.earlier_words)
    return result


def _only_adapts(task: Task) -> bool:
    """Tells whether an earlier model knows the tagset and all the layers already."""
    if not task.parent or hardly_meet(task.tags, task.parent.values["tags"]):
        return False
    known = {layer["name"] for layer in task.parent.values["layers"]}
    return all(layer.name in known for layer in task.layers)


def _go_part_of_the_way_back(
    learned: State, start: dict[str, np.ndarray], task: Task, earlier: State, earlier_words: int
) -> None:
    """The earlier model counts as so many words."""
    words = sum(len(part.gold) for part in (task, task.treebank, task.taught) if part)
    back = earlier_words / (earlier_words + words)
    blend(learned, start, [tag not in earlier.values["tags"] for tag in task.tags], back)
    if "layers" in learned.parts:
        blend_layers(learned.parts["layers"], earlier.parts["learned"].parts["layers"], back)
