"""An experiment's runs, and the step that compares them."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.learning import Inputs
from lexadapt.pipeline.runs import Run, Runs, Scored
from lexadapt.pipeline.schema import Experiment, Variant
from lexadapt.pipeline.store import Step, Store

# Each variant's rows, by size and system name.
Rows = dict[str, dict[tuple[str, str], Scored]]


def table_names(name: str, experiment: Experiment) -> list[str]:
    return [name, *[f"{name}_claims"] * experiment.claims, *[f"{name}_gains"] * experiment.gains]


def plan_rows(runs: Runs, name: str) -> Rows:
    inputs = runs.inputs
    experiment = inputs.config.experiments[name]
    if experiment.scored_on == "dev" and not (inputs.study.dev or inputs.study.holdout.dev):
        raise LexadaptError(
            f"{name} is scored on the `dev` files, and study {inputs.name} has none"
        )
    # What is only planned for comparison must not claim a variant's logs.
    trial = Runs(Inputs(inputs.config, inputs.name, Store(inputs.store.root, inputs.store.digests)))
    rows = {}
    for label, variant in experiment.variants.items():
        _refuse_idle_changes(trial, name, label, variant)
        rows[label] = {
            (size, system): _score(runs, name, label, size, system, variant.changes)
            for size in variant.partitions or experiment.partitions
            for system in variant.systems or experiment.systems
        }
    return rows


def plan_table(runs: Runs, name: str, rows: Rows, source: str) -> Step:
    inputs = runs.inputs
    experiment = inputs.config.experiments[name]
    arguments = {
        "name": name,
        "variants": {label: list(own.values()) for label, own in rows.items()},
        **experiment.model_dump(include={"title", "claims", "costs", "gains"}),
        "resamples": inputs.config.resamples,
        "study": inputs.name,
        "source": f"Scored on the {experiment.scored_on} files. {source}",
    }
    return inputs.add(
        "tabulate",
        "experiment:tabulate",
        arguments,
        f"experiments/{name}",
        f"the tables of {name}",
        name=name,
    )


def _score(
    runs: Runs, name: str, label: str, size: str, system: str, changes: Mapping[str, Any]
) -> Scored:
    experiment, recipe = (config := runs.inputs.config).experiments[name], config.recipe(changes)
    where = f"experiments/{name}/{label}"
    seeds = experiment.variants[label].seeds or experiment.seeds
    scoring = experiment.scored_on, experiment.without_dev
    run = Run(recipe, size, recipe.system(system), seeds, *scoring, where)
    return runs.score(run, experiment.costs)


def _refuse_idle_changes(runs: Runs, name: str, label: str, variant: Variant) -> None:
    """A section that differs from the run's own must change some system, or the row would lie."""
    config = runs.inputs.config
    experiment = config.experiments[name]
    systems = variant.systems or experiment.systems

    def steps(changes: Mapping[str, Any]) -> list[list[Step]]:
        size = experiment.partitions[0]
        return [_score(runs, name, label, size, system, changes).seeds for system in systems]

    own = variant.changes
    for keys in _changed(own, runs.usual.model_dump()):
        without = _without(own, keys)
        try:
            is_idle = steps(without) == steps(own) and config.recipe(without) != config.recipe(own)
        except (ValueError, LexadaptError):  # the rest is not valid alone, so this counts
            is_idle = False
        if is_idle:
            raise LexadaptError(
                f"experiments.{name}.variants.{label}: `{'.'.join(keys)}` would change nothing for "
                f"{' or '.join(systems)} in study {runs.inputs.name}"
            )


def _changed(changes: Mapping[str, Any], usual: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for section, value in changes.items():
        if isinstance(value, Mapping) and isinstance(usual.get(section), Mapping):
            yield from ((section, key) for key in value if value[key] != usual[section].get(key))
        elif value != usual.get(section):
            yield (section,)


def _without(changes: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    rest = {key: value for key, value in changes.items() if key != keys[0]}
    if len(keys) > 1 and keys[0] in changes:
        rest[keys[0]] = _without(changes[keys[0]], keys[1:])
    return rest
