"""Everything that the taggers take from written text."""

import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from lexadapt.core.errors import LexadaptError
from lexadapt.io import archive
from lexadapt.io.archive import State
from lexadapt.io.files import ZIP_MAGIC, describe, first_bytes, open_bytes, peek
from lexadapt.vectors.contexts import Contexts
from lexadapt.vectors.formats import read_vectors
from lexadapt.vectors.space import Space


@dataclass(frozen=True)
class Lexicon:
    space: Space
    # `bilstm` alone uses these two, and does without them if there was no written text.
    contexts: Contexts | None = None
    encoder: State | None = None
    pretrained: State | None = None  # a frozen transformer, which takes the place of those two
    notes: dict[str, float] = field(default_factory=dict)  # what was measured of the vectors

    def state(self) -> State:
        parts = {"space": self.space.state()}
        if self.contexts:
            parts["contexts"] = self.contexts.state()
        if self.encoder:
            parts["encoder"] = self.encoder
        if self.pretrained:
            parts["pretrained"] = self.pretrained
        return State(parts=parts)

    @classmethod
    def from_state(cls, state: State) -> Self:
        parts = state.parts
        space = Space.from_state(parts["space"]) if "space" in parts else Space.empty()
        contexts = Contexts.from_state(parts["contexts"]) if "contexts" in parts else None
        notes = parts["space"].values.get("notes", {}) if "space" in parts else {}
        return cls(space, contexts, parts.get("encoder"), parts.get("pretrained"), notes)


def save_parts(path: Path, **parts: State) -> None:
    """Store one stage's share of a lexicon."""
    archive.save(State(parts=parts), path, "vectors")


def load_parts(*paths: Path | None) -> State:
    """Joins the parts of a lexicon that several stages saved. Of two namesakes, the last wins."""
    parts: dict[str, State] = {}
    for path in filter(None, paths):
        parts |= archive.load(path, "vectors").parts
    return State(parts=parts)


def load_lexicon(*paths: Path | None) -> Lexicon:
    return Lexicon.from_state(load_parts(*paths))


def open_vectors(path: Path) -> tuple[str, State] | Space:
    """Returns a lexadapt archive with its kind, or anyone's vectors. The file is read once."""
    if path.is_file() and first_bytes(path) == ZIP_MAGIC:
        with path.open("rb") as stream:
            return archive.read(stream, path, "model or vectors")
    with open_bytes(path) as source:
        start, whole = peek(source, len(ZIP_MAGIC))
        if start != ZIP_MAGIC:
            return read_vectors(whole, path)
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(whole, copy)
            return archive.read(copy, path, "model or vectors")


def as_lexicon(opened: tuple[str, State] | Space, path: Path) -> Lexicon:
    if isinstance(opened, Space):
        return Lexicon(opened)
    if opened[0] != "vectors":
        raise LexadaptError(f"{describe(path)}: a {opened[0]} file, not a vectors file")
    with archive.damage_reported(path, "vectors"):
        return Lexicon.from_state(opened[1])


def open_lexicon(path: Path) -> Lexicon:
    """Opens a file of `lexadapt embed`, or anyone's vectors, keyed as the taggers look words up."""
    opened = open_vectors(path)
    return as_lexicon(opened.normalised() if isinstance(opened, Space) else opened, path)
