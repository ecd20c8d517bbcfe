"""The entries of workflow/starters.yaml."""

from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from lexadapt.core.settings import Paths, Settings
from lexadapt.downloads.settings import Download
from lexadapt.tokeniser.settings import TokeniserRules

# What a starter does to its treebanks.
Change = Literal["fillers", "respellings", "repairs", "tags", "lemmas", "persons"]


class Fillers(Settings):
    """The words of speech that a written treebank lacks."""

    anywhere: list[str]
    openers: list[str] = []  # which start a turn, or make a whole one
    labels: dict[Literal["upos", "xpos"], str]
    fragment_labels: dict[Literal["upos", "xpos"], str] = {}  # else as `labels`
    # How some words, or `-endings`, are said: as many words as they are written with.
    # `has/AUX` is respelt only with that tag, and after a pronoun or a name.
    respellings: dict[str, str] = {}

    @field_validator("respellings")
    @classmethod
    def _keep_their_length(cls, respellings: dict[str, str]) -> dict[str, str]:
        for written, said in respellings.items():
            if not 0 < len(written.split()) == len(said.split()):
                raise ValueError(f"{said!r} must have as many words as {written!r}")
        return respellings


class Starter(Settings):
    """All that makes a language's ready model."""

    description: str
    credits: list[str]
    spoken: Paths
    written: Paths
    untagged: Paths = []  # punctuated transcripts, for the starts of sentences
    same_guidelines: bool = False  # else the written treebanks' habits are kept apart
    language: str | None = None  # if it is not the code of the Wikipedia
    downloads: dict[str, Download | None] = {}  # beside the studies' pins
    tag_column: Literal["upos", "xpos"]
    punctuation: list[str]  # its tags
    wikipedia: str
    tokeniser: TokeniserRules
    fillers: Fillers
    without: list[Change] = []
    settings: dict[str, Any]  # changes to the hyperparameters

    @model_validator(mode="after")
    def _has_a_treebank(self) -> Self:
        if not (self.spoken or self.written):
            raise ValueError("a starter needs a `spoken` or a `written` treebank")
        return self
