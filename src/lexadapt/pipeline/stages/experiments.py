"""The tables that compare an experiment's variants."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from lexadapt.config.loading import check_sizes
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.job import Job
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import prediction, tables, training
from lexadapt.pipeline.stages.rows import files_of, layout_of, system_row, training_sets
from lexadapt.pipeline.stages.sharing import Stage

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
    taken = {*tables.ERROR_TABLES, tables.QUOTES_THE_CORPUS, "table2_check", "all_tables"}
    for name in config.experiments:
        for table in table_names(config, name):
            if table in taken or table.startswith("table5_"):
                raise LexadaptError(
                    f"the experiment {name} would overwrite tables/{table}.tsv: rename it"
                )
            taken.add(table)


@Stage
def experiment_table(setup: Setup, name: str) -> Job:
    experiment = setup.plan.config.experiments[name]
    if experiment.shows in ("layers", "systems", "means", "unseen"):
        return _comparison(setup, name, f"experiment_{experiment.shows}", name, {}, {})
    if experiment.shows == "verdicts":
        return _claims(setup, name, name, with_errors=True)
    with_costs = experiment.costs
    costs = [
        prediction.measure_costs.shared(*cell).file() for cell in _cells(setup, name) if with_costs
    ]
    return _comparison(setup, name, "experiment_table", name, {"costs": costs}, {})


@Stage
def experiment_claims(setup: Setup, name: str) -> Job:
    return _claims(setup, name, f"{name}_claims", with_errors=False)


def _claims(setup: Setup, name: str, table: str, with_errors: bool) -> Job:
    first = _variants(setup, name)[0]
    inputs = {"train": training_sets(first, first.sizes)}
    settings = {"sizes": first.sizes, "with_errors": with_errors}
    return _comparison(setup, name, "experiment_claims", table, inputs, settings)


@Stage
def experiment_across(setup: Setup, name: str) -> Job:
    return _comparison(setup, name, "experiment_across", f"{name}_across", {}, {})


@Stage
def claims_across_draws(plan: Plan) -> Job:
    return Job(
        "summary:claims_across_draws",
        plan.digests,
        plan.root / "summary/claims_across_draws.tsv",
        inputs={
            "tables": [experiment_across(plan.main(name), LUCK).file() for name in plan.studies]
        },
        settings={"studies": plan.studies},
        libraries=tables.LIBRARIES,
    )


@Stage
def experiment_gains(setup: Setup, name: str) -> Job:
    return _comparison(setup, name, "experiment_gains", f"{name}_gains", {}, {"study": setup.name})


def _comparison(
    setup: Setup,
    name: str,
    function: str,
    table: str,
    inputs: Mapping[str, Any],
    settings: Mapping[str, Any],
) -> Job:
    experiment, cells = setup.plan.config.experiments[name], _cells(setup, name)
    rows = [system_row(*cell) for cell in cells]
    comparison = {
        "rows": layout_of(rows),
        "variants": [variant.folder.name for variant, _, _ in cells],
        "title": experiment.title,
        "resamples": setup.plan.config.resamples,
        "source": f"Scored on the {experiment.scored_on} files. {tables.caption_source(setup)}",
    }
    return Job(
        f"experiments:{function}",
        setup.plan.digests,
        setup.folder / f"tables/{table}.tsv",
        inputs={
            "predictions": files_of(rows),
            "trained": [training.train.shared(*cell).file() for cell in cells],
            **inputs,
        },
        settings={"comparison": comparison, **settings},
        libraries=[*tables.LIBRARIES, "matplotlib"],
    )


def _cells(setup: Setup, name: str) -> list[tuple[Setup, str, str]]:
    """Returns the variant, the size and the system of each row."""
    return [
        (variant, size, system)
        for variant in _variants(setup, name)
        for size in variant.sizes
        for system in variant.systems
    ]


@cache
def _variants(setup: Setup, name: str) -> list[Setup]:
    plan, study = setup.plan, setup.study
    experiment = plan.config.experiments[name]
    if experiment.scored_on == "dev" and not (study.dev or study.holdout.dev):
        raise LexadaptError(f"{name} is scored on the `dev` files, and study {setup.name} has none")
    check_sizes(plan.config, setup.name, experiment.partitions, plan.config_files)
    variants = [plan.variant(setup.name, name, label) for label in experiment.variants]
    for variant, (label, given) in zip(variants, experiment.variants.items(), strict=True):
        if key := _idle_change(variant, given.changes(setup.name)):
            raise LexadaptError(
                f"experiments.{name}.variants.{label}: `{key}` would change nothing for "
                f"{' or '.join(variant.systems)} in study {setup.name}"
            )
    return variants


def _idle_change(variant: Setup, changes: dict[str, Any]) -> str | None:
    """Returns a changed key that no system of the variant notices. Its row would mislead."""
    expected = _fingerprints(variant)
    for keys in _changed_keys(changes, variant.main.recipe.model_dump()):
        try:
            recipe = variant.plan.config.recipe(_without(changes, keys))
            is_idle = _fingerprints(replace(variant, recipe=recipe)) == expected
        except (ValueError, LexadaptError):  # the rest is not valid alone, so this key counts
            continue
        if is_idle and recipe != variant.recipe:
            return ".".join(keys)
    return None


def _fingerprints(variant: Setup) -> list[str]:
    return [training.train(variant, variant.sizes[0], name).fingerprint for name in variant.systems]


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
