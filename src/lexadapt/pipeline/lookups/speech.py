"""How a study's tagged files are named, and where its training sets are cut."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from lexadapt.config.loading import check_sizes
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus import formats
from lexadapt.corpus.settings import Layout
from lexadapt.io.folders import short_names
from lexadapt.pipeline.data import File
from lexadapt.pipeline.setups import Setup

_SIDES = ("train", "dev", "test")


@cache
def file_names(setup: Setup) -> list[str]:
    """Dialogs are named after their files, so these names count."""
    if setup.is_variant:
        return file_names(setup.main)
    paths = [file.path.resolve() for side in _SIDES for file in setup.files_of(side)]
    names = short_names(paths)
    return [names[path] for path in paths]


def files_per_entry(setup: Setup) -> dict[str, list[int]]:
    return {
        side: [len(setup.files(entry)) for entry in getattr(setup.study, side)] for side in _SIDES
    }


def cut(setup: Setup, size: str) -> dict[str, Any]:
    check_sizes(setup.plan.config, setup.name, [size], setup.plan.config_files)
    cuts = setup.study.cuts
    return {"unit": cuts.unit, "amount": cuts.sizes[size], "without_dev": setup.without_dev(size)}


def seeds_with_a_draw(setup: Setup) -> list[int]:
    return setup.seeds if setup.draws_for_each_seed else []


def first_training_file(setup: Setup) -> str:
    return Path(setup.study.train[0]).name


def treebanks(setup: Setup) -> list[File]:
    if not setup.study.treebanks:
        raise LexadaptError(f"study {setup.name} has no `treebanks`")
    return setup.files_of("treebanks")


def scored_on(setup: Setup) -> str:
    return setup.scored_on


@cache
def readers(setup: Setup) -> list[str]:
    """Returns the modules that read the tagged files."""
    if setup.is_variant:
        return readers(setup.main)
    files = [file for side in _SIDES for file in setup.files_of(side)]
    return readers_of(setup, files, setup.study.layout)


def treebank_readers(setup: Setup) -> list[str]:
    return readers_of(setup, treebanks(setup), Layout.plain("utf-8"))


def readers_of(setup: Setup, files: list[File], layout: Layout) -> list[str]:
    digests, reader = setup.plan.digests, partial(formats.reader_of, layout=layout)
    question = f"reader {layout.format} {layout.encoding} {digests.of_code(formats.__name__)}"
    paths = [file.path for file in files]
    found = {digests.remembered(question, p, reader) if p.exists() else reader(p) for p in paths}
    return sorted(found)
