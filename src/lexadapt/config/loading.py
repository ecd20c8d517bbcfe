"""The config, checked before any job starts, with messages that name the file and the line."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.project import DEFAULT_FILES
from lexadapt.io.yaml_files import locate, merge, read_yaml
from lexadapt.taggers.registry import built_in
from lexadapt.tokeniser.settings import Marks

Keys = tuple[str, ...]


@cache
def default_values() -> dict[str, Any]:
    """Returns the default files as one mapping, unchecked."""
    return {key: value for path in DEFAULT_FILES for key, value in read_yaml(path).items()}


@cache
def defaults() -> Config:
    return load_config(None)


def load_config(path: Path | None, changes: Mapping[str, Any] | None = None) -> Config:
    """Returns the defaults, changed by a user's file and then by `changes`."""
    from_file = read_yaml(path) if path else {}
    return check_config(merge(from_file, changes or {}), [path] if path else [])


def check_config(changes: Mapping[str, Any], user_files: Sequence[Path]) -> Config:
    """Returns the defaults with these changes. The files serve to locate a mistake."""
    raw, files = merge(default_values(), changes), [*DEFAULT_FILES, *user_files]
    complete = _null_strings(raw)
    shared, studies = complete.get("study_defaults"), complete.get("studies")
    if isinstance(shared, dict) and isinstance(studies, dict):
        complete["studies"] = {
            name: _whole_study(shared, study) if isinstance(study, dict) else study
            for name, study in studies.items()
        }
    within: Keys = ()
    try:
        config = Config.model_validate(complete)
        for within, changes in _changes(config):  # noqa: B007 (it locates a mistake)
            config.hyperparameters(changes)
    except ValidationError as error:
        raise LexadaptError(_explain(error, within, complete, files)) from None
    for keys, cause in _faults(config):
        raise LexadaptError(_message(keys, cause, complete, files))
    return config.model_copy(update={"marks": _with_our_marks(config.marks)})


def _with_our_marks(given: Marks) -> Marks:
    """A user who lists one more event does not mean to lose ours."""
    ours = default_values()["marks"]
    return Marks(**{key: list(dict.fromkeys([*items, *ours[key]])) for key, items in given})


def _whole_study(shared: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    study = merge(shared, given)
    if study.get("learn_tokeniser") is None:
        study["learn_tokeniser"] = "tokeniser" not in given
    return study


def check_sizes(config: Config, study: str, sizes: list[str], user_files: Sequence[Path]) -> None:
    """Refuses sizes that cannot be cut. It is asked only of the sizes that a run builds."""
    if fault := config.studies[study].size_fault(sizes):
        size, cause = fault
        value = config.studies[study].cuts.sizes.get(size)
        in_study = locate(("studies", study, "cuts", size), value, user_files)
        where = in_study or locate(("study_defaults", "cuts", size), value, user_files)
        raise LexadaptError(f"{where + ': ' if where else ''}studies.{study}.cuts: {cause}")


def _changes(config: Config) -> Iterator[tuple[Keys, dict[str, Any]]]:
    for name, experiment in config.experiments.items():
        for label, variant in experiment.variants.items():
            keys = ("experiments", name, "variants", label)
            yield keys, variant.changes()
            for study in variant.in_study:
                yield (*keys, "in_study", study), variant.changes(study)
    for language, starter in config.starters.items():
        yield ("starters", language, "settings"), starter.settings


def _faults(config: Config) -> Iterator[tuple[Keys, str]]:
    for name in config.study:
        if name not in config.studies and config.study not in (["auto"], ["all"]):
            yield (
                ("study",),
                f"{name!r} is not one of {', '.join(['auto', *config.studies, 'all'])}",
            )
    for name in sorted(config.plugins.keys() & built_in().keys()):
        yield ("plugins", name), "that is the name of a built-in system"
    for name in config.systems:
        try:
            config.settings_of(config.system(name))
        except LexadaptError as error:
            yield ("systems",), str(error)
    for key, value in config.resources:
        if value != default_values()["resources"][key]:
            cause = "Tables 2-5 keep to the paper's resources: set this in an experiment's variant"
            yield ("resources", key), cause
    if config.task != "tag":
        yield ("task",), "Tables 2-5 are about the tag: set this in an experiment's variant"
    for name, experiment in config.experiments.items():
        for study in sorted(set(experiment.studies or ()) - config.studies.keys()):
            yield ("experiments", name, "studies"), f"there is no study {study!r}"
        for label, variant in experiment.variants.items():
            for size in sorted(set(variant.partitions or ()) - set(experiment.partitions)):
                keys = ("experiments", name, "variants", label, "partitions")
                yield keys, f"{size} is not among the experiment's sizes"
            for study in sorted(variant.in_study.keys() - config.studies.keys()):
                keys = ("experiments", name, "variants", label, "in_study")
                yield keys, f"there is no study {study!r}"


def _null_strings(value: Any) -> Any:
    """`--config` hands nested values over as strings. pydantic reads all of them but null."""
    if isinstance(value, Mapping):
        return {key: _null_strings(item) for key, item in value.items()}
    return None if value == "null" else value


def _explain(
    error: ValidationError, within: Keys, raw: dict[str, Any], files: Sequence[Path]
) -> str:
    problems = error.errors()
    first = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    keys: list[str] = []
    parent = value = raw
    for key in (*within, *first["loc"]):  # pydantic adds steps that are no keys
        if isinstance(value, dict) and key in value:
            parent, value = value, value[key]
            keys.append(str(key))
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        cause = "unknown key" + hint(keys[-1], [str(key) for key in parent if key != keys[-1]])
    elif first["type"] == "missing":
        cause = f"`{first['loc'][-1]}` is missing"
    elif not isinstance(first["input"], dict):
        cause += f" (it is {shown(first['input'])})"
    return _message(tuple(keys), cause, raw, files)


def hint(name: str, choices: Sequence[str]) -> str:
    """Returns the end of a message about a misspelt name, if one of the choices is close."""
    close = difflib.get_close_matches(name, choices, 1)
    return "".join(f"; did you mean `{choice}`?" for choice in close)


def _message(keys: Keys, cause: str, raw: dict[str, Any], files: Sequence[Path]) -> str:
    value: Any = raw
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    is_inherited = keys[:1] == ("studies",) and len(keys) > 2 and not locate(keys, value, files)
    if is_inherited and locate(shared := ("study_defaults", *keys[2:]), value, files):
        keys = shared
    return f"{locate(keys, value, files) or '--config'}: {'.'.join(keys)}: {cause}"
