"""config.yaml as one typed model, checked before any job starts."""

import difflib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    ValidationError,
    model_validator,
)

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import line_error, read_lines
from lexadapt.core.project import PROJECT
from lexadapt.core.settings import Settings
from lexadapt.corpus.settings import Cuts, Draw, Layout
from lexadapt.taggers.settings import System, TaggerSettings
from lexadapt.vectors.settings import ContextSettings, VectorSettings
from lexadapt.written.settings import TokeniserRules

DEFAULTS_FILE = PROJECT / "config.yaml"

Size = Literal["D10", "D50", "D100", "Dall"]
# Names become folders and wildcards.
Name = Annotated[str, Field(pattern=r"^\w[\w.=+-]*$")]
_Listed = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Distinct = AfterValidator(lambda values: list(dict.fromkeys(values)))
Paths = Annotated[list[str], _Listed]
Sizes = Annotated[list[Size], Field(min_length=1), _Listed, _Distinct]
Systems = Annotated[list[System], Field(min_length=1), _Listed, _Distinct]


class Download(Settings):
    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Study(Settings):
    description: str
    caveat: str | None
    seeds: PositiveInt
    train: Paths = Field(min_length=1)
    dev: Paths
    test: Paths = Field(min_length=1)
    interleave: bool
    downloads: dict[str, Download]
    cuts: Cuts
    layout: Layout
    written: Paths | None
    written_encoding: str
    written_url: str | None
    vectors: str | None
    tokeniser: TokeniserRules

    @model_validator(mode="after")
    def _has_a_source_of_vectors(self) -> Self:
        if not (self.written or self.written_url or self.vectors):
            raise ValueError("a study needs `written` text or ready `vectors`")
        return self


class StudyDefaults(Settings, extra="ignore"):
    """The part that the command line uses. The rest is checked in each study."""

    layout: Layout
    tokeniser: TokeniserRules


class Recipe(TaggerSettings):
    """Every setting that an experiment may vary."""

    vectors: VectorSettings
    contexts: ContextSettings
    draw: Draw


class Experiment(Settings):
    target: Literal["tuning", "ablation", "annotation", "sensitivity"]
    title: str
    scored_on: Literal["dev", "test"]
    partitions: Sizes
    systems: Systems
    seeds: PositiveInt
    claims: bool  # also judge the paper's claims within each variant
    # Each variant's changes to the recipe, by its row's name.
    variants: dict[Name, dict[str, Any]] = Field(min_length=1)


class Config(Recipe):
    study: str
    data_dir: Path
    results_dir: Path
    partitions: Sizes
    systems: Systems
    seeds: PositiveInt | None
    max_words: PositiveInt | Literal["all"]
    resamples: int = Field(ge=100)
    study_defaults: StudyDefaults
    studies: dict[Name, Study]
    experiments: dict[Name, Experiment]

    def recipe(self, changes: Mapping[str, Any]) -> Recipe:
        own = self.model_dump(include=set(Recipe.model_fields))
        return Recipe.model_validate(merge(own, changes))


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings are merged, as Snakemake merges configs; anything else is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge(merged[key], value) if nested else value
    return merged


def read_yaml(path: Path) -> dict[str, Any]:
    text = "\n".join(line for _, line in read_lines(path))
    try:
        content = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise line_error(path, line, f"not valid YAML ({error.problem})") from error
    if not isinstance(content, dict):
        raise line_error(path, 1, "a config is a list of `key: value` lines")
    return content


@cache
def defaults() -> Config:
    return load_config(None)


def load_config(path: Path | None, changes: Mapping[str, Any] | None = None) -> Config:
    """The defaults, changed by a user's file and then by `changes`."""
    raw = merge(read_yaml(DEFAULTS_FILE), read_yaml(path) if path else {})
    return check_config(merge(raw, changes or {}), [DEFAULTS_FILE, *filter(None, [path])])


def check_config(raw: Mapping[str, Any], files: Sequence[Path]) -> Config:
    """`files` are where `raw` came from, the last winning; they serve to locate a mistake."""
    complete = _null_strings(raw)
    shared, studies = complete.get("study_defaults"), complete.get("studies")
    if isinstance(shared, dict) and isinstance(studies, dict):
        complete["studies"] = {
            name: merge(shared, own) if isinstance(own, dict) else own
            for name, own in studies.items()
        }
    within: tuple[str, ...] = ()
    try:
        config = Config.model_validate(complete)
        for name, experiment in config.experiments.items():
            for variant, changes in experiment.variants.items():
                within = ("experiments", name, "variants", variant)
                config.recipe(changes)
    except ValidationError as error:
        raise LexadaptError(_explain(error, within, complete, files)) from None
    if config.study != "auto" and config.study not in config.studies:
        choices = ", ".join(["auto", *config.studies])
        where = _locate(["study"], config.study, files)
        raise LexadaptError(f"{where}: study: {config.study!r} is not one of {choices}")
    return config


def _null_strings(value: Any) -> Any:
    """`--config` hands nested values over as strings. pydantic reads all of them but null."""
    if isinstance(value, Mapping):
        return {key: _null_strings(item) for key, item in value.items()}
    return None if value == "null" else value


def _explain(
    error: ValidationError, within: Sequence[str], raw: dict[str, Any], files: Sequence[Path]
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
        close = difflib.get_close_matches(keys[-1], [str(k) for k in parent if k != keys[-1]], 1)
        cause = "unknown key" + "".join(f"; did you mean `{key}`?" for key in close)
    elif first["type"] == "missing":
        cause = f"`{first['loc'][-1]}` is missing"
    elif not isinstance(first["input"], dict):
        cause += f" (it is {first['input']!r})"
    return f"{_locate(keys, value, files)}: {'.'.join(keys)}: {cause}"


def _locate(keys: Sequence[str], value: Any, files: Sequence[Path]) -> str:
    """The file and line that gave `value` to `keys`."""
    for path in reversed(files):
        node = yaml.compose(path.read_text(encoding="utf-8"))
        given: Any = read_yaml(path)
        for key in keys:
            entries = node.value if isinstance(node, yaml.MappingNode) else []
            if not (found := [entry for entry in entries if entry[0].value == key]):
                break
            (name, node), given = found[-1], given.get(key)
        else:
            if keys and (given == value or isinstance(value, dict)):
                return f"{path}, line {name.start_mark.line + 1}"
    return "--config"
