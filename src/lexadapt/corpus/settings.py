"""How a tagged corpus is laid out and cut."""

import re
from typing import Annotated, Literal, Self

import regex
from pydantic import BeforeValidator, NonNegativeInt, PositiveInt, field_validator, model_validator

from lexadapt.core.settings import Name, Settings

Column = PositiveInt | str | None


def _no_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a size is a number")
    return value


class Layout(Settings):
    format: Literal["auto", "conllu", "columns", "inline", "swda"]
    encoding: str
    delimiter: str | None
    header: bool | None
    form_column: Column
    tag_column: Column
    sentence_column: Column
    dialog_column: Column
    dialogs: Literal["file", "newdoc", "sent_id", "column"]
    dialog_pattern: str
    drop_tags: list[str]
    boundary_tags: list[str]
    misc_features: bool

    @classmethod
    def plain(cls, encoding: str) -> Self:
        """Returns the layout in which everything is left to be guessed, and no word is left out."""
        given = {
            "misc_features": True,
            "format": "auto",
            "encoding": encoding,
            "dialogs": "newdoc",
            "dialog_pattern": "(.*)",
        }
        lists: dict[str, list[str]] = {"drop_tags": [], "boundary_tags": []}
        return cls.model_validate(dict.fromkeys(cls.model_fields) | given | lists)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.dialogs == "column") != (self.dialog_column is not None):
            raise ValueError("`dialogs: column` and `dialog_column` go together")
        if self.delimiter not in (None, "tab", "space") and len(self.delimiter or "") != 1:
            raise ValueError("the delimiter is one character, `tab` or `space`")
        if self.delimiter in ('"', "\n", "\r", "\0"):
            raise ValueError("a quote or a line's end cannot part columns")
        try:
            groups = re.compile(self.dialog_pattern).groups
        except re.error as error:
            raise ValueError(f"dialog_pattern is no regular expression: {error}") from error
        if not groups:
            raise ValueError("dialog_pattern needs a (group) around the dialog's name")
        return self


class Cuts(Settings, extra="allow"):
    """A unit, and any number of sizes by name."""

    __pydantic_extra__: dict[Name, Annotated[PositiveInt, BeforeValidator(_no_truth)] | None]
    unit: Literal["dialogs", "words"]

    @property
    def sizes(self) -> dict[str, int | None]:
        """Returns each training set's number of words. None takes the whole pool."""
        return {"Dall": None, **self.__pydantic_extra__}


class Holdout(Settings):
    """How many of the last dialogs of `train` serve as dev and as test."""

    dev: NonNegativeInt
    test: NonNegativeInt


class Draw(Settings):
    """Which sentences of the pool are trained on, at a partition's word count."""

    method: Literal["first", "shuffled-dialogs", "random-sentences", "chosen"]
    seed: NonNegativeInt | None  # None draws anew for each training seed

    @property
    def is_random(self) -> bool:
        return self.method in ("shuffled-dialogs", "random-sentences")

    @model_validator(mode="after")
    def _seed_counts(self) -> Self:
        if self.seed is not None and not self.is_random:
            raise ValueError(
                f"the method `{self.method}` draws nothing at random, so takes no seed"
            )
        return self


class Fillers(Settings):
    """The words of speech that a written treebank lacks."""

    anywhere: list[str]
    openers: list[str]  # which start a turn, or make a whole one
    asides: list[str] = []  # such as `you know`, which often stands within a repair
    labels: dict[Literal["upos", "xpos"], str]
    fragment_labels: dict[Literal["upos", "xpos"], str] = {}  # else as `labels`
    # How some words, or `-endings`, are said: as many words as they are written with.
    # `has/AUX` is respelt only with that tag, and after a pronoun or a name.
    doubles: dict[str, list[str]] = {}  # as `lookalikes.made_up_doubles` takes them
    respellings: dict[str, str] = {}

    @field_validator("respellings")
    @classmethod
    def _keep_their_length(cls, respellings: dict[str, str]) -> dict[str, str]:
        for written, said in respellings.items():
            if not 0 < len(written.split()) == len(said.split()):
                raise ValueError(f"{said!r} must have as many words as {written!r}")
        return respellings


class Marks(Settings):
    """What in a transcript is no word, and what is one word whatever it holds."""

    drop: list[str]
    events: list[str]
    signs: list[str]
    keep: list[str]

    @field_validator("drop", "signs", "keep")
    @classmethod
    def _are_patterns(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            try:
                if regex.fullmatch(f"()(?:{pattern})", ""):
                    raise ValueError(f"the pattern {pattern!r} matches nothing at all")
            except regex.error as error:
                raise ValueError(f"{pattern!r} is no regular expression: {error}") from error
        return patterns
