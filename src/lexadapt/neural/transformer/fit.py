"""Fine-tuning an encoder on tagged words."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.neural.heads.labels import LabelHead
from lexadapt.neural.mixing import ConcatDataset, concatenate, tag_gold
from lexadapt.neural.transformer.model import WordTransformer
from lexadapt.neural.transformer.settings import TeacherSettings
from lexadapt.taggers.folders import pack
from lexadapt.taggers.system import Trial
from lexadapt.training import loop, schedules
from lexadapt.vectors.lexicon import Lexicon

_TREEBANK_UNTIL = 0.8
_HEAD_RATE = 1e-3  # the heads start from nothing


class _Loss(nn.Module):
    def __init__(self, encoder: WordTransformer, mixed: ConcatDataset, tags: list[str]) -> None:
        super().__init__()
        self.encoder, self.head = encoder, LabelHead(encoder.width, tag_gold(mixed, tags, 0))
        self.sentences = mixed.tokens.sentences()
        self.tokens = mixed.tokens.split(np.arange(len(mixed.gold)))

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        numbers = batch.tolist()
        states = self.encoder([self.sentences[number] for number in numbers])
        tokens = [token for number in numbers for token in self.tokens[number]]
        hidden = nn.functional.dropout(states, 0.1)
        return self.head.loss(hidden, torch.tensor(tokens, device=batch.device))


def fit(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    settings: TeacherSettings = trial.settings
    mixed = concatenate(dataset)
    with schedules.repeatable(trial.seed, torch.get_num_threads()):
        encoder = WordTransformer(settings.encoder, settings.bfloat16)
        pieces = encoder.lengths(mixed.tokens.sentences())
        batches = _schedule(mixed, pieces, settings, np.random.default_rng(trial.seed))
        # Most of the weights, of which a little speech would move few.
        encoder.model.get_input_embeddings().requires_grad_(False)
        loss = _Loss(encoder, mixed, dataset.tags).train()
        heads = list(loss.head.parameters())
        layers = [weight for weight in encoder.parameters() if weight.requires_grad]
        groups = [{"params": layers, "lr": settings.rate}, {"params": heads, "lr": _HEAD_RATE}]
        optimizer = torch.optim.AdamW(groups, fused=True)
        optimizer.register_step_pre_hook(lambda *_: _clip(layers + heads))
        rate = schedules.linear_decay(len(batches), warmup=len(batches) // 10 + 1)
        steps = ((torch.from_numpy(batch),) for batch in batches)
        loop.minimise(
            loss,
            optimizer,
            rate,
            steps,
            len(batches),
            trial.accelerator,
            "teacher",
            trial.loss_folder,
        )
    with tempfile.TemporaryDirectory() as folder:
        encoder.save(Path(folder))
        arrays = loss.head.arrays()
        return State({"bfloat16": settings.bfloat16}, arrays, {"folder": pack(Path(folder))})


def _clip(weights: list[nn.Parameter]) -> None:
    nn.utils.clip_grad_norm_(weights, 1.0)


def _schedule(
    mixed: ConcatDataset,
    pieces: np.ndarray,
    settings: TeacherSettings,
    generator: np.random.Generator,
) -> list[np.ndarray]:
    courses = []
    for sentences, is_written, _ in mixed.corpora:
        lengths = mixed.tokens.lengths[sentences]
        epochs = settings.treebank_epochs if is_written else settings.epochs.count(lengths.sum())
        edges = range(settings.batch_sentences, len(lengths), settings.batch_sentences)
        groups = np.split(sentences[np.argsort(pieces[sentences], kind="stable")], edges)
        order = np.concatenate([generator.permutation(len(groups)) for _ in range(epochs)])
        courses.append(([groups[i] for i in order], _TREEBANK_UNTIL if is_written else 1))
    return schedules.interleave(courses)
