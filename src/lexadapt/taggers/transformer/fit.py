"""Fine-tuning an encoder on tagged words."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lexadapt.core import lightning, training
from lexadapt.core.archive import State
from lexadapt.taggers.base import Task
from lexadapt.taggers.folders import pack
from lexadapt.taggers.mixing import Mixed, TreebankHead, mix
from lexadapt.taggers.system import Spec
from lexadapt.taggers.transformer.encoder import Encoder
from lexadapt.taggers.transformer.settings import TeacherSettings
from lexadapt.vectors.lexicon import Lexicon

_TREEBANK_UNTIL = 0.8
_HEAD_RATE = 1e-3  # the heads start from nothing


class _Loss(nn.Module):
    def __init__(self, encoder: Encoder, mixed: Mixed, tags: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, nn.Linear(encoder.width, tags)
        self.treebank_head = TreebankHead(encoder.width, mixed.namesakes)
        self.sentences, self.gold = mixed.tokens.sentences(), mixed.tokens.split(mixed.gold)
        self.spoken = len(mixed.corpora[0].sentences)

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        numbers = batch.tolist()
        states = self.encoder([self.sentences[number] for number in numbers])
        scores = self.head(hidden := nn.functional.dropout(states, 0.1))
        if numbers[0] >= self.spoken:
            scores = self.treebank_head(hidden, scores)
        gold = [tag for number in numbers for tag in self.gold[number]]
        return nn.functional.cross_entropy(scores, torch.tensor(gold, device=batch.device))


def fit(task: Task, lexicon: Lexicon, spec: Spec) -> State:
    settings: TeacherSettings = spec.settings
    mixed = mix(task)
    with training.repeatable(spec.seed, torch.get_num_threads()):
        encoder = Encoder(settings.encoder, settings.bfloat16)
        pieces = encoder.lengths(mixed.tokens.sentences())
        batches = _schedule(mixed, pieces, settings, np.random.default_rng(spec.seed))
        # Most of the weights, of which a little speech would move few.
        encoder.model.get_input_embeddings().requires_grad_(False)
        loss = _Loss(encoder, mixed, len(task.tags)).train()
        heads = [*loss.head.parameters(), *loss.treebank_head.parameters()]
        layers = [weight for weight in encoder.parameters() if weight.requires_grad]
        groups = [{"params": layers, "lr": settings.rate}, {"params": heads, "lr": _HEAD_RATE}]
        optimizer = torch.optim.AdamW(groups, fused=True)
        optimizer.register_step_pre_hook(lambda *_: _clip(layers + heads))
        rate = training.linear_decay(len(batches), warmup=len(batches) // 10 + 1)
        steps = ((torch.from_numpy(batch),) for batch in batches)
        lightning.minimise(
            loss,
            optimizer,
            rate,
            steps,
            len(batches),
            spec.accelerator,
            "teacher",
            spec.loss_folder,
        )
    with tempfile.TemporaryDirectory() as folder:
        encoder.save(Path(folder))
        arrays = {name: tensor.numpy() for name, tensor in loss.head.state_dict().items()}
        return State({"bfloat16": settings.bfloat16}, arrays, {"folder": pack(Path(folder))})


def _clip(weights: list[nn.Parameter]) -> None:
    nn.utils.clip_grad_norm_(weights, 1.0)


def _schedule(
    mixed: Mixed, pieces: np.ndarray, settings: TeacherSettings, generator: np.random.Generator
) -> list[np.ndarray]:
    courses = []
    for sentences, is_written, _ in mixed.corpora:
        lengths = mixed.tokens.lengths[sentences]
        epochs = settings.treebank_epochs if is_written else settings.epochs.count(lengths.sum())
        edges = range(settings.batch_sentences, len(lengths), settings.batch_sentences)
        groups = np.split(sentences[np.argsort(pieces[sentences], kind="stable")], edges)
        order = np.concatenate([generator.permutation(len(groups)) for _ in range(epochs)])
        courses.append(([groups[i] for i in order], _TREEBANK_UNTIL if is_written else 1))
    return training.interleave(courses)
