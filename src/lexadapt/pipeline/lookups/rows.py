"""The rows of a study's main tables: each size and system, with its seeds."""

import logging
from collections.abc import Callable
from functools import cache, wraps
from itertools import count, takewhile
from pathlib import Path
from typing import Any, TypedDict

from lexadapt.config.loading import check_sizes, defaults
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.settings import Layout
from lexadapt.pipeline.data import File, find
from lexadapt.pipeline.lookups.speech import readers_of
from lexadapt.pipeline.patterns import any_of
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.taggers.registry import built_in

logger = logging.getLogger(__name__)

_NETWORKS = ("nn", "nn-er", "bilstm", "transformer")  # AER trains nothing


class Row(TypedDict):
    setup: Setup
    size: str
    system: str
    label: str
    seeds: list[int]


def system_row(setup: Setup, size: str, system: str) -> Row:
    label, seeds = setup.hyperparameters.system(system).label, setup.seeds_of(system)
    return Row(setup=setup, size=size, system=system, label=label, seeds=seeds)


def by_seed(rows: Callable[..., list[Row]]) -> Callable[..., list[dict[str, Any]]]:
    """Returns a lookup that gives each of these rows once for each of its seeds."""

    @wraps(rows)
    def each_seed(setup: Setup, **wildcards: str) -> list[dict[str, Any]]:
        return [{**row, "seed": seed} for row in rows(setup, **wildcards) for seed in row["seeds"]]

    return each_seed


def layout(rows: Callable[..., list[Row]]) -> Callable[..., list[Any]]:
    """Returns a lookup of what lets a job sort the files of `by_seed` back into rows."""

    @wraps(rows)
    def labels(setup: Setup, **wildcards: str) -> list[Any]:
        return [(row["size"], row["label"], len(row["seeds"])) for row in rows(setup, **wildcards)]

    return labels


def size_names(setup: Setup) -> list[str]:
    """Returns the sizes from the smallest."""
    check_sizes(setup.plan.config, setup.name, setup.sizes, setup.plan.config_files)
    return setup.study.by_size(setup.sizes)


def sizes(setup: Setup) -> list[dict[str, str]]:
    return [{"size": size} for size in size_names(setup)]


def _rows(setup: Setup, systems: list[str]) -> list[Row]:
    return [system_row(setup, size, name) for size in size_names(setup) for name in systems]


def trained(setup: Setup) -> list[Row]:
    """Returns the rows of our systems, in their usual order, and then those of the plug-ins."""
    ours = [name for name in built_in() if name in setup.systems]
    return _rows(setup, ours + [name for name in setup.systems if name not in ours])


@cache  # so that each warning is given once
def main(setup: Setup) -> list[Row]:
    _check_settings_count(setup)
    _check_labels(setup)
    rows = trained(setup)
    for size in size_names(setup):
        for name in setup.study.outside:
            if seeds := list(range(1, len(_outside_by_seed(setup, size, name)) + 1)):
                rows.append(Row(setup=setup, size=size, system=name, label=name, seeds=seeds))
    _check_outside(setup, rows)
    return sorted(rows, key=lambda row: size_names(setup).index(row["size"]))


def baseline(setup: Setup) -> list[Row]:
    """Other people's systems are set against the CRF, whatever `systems` says."""
    return _rows(setup, ["crf"] if setup.study.outside or "crf" in setup.systems else [])


def with_and_without_aer(setup: Setup) -> list[Row]:
    return _rows(setup, ["nn-er", "nn-er-aer"])


def first_seed_with_aer(setup: Setup) -> list[dict[str, Any]]:
    return [{"size": size, "system": "nn-er-aer", "seed": 1} for size in size_names(setup)]


def networks(setup: Setup) -> list[Row]:
    return _rows(setup, [name for name in _NETWORKS if setup.builds(None, name)])


def is_pretrained(setup: Setup) -> bool:
    return "bilstm" in setup.systems and setup.has_text


# ---- Other tools' predictions


def is_outside(setup: Setup, system: str) -> bool:
    return system in setup.study.outside and not setup.is_variant


def outside_folders(plan: Plan) -> str:
    """Returns a pattern for the start of the path of any other tool's predictions."""
    folders = [
        f"{any_of([name])}/predictions/[^/]+/{any_of(study.outside)}/"
        for name, study in plan.config.studies.items()
    ]
    return "|".join(folders)


def outside_files(setup: Setup, size: str, system: str, seed: int) -> list[File]:
    found = _outside_by_seed(setup, size, system)
    if seed > len(found):
        raise LexadaptError(f"{system} has no predictions at {size} for seed {seed}")
    return [setup.plan.data.file(path) for path in found[seed - 1]]


def outside_readers(setup: Setup, size: str, system: str, seed: int) -> list[str]:
    return readers_of(setup, outside_files(setup, size, system, seed), Layout.plain("utf-8"))


def _outside_by_seed(setup: Setup, size: str, name: str) -> list[list[Path]]:
    """Returns another tool's files for each seed. It may have none at this size."""
    pattern = setup.study.outside[name].replace("{train}", size)
    seeds = count(1) if "{seed}" in pattern else [1]
    found = (find(setup.plan.config, pattern.replace("{seed}", str(seed))) for seed in seeds)
    return list(takewhile(bool, found))


# ---- Checks


def _check_labels(setup: Setup) -> None:
    outside = setup.study.outside
    labels = [*(setup.hyperparameters.system(name).label for name in setup.systems), *outside]
    for name in labels:
        if labels.count(name) > 1 or (name in outside and name in [*setup.systems, "crf"]):
            raise LexadaptError(f"two systems of study {setup.name} are called {name}: rename one")


def _check_outside(setup: Setup, rows: list[Row]) -> None:
    for name, pattern in setup.study.outside.items():
        present = {row["size"] for row in rows if row["label"] == name}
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
        given, default = getattr(setup.hyperparameters, section), getattr(defaults(), section)
        cause = f"`{section}` changes nothing with the ready vectors of study {setup.name}"
        if section == "pretraining" and given.without not in ([], default.without):
            raise LexadaptError(f"{cause}: use `bilstm: without`")
        if given != default:
            logger.warning("%s", cause)
