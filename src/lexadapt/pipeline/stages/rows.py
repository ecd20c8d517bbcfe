"""The rows of a study's main tables: each size and system, with its prediction files."""

import logging
from functools import cache
from typing import Any, NamedTuple

from lexadapt.config.loading import check_sizes, defaults
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.job import File
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import prediction, speech
from lexadapt.taggers.registry import built_in

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    size: str
    label: str
    predictions: list[File]  # one for each seed


def system_row(setup: Setup, size: str, name: str) -> Row:
    return Row(size, setup.recipe.system(name).label, prediction.predictions(setup, size, name))


def files_of(rows: list[Row]) -> list[File]:
    return [file for row in rows for file in row.predictions]


def layout_of(rows: list[Row]) -> list[Any]:
    """Returns what lets a job sort `files_of(rows)` back into rows."""
    return [(row.size, row.label, len(row.predictions)) for row in rows]


def sizes_of(setup: Setup) -> list[str]:
    """Returns them from the smallest."""
    check_sizes(setup.plan.config, setup.name, setup.sizes, setup.plan.config_files)
    return setup.study.by_size(setup.sizes)


def systems_of(setup: Setup) -> list[str]:
    """Returns ours in their own order, and then the plug-ins."""
    ours = [name for name in built_in() if name in setup.systems]
    return ours + [name for name in setup.systems if name not in ours]


def training_sets(setup: Setup, sizes: list[str]) -> list[File]:
    return [speech.split_corpus.shared(setup, size).file() for size in sizes]


@cache  # so that each warning is given once
def main_rows(setup: Setup) -> list[Row]:
    _check_settings_count(setup)
    _check_labels(setup)
    rows = []
    for size in sizes_of(setup):
        rows += [system_row(setup, size, name) for name in systems_of(setup)]
        for name in setup.study.outside:
            seeds = range(1, len(prediction.outside_files(setup, size, name)) + 1)
            if files := [prediction.read_outside(setup, size, name, n).file() for n in seeds]:
                rows.append(Row(size, name, files))
    _check_outside(setup, rows)
    return rows


def _check_labels(setup: Setup) -> None:
    outside = setup.study.outside
    labels = [*(setup.recipe.system(name).label for name in setup.systems), *outside]
    for name in labels:
        if labels.count(name) > 1 or (name in outside and name in [*setup.systems, "crf"]):
            raise LexadaptError(f"two systems of study {setup.name} are called {name}: rename one")


def _check_outside(setup: Setup, rows: list[Row]) -> None:
    for name, pattern in setup.study.outside.items():
        present = {row.size for row in rows if row.label == name}
        if not present:
            raise LexadaptError(
                f"study {setup.name} needs {name}'s predictions, "
                f"{setup.plan.config.data_dir / pattern}, which are missing. The target `conllu` "
                "writes the files to train and test it on"
            )
        if absent := [size for size in setup.sizes if size not in present]:
            logger.warning("%s has no predictions at %s", name, ", ".join(absent))


def _check_settings_count(setup: Setup) -> None:
    """Ready vectors leave settings unused. A run may hold other studies, so most only warn."""
    unused = ["vectors"] if setup.study.vectors else []
    unused += [] if setup.has_text else ["contexts", "pretraining"]
    for section in unused:
        given, default = getattr(setup.recipe, section), getattr(defaults(), section)
        cause = f"`{section}` changes nothing with the ready vectors of study {setup.name}"
        if section == "pretraining" and given.without not in ([], default.without):
            raise LexadaptError(f"{cause}: use `bilstm: without`")
        if given != default:
            logger.warning("%s", cause)
