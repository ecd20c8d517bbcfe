"""The files that each target stands for, in one study."""

from pathlib import Path

from lexadapt.pipeline.lookups import experiments, rows, tables
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup


def main_run(setup: Setup) -> dict[str, Setup]:
    return {"setup": setup.main}


def main_runs(plan: Plan) -> list[dict[str, Setup]]:
    return [{"setup": plan.main(name)} for name in plan.studies]


def latex_tables(setup: Setup) -> list[Path]:
    return [setup.folder / f"tables/{name}.tex" for name in tables.table_names(setup)]


def table_files(setup: Setup) -> list[Path]:
    names = tables.table_names(setup)
    pages = [setup.folder / f"pages/{name}.html" for name in names]
    return [*_tables(setup, names), setup.folder / "tables/all_tables.tex", *pages]


def figure_files(setup: Setup) -> list[Path]:
    return _figures(setup, tables.figure_names(setup))


def provenance_files(setup: Setup) -> list[Path]:
    return [setup.folder / "provenance.json"]


def conllu_files(setup: Setup) -> list[Path]:
    training_sets = [
        setup.folder / f"conllu/train/{size}.conllu" for size in rows.size_names(setup)
    ]
    return [*training_sets, setup.folder / "conllu/test.conllu"]


def experiment_names(setup: Setup, target: str | None = None) -> list[str]:
    """Returns the experiments that a target, or any target, builds for this study."""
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
