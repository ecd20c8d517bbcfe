"""The rows and tables of an experiment, and the check that each variant changes something."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from lexadapt.config.hyperparameters import Hyperparameters
from lexadapt.config.loading import check_sizes
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.lookups import tables
from lexadapt.pipeline.lookups.rows import Row, layout, system_row
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup

# Gives the fingerprint of the training at a setup, a size and a system.
MadeFrom = Callable[[Mapping[str, Any]], list[str]]

LUCK = "luck"  # the experiment whose variants are draws of the training dialogs


def table_names(config: Config, name: str) -> list[str]:
    experiment, names = config.experiments[name], [name]
    if experiment.claims:
        names.append(f"{name}_claims")
    if experiment.gains:
        names.append(f"{name}_gains")
    if experiment.across:
        names.append(f"{name}_across")
    return names


def check_names(config: Config) -> None:
    """Refuses an experiment whose table would have the path of another."""
    taken = set(tables.RESERVED)
    for name in config.experiments:
        for table in table_names(config, name):
            if table in taken or table.startswith("table5_"):
                raise LexadaptError(
                    f"the experiment {name} would overwrite tables/{table}.tsv: rename it"
                )
            taken.add(table)


def rows(setup: Setup, experiment: str) -> list[Row]:
    return [
        system_row(variant, size, system)
        for variant in _variants(setup, experiment).values()
        for size in variant.sizes
        for system in variant.systems
    ]


def training_sets(setup: Setup, experiment: str) -> list[Row]:
    """Returns the first row of each size, whose word count stands for every variant's."""
    firsts: dict[str, Row] = {}
    for row in rows(setup, experiment):
        firsts.setdefault(row["size"], row)
    return list(firsts.values())


def shows_costs(setup: Setup, experiment: str) -> bool:
    declared = setup.plan.config.experiments[experiment]
    return declared.costs and declared.shows == "differences"


def luck_of_each_study(plan: Plan) -> list[dict[str, Any]]:
    return [{"setup": plan.main(name), "experiment": LUCK} for name in plan.studies]


@cache
def comparison(setup: Setup, experiment: str, made_from: MadeFrom) -> dict[str, Any]:
    """Returns what a job needs to know of the experiment, once its variants are checked."""
    declared = setup.plan.config.experiments[experiment]
    for label, variant in _variants(setup, experiment).items():
        if key := _idle_change(variant, declared.variants[label].changes(setup.name), made_from):
            raise LexadaptError(
                f"experiments.{experiment}.variants.{label}: `{key}` would change nothing for "
                f"{' or '.join(variant.systems)} in study {setup.name}"
            )
    return {
        "shows": declared.shows,
        "rows": layout(rows)(setup, experiment=experiment),
        "variants": [row["setup"].folder.name for row in rows(setup, experiment)],
        "title": declared.title,
        "source": f"Scored on the {declared.scored_on} files. {tables.source(setup)}",
    }


@cache
def _variants(setup: Setup, name: str) -> dict[str, Setup]:
    plan, study = setup.plan, setup.study
    experiment = plan.config.experiments[name]
    if experiment.scored_on == "dev" and not (study.dev or study.holdout.dev):
        raise LexadaptError(f"{name} is scored on the `dev` files, and study {setup.name} has none")
    check_sizes(plan.config, setup.name, experiment.partitions, plan.config_files)
    return {label: plan.variant(setup.name, name, label) for label in experiment.variants}


def _idle_change(variant: Setup, changes: dict[str, Any], made_from: MadeFrom) -> str | None:
    """Returns a changed key that no system of the variant notices. Its row would mislead."""

    def is_noticed(hyperparameters: Hyperparameters, system: str) -> bool:
        row = system_row(variant, variant.sizes[0], system)
        return made_from(row) != made_from(
            {**row, "setup": replace(variant, hyperparameters=hyperparameters)}
        )

    for keys in _changed_keys(changes, variant.main.hyperparameters.model_dump()):
        try:
            hyperparameters = variant.plan.config.hyperparameters(
                _without(changes, keys), variant.name
            )
            is_idle = not any(is_noticed(hyperparameters, system) for system in variant.systems)
        except (ValueError, LexadaptError):  # the rest is not valid alone, so this key counts
            continue
        if is_idle and hyperparameters != variant.hyperparameters:
            return ".".join(keys)
    return None


def _changed_keys(changes: Mapping[str, Any], main: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for section, value in changes.items():
        if isinstance(value, Mapping) and isinstance(main.get(section), Mapping):
            yield from ((section, key) for key in value if value[key] != main[section].get(key))
        elif value != main.get(section):
            yield (section,)


def _without(changes: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    rest = {key: value for key, value in changes.items() if key != keys[0]}
    if len(keys) > 1 and keys[0] in changes:
        rest[keys[0]] = _without(changes[keys[0]], keys[1:])
    return rest
