"""The files that each target stands for, in one study."""

from pathlib import Path

from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import experiments, figures, prediction, tables, training, written
from lexadapt.pipeline.stages.rows import files_of, main_rows, sizes_of


def table_files(setup: Setup) -> list[Path]:
    names = tables.table_jobs(setup)
    pages = [setup.folder / f"pages/{name}.html" for name in names]
    return [*_tables(setup, list(names)), setup.folder / "tables/all_tables.tex", *pages]


def figure_files(setup: Setup) -> list[Path]:
    return _figures(setup, figures.figure_names(setup))


def provenance_files(setup: Setup) -> list[Path]:
    return [setup.folder / "provenance.json"]


def conllu_files(setup: Setup) -> list[Path]:
    training_sets = [setup.folder / f"conllu/train/{size}.conllu" for size in sizes_of(setup)]
    return [*training_sets, setup.folder / "conllu/test.conllu"]


def working_files(setup: Setup) -> list[Path]:
    """Returns what a researcher may open on the way: vectors, categories, runs and predictions."""
    paths = [file.path for file in files_of(main_rows(setup))]
    for size in setup.sizes:
        paths.append(prediction.categorise(setup, size).output)
        paths += [training.train(setup, size, name).output for name in setup.systems]
    vectors = written.vectors(setup).path
    return (
        [*paths, vectors] if setup.study.vectors else [*paths, vectors, vectors.with_suffix(".bin")]
    )


def experiment_names(setup: Setup, target: str | None = None) -> list[str]:
    """Returns those that a target, or any target, builds for this study."""
    return [
        name
        for name, experiment in setup.plan.config.experiments.items()
        if target in (None, experiment.target)
        and setup.name in (experiment.studies or [setup.name])
    ]


def experiment_files(setup: Setup, names: list[str]) -> list[Path]:
    config, paths = setup.plan.config, []
    for name in names:
        paths += _tables(setup, experiments.table_names(config, name))
        paths += _figures(setup, [name]) if config.experiments[name].gains else []
    return paths


def files_of_target(setup: Setup, target: str) -> list[Path]:
    return experiment_files(setup, experiment_names(setup, target))


def _tables(setup: Setup, names: list[str]) -> list[Path]:
    return [setup.folder / f"tables/{name}.{kind}" for name in names for kind in ("tsv", "tex")]


def _figures(setup: Setup, names: list[str]) -> list[Path]:
    return [setup.folder / f"figures/{name}.{kind}" for name in names for kind in ("png", "pdf")]
