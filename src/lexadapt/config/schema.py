"""The config as one typed model."""

import math
import os
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise, product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    TypeAdapter,
    model_validator,
)

from lexadapt.config.hyperparameters import Hyperparameters, WordLimit
from lexadapt.config.starters import Starter
from lexadapt.core.settings import LISTED, Name, Paths, Settings
from lexadapt.corpus.settings import Cuts, Holdout, Layout
from lexadapt.downloads.settings import Download
from lexadapt.io.yaml_files import merge
from lexadapt.tokeniser.settings import Marks, TokeniserRules

_Distinct = AfterValidator(lambda values: list(dict.fromkeys(values)))
Names = Annotated[list[Name], Field(min_length=1), LISTED, _Distinct]
Folder = Annotated[Path, AfterValidator(lambda path: Path(os.path.expanduser(path)))]
Target = Literal[
    "tuning", "ablation", "annotation", "sensitivity", "resources", "peers", "layers", "tasks"
]
# The paper's sizes mean its nested partitions, whatever their cuts.
_NESTED = ("D10", "D50", "D100", "Dall")


def _without_dropped_pins(pins: Any) -> Any:
    """A study drops a pin with null, as merging configs cannot remove a key."""
    if isinstance(pins, Mapping):
        return {file: pin for file, pin in pins.items() if pin is not None}
    return {} if pins is None else pins


class Study(Settings):
    description: str
    caveat: str | None
    seeds: PositiveInt
    train: Paths = Field(min_length=1)
    dev: Paths
    test: Paths
    holdout: Holdout
    interleave: bool
    downloads: Annotated[dict[str, Download], BeforeValidator(_without_dropped_pins)]
    cuts: Cuts
    layout: Layout
    keep_punctuation: bool
    written: Paths | None
    max_words: WordLimit
    written_encoding: str
    written_url: str | None
    vectors: str | None
    tokeniser: TokeniserRules
    learn_tokeniser: bool
    treebanks: Paths
    untagged: Paths | None
    outside: dict[Name, str]
    reference: list[Name] | None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.test or self.holdout.test):
            raise ValueError("a study needs `test` files, or a `holdout` of test dialogs")
        if not (self.written or self.written_url or self.vectors):
            raise ValueError("a study needs `written` text or ready `vectors`")
        return self

    def size_fault(self, names: list[str]) -> tuple[str, str] | None:
        """The first of these sizes that cannot be cut, and why."""
        sizes = self.cuts.sizes
        for name in names:
            if name not in sizes:
                return (
                    name,
                    f"the size {name} has no cut: give it one, or choose from {', '.join(sizes)}",
                )
        for smaller, larger in pairwise(name for name in _NESTED if name in names):
            if (sizes[smaller] or math.inf) > (sizes[larger] or math.inf):
                return (
                    smaller,
                    f"partitions are nested, so {smaller} may not be larger than {larger}",
                )
        return None

    def by_size(self, names: list[str]) -> list[str]:
        as_listed = list(self.cuts.sizes)
        return sorted(
            names,
            key=lambda name: (
                self.cuts.sizes[name] or math.inf,
                name == "Dall",
                as_listed.index(name),
            ),
        )


class StudyDefaults(Settings, extra="ignore"):
    """The part that the command line uses. The rest is checked in each study."""

    layout: Layout
    max_words: WordLimit
    tokeniser: TokeniserRules


class Variant(Settings, extra="allow"):
    """One arm of an experiment. Any key that is not named here changes the hyperparameters."""

    systems: Names | None = None
    seeds: PositiveInt | Literal["study"] | None = None
    partitions: Names | None = None
    in_study: dict[Name, dict[str, Any]] = {}  # further changes, by study

    def changes(self, study: str | None = None) -> dict[str, Any]:
        return merge(self.model_extra or {}, self.in_study.get(study or "", {}))


Shown = Literal["differences", "systems", "means", "layers", "verdicts", "unseen"]
_CHANGES = TypeAdapter(dict[str, Any])
_GRID = TypeAdapter(list[dict[str, dict[str, Any]]])  # each axis has its labels' changes


def _crossed(axes: list[dict[str, dict[str, Any]]]) -> dict[str, Any]:
    """Returns a variant for each way to take one entry from every axis."""
    return {
        "+".join(label for label, _ in entries): reduce(merge, (changes for _, changes in entries))
        for entries in product(*(axis.items() for axis in axes))
        if entries
    }


class Experiment(Settings):
    target: Target
    title: str
    scored_on: Literal["dev", "test"]
    partitions: Names
    systems: Names
    seeds: PositiveInt | Literal["study"]
    claims: bool  # also judge the paper's claims within each variant
    variants: dict[Name, Variant] = Field(min_length=1)
    studies: Names | None = None  # the only ones whose target builds it
    without_dev: bool = False  # train as if scored on dev, and so share those runs
    with_dev_at: list[Name] = []  # the sizes that keep the dev dialogs all the same
    shows: Shown = "differences"
    across: bool = False  # also judge the claims across the variants, taken as random draws
    costs: bool = False  # show time, speed and size
    gains: bool = False  # also show ER's gain, and the lengths of the vectors

    @model_validator(mode="before")
    @classmethod
    def _with_whole_variants(cls, given: Any) -> Any:
        """Spells out a `grid`, and lays each variant over the changes that `all_variants` share."""
        if not isinstance(given, dict):
            return given
        rest = dict(given)
        common = _CHANGES.validate_python(rest.pop("all_variants", None) or {})
        crossed = _crossed(_GRID.validate_python(rest.pop("grid", None) or []))
        if isinstance(listed := rest.get("variants", {}), dict):
            rest["variants"] = {
                label: merge(common, changes) if isinstance(changes, dict) else changes
                for label, changes in merge(crossed, listed).items()
            }
        return rest

    def leaves_out_dev(self, size: str) -> bool:
        return self.scored_on == "dev" or (self.without_dev and size not in self.with_dev_at)


class Config(Hyperparameters):
    study: Names
    data_dir: Folder
    results_dir: Folder
    partitions: Names
    systems: Names
    seeds: PositiveInt | None
    resamples: int = Field(ge=100)
    gpu_resources: dict[Name, int | str]
    contact: str | None = Field(pattern=r"^[ -~]+$")
    wikimedia_mirror: str | None
    marks: Marks
    temperatures: dict[Name, Annotated[float, Field(ge=0.01, le=100)]]
    study_defaults: StudyDefaults
    studies: dict[Name, Study]
    experiments: dict[Name, Experiment]
    starters: dict[Name, Starter]

    @property
    def word_limit(self) -> int | None:
        return self.hyperparameters({}).word_limit

    def hyperparameters(
        self, changes: Mapping[str, Any], study: str | None = None
    ) -> Hyperparameters:
        """Returns the run's hyperparameters for a study, with a variant's changes."""
        values = merge(self.model_dump(include=set(Hyperparameters.model_fields)), changes)
        if values["max_words"] is None:
            values["max_words"] = (self.studies[study] if study else self.study_defaults).max_words
        return Hyperparameters.model_validate(values)
