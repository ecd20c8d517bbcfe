"""The files in which jobs pass on training sets and trained runs."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexadapt.corpus.sentence import Sentence
from lexadapt.io import archive
from lexadapt.io.archive import State
from lexadapt.io.outputs import write_text

EVERY_SEED = 0  # the key of a training set that all seeds share
NOTES = "notes"


def save_training_sets(by_seed: Mapping[int, Sequence[Sentence]], path: Path) -> None:
    write_text(path, json.dumps(by_seed, ensure_ascii=False))


def training_set(path: Path, seed: int | None = None) -> list[Sentence]:
    """Returns the training set that was drawn for this seed, or else the only one."""
    by_seed = json.loads(path.read_text(encoding="utf-8"))
    return [Sentence(*fields) for fields in by_seed.get(str(seed), next(iter(by_seed.values())))]


def run_of(path: Path, seed: int) -> State:
    return archive.load(path, "run", part=f"seed{seed}")


def notes_of(path: Path) -> dict[int, dict[str, Any]]:
    """Returns what was measured of each seed's training, which no prediction depends on."""
    return {int(seed): notes for seed, notes in archive.load(path, "run", NOTES).values.items()}


def machine_of(path: Path) -> dict[str, str]:
    """Returns the processor and the BLAS kernel that a run was trained with."""
    return archive.load(path, "run", NOTES).parts["machine"].values
