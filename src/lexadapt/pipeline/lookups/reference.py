"""What the targets `reference` and `reproduce` copy and compare."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexadapt.config.loading import defaults
from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PROJECT
from lexadapt.pipeline.lookups import tables, targets, written
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup

COMMITTED = PROJECT / "results" / "reference"
_NEED_AN_EXTRA = ("resources", "peers")
_COMPARED = ("table2", "table3", "table4", "table5", "claims")
# `studies` and `experiments` are compared one by one.
_CHANGE_NO_FIGURE = {
    *("study", "data_dir", "results_dir", "contact", "wikimedia_mirror", "gpu_resources"),
    *("temperatures", "plugins", "study_defaults", "studies", "experiments", "starters"),
}


def public_files(setup: Setup) -> list[Path]:
    """Returns the results that become references. None of them quotes the corpus."""
    names = _reference_experiments(setup)
    if key := next(_changed_settings(setup, names), None):
        raise LexadaptError(
            f"the references are built with the default settings, but `{key}` is changed. "
            "Build another target, or change the default itself"
        )
    paths = [*targets.table_files(setup), *targets.figure_files(setup)]
    paths += [*targets.provenance_files(setup), *targets.experiment_files(setup, names)]
    return [p for p in paths if p.suffix != ".html" and p.stem != tables.QUOTES_THE_CORPUS]


def _reference_experiments(setup: Setup) -> list[str]:
    experiments = setup.plan.config.experiments
    if setup.study.reference is None:
        names = targets.experiment_names(setup)
        return [name for name in names if experiments[name].target not in _NEED_AN_EXTRA]
    for name in setup.study.reference:
        if name not in experiments:
            raise LexadaptError(f"studies.{setup.name}.reference: there is no experiment {name}")
    return setup.study.reference


def _changed_settings(setup: Setup, experiments: list[str]) -> Iterator[str]:
    """Yields each key that differs from the defaults, and would change one of these figures."""
    config, shipped = setup.plan.config, defaults()
    given = config.model_dump(exclude=_CHANGE_NO_FIGURE)
    if given["seeds"] == setup.study.seeds:
        given["seeds"] = None
    if given["max_words"] == setup.study.max_words:
        given["max_words"] = None
    yield from _differences(given, shipped.model_dump(), "")
    if setup.name in shipped.studies:
        study = setup.study.model_dump(exclude={"reference"})
        expected = shipped.studies[setup.name].model_dump(exclude={"reference"})
        if study["downloads"] != expected["downloads"]:
            yield f"studies.{setup.name}.downloads"
        yield from _differences(study, expected, f"studies.{setup.name}.")
    for name in experiments:
        if name in shipped.experiments:
            experiment = config.experiments[name].model_dump(exclude={"target", "studies"})
            expected = shipped.experiments[name].model_dump()
            yield from _differences(experiment, expected, f"experiments.{name}.")


def _differences(
    given: Mapping[str, Any], expected: Mapping[str, Any], prefix: str
) -> Iterator[str]:
    for key, value in given.items():
        if isinstance(value, Mapping) and isinstance(expected.get(key), Mapping):
            yield from _differences(value, expected[key], f"{prefix}{key}.")
        elif value != expected.get(key):
            yield f"{prefix}{key}"


def compared_tables(setup: Setup) -> list[Path]:
    if not setup.hyperparameters.vectors.repeatable:
        raise LexadaptError("the references can be reproduced only with `vectors: repeatable`")
    if _unlike_reference(setup):
        return []
    built = tables.error_tables(setup.plan)
    return [setup.folder / f"tables/{name}.tsv" for name in _COMPARED if name in built]


def skipped_studies(plan: Plan) -> list[str]:
    causes = {name: _unlike_reference(plan.main(name)) for name in plan.studies}
    return [f"{name} is left out: {cause}" for name, cause in causes.items() if cause]


def _unlike_reference(setup: Setup) -> str | None:
    """Returns why the study's reference cannot be rebuilt here, if it cannot."""
    if not (provenance := COMMITTED / setup.name / "provenance.json").exists():
        return "it has no reference"
    recorded = provenance.read_text(encoding="utf-8")
    unpinned = [entry for entry in setup.study.written or [] if entry not in setup.study.downloads]
    if written.is_streamed(setup) or any(
        setup.plan.digests.of_file(file.path) not in recorded for file in setup.files(*unpinned)
    ):
        return "its reference needs our Wikipedia sample, which we do not distribute"
    return None
