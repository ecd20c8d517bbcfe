"""How a tagged corpus is laid out and cut."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, NonNegativeInt, PositiveInt, model_validator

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
