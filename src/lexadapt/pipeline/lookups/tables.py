"""The names and captions of a study's tables, and the settings that its provenance notes."""

import re
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.lookups import rows
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup

_MAIN = ("table2", "table3", "table4", "table5", "claims", "beside_paper")
_FURTHER = (
    *("table3_pm", "table4_pm", "table5_pm", "uncertainty", "differences", "look_up"),
    *("confusions", "distinct_words"),
)
QUOTES_THE_CORPUS = "aer_examples"
RESERVED = (*_MAIN, *_FURTHER, QUOTES_THE_CORPUS, "shifts", "table2_check", "all_tables")
_PAPER_SIZES = {"D10", "D50", "D100", "Dall"}


def error_tables(plan: Plan) -> list[str]:
    """Returns the tables of the rule `error_tables`, less those that would have no row."""
    systems = set(plan.config.systems)
    has_outside = any(plan.config.studies[name].outside for name in plan.studies)
    in_table3, in_table4 = systems & {"crf", "nn-er-aer"}, systems & {"nn", "nn-er", "nn-er-aer"}
    claims = [{"nn-er-aer", "crf"}, {"nn-er", "nn"}, {"nn-er-aer", "nn-er"}]
    has_rows = {
        "table3": in_table3,
        "table3_pm": in_table3,
        "table4": in_table4,
        "table4_pm": in_table4,
        "claims": any(pair <= systems for pair in claims),
        "beside_paper": (in_table3 or in_table4) and _PAPER_SIZES & set(plan.config.partitions),
        "differences": has_outside or systems > {"crf"},
        "look_up": "crf" in systems,
    }
    return [name for name in (*_MAIN, *_FURTHER) if has_rows.get(name, True)]


def source(setup: Setup) -> str:
    """Returns the end of every caption."""
    return f"Study {setup.name}: {setup.study.description}. {setup.study.caveat or ''}".strip()


def _has_aer(setup: Setup) -> bool:
    return {"nn-er", "nn-er-aer"} <= set(setup.systems)


def table_names(setup: Setup) -> list[str]:
    """Returns the tables of the main run, in the order for reading."""
    names = error_tables(setup.plan)
    if len(setup.study.test) + bool(setup.study.holdout.test) > 1:  # else Table 5 has just that
        names += [f"table5_{name}" for name in _names_of_tests(setup)]
    if _has_aer(setup):
        names += ["shifts", QUOTES_THE_CORPUS]
    if setup.name == "decoda":
        names.append("table2_check")
    return names


def figure_names(setup: Setup) -> list[str]:
    names = ["learning_curves", "errors_by_category"]
    if _has_aer(setup):
        names.append("word_shifts")
    if rows.networks(setup):
        names.append("loss_curves")
    return names


def _names_of_tests(setup: Setup) -> list[str]:
    """Returns a short, distinct name for each entry of the study's `test`."""
    stems = [Path(entry).name.split(".")[0] for entry in setup.study.test]
    names = [re.sub(r"\W+", "_", stem).strip("_") for stem in stems]
    are_distinct = len(set(names)) == len(names)
    is_any_reserved = "" in names or "pm" in names  # table5_pm is another table
    if are_distinct and not is_any_reserved:
        return names
    return [f"{name}{number}" for number, name in enumerate(names, 1)]


def position_of_test(setup: Setup, test: str) -> int:
    if test not in _names_of_tests(setup):
        raise LexadaptError(f"study {setup.name} has no test file {test}")
    return _names_of_tests(setup).index(test)


def learns_vectors(setup: Setup) -> bool:
    return setup.has_written_text() and not setup.study.vectors


def settings_to_note(setup: Setup) -> dict[str, Any]:
    settings = setup.hyperparameters.model_dump(mode="json") | {
        **setup.plan.config.model_dump(include={"partitions", "systems", "resamples"}),
        "seeds": len(setup.seeds),
        "study": setup.name,
        "studies": {setup.name: setup.study.model_dump()},
    }
    return _without_folders(settings)


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_folders(item) for item in value]
    is_local = isinstance(value, str) and value.startswith(("/", "~/", "../"))
    return Path(value).name if is_local else value
