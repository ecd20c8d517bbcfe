"""How a tagged corpus is laid out and cut."""

import re
from typing import Literal, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from lexadapt.core.settings import Settings

Column = PositiveInt | str | None


class Layout(Settings):
    format: Literal["auto", "conllu", "columns", "inline"]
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

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.dialogs == "column") != (self.dialog_column is not None):
            raise ValueError("`dialogs: column` and `dialog_column` go together")
        if self.delimiter not in (None, "tab", "space") and len(self.delimiter or "") != 1:
            raise ValueError("the delimiter is one character, `tab` or `space`")
        try:
            groups = re.compile(self.dialog_pattern).groups
        except re.error as error:
            raise ValueError(f"dialog_pattern is no regular expression: {error}") from error
        if not groups:
            raise ValueError("dialog_pattern needs a (group) around the dialog's name")
        return self


class Cuts(Settings):
    unit: Literal["dialogs", "words"]
    D10: PositiveInt
    D50: PositiveInt
    D100: PositiveInt

    @model_validator(mode="after")
    def _nested(self) -> Self:
        if not self.D10 <= self.D50 <= self.D100:
            raise ValueError("partitions are nested, so D10 <= D50 <= D100")
        return self


class Draw(Settings):
    """Which sentences of the pool an experiment trains on, at a partition's word count."""

    method: Literal["first", "shuffled-dialogs", "random-sentences", "chosen"]
    seed: NonNegativeInt | None  # None draws anew for each training seed
