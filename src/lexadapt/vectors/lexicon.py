"""Everything that the taggers take from written text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.core.files import open_bytes
from lexadapt.vectors.contexts import Contexts
from lexadapt.vectors.formats import read_vectors
from lexadapt.vectors.space import Space


@dataclass(frozen=True)
class Lexicon:
    space: Space
    # `bilstm` alone uses these two, and does without them if there was no written text.
    contexts: Contexts | None = None
    encoder: State | None = None

    def state(self) -> State:
        parts = {"space": self.space.state()}
        if self.contexts:
            parts["contexts"] = self.contexts.state()
        if self.encoder:
            parts["encoder"] = self.encoder
        return State(parts=parts)

    @classmethod
    def from_state(cls, state: State) -> Self:
        parts = state.parts
        contexts = Contexts.from_state(parts["contexts"]) if "contexts" in parts else None
        return cls(Space.from_state(parts["space"]), contexts, parts.get("encoder"))


def save_parts(path: Path, **parts: State) -> None:
    """Store one stage's share of a lexicon."""
    archive.save(State(parts=parts), path, "vectors")


def load_lexicon(*paths: Path) -> Lexicon:
    """Join the shares in our own files."""
    parts: dict[str, State] = {}
    for path in paths:
        parts |= archive.load(path, "vectors").parts
    return Lexicon.from_state(State(parts={"space": Space.empty().state()} | parts))


def load_study_lexicon(folder: Path) -> Lexicon:
    return load_lexicon(*sorted(folder.glob("*.zip")))


def is_ours(path: Path) -> bool:
    """Told by its first bytes, so that a truncated file is still reported as ours."""
    with open_bytes(path) as stream:
        return stream.read(4) == b"PK\x03\x04"


def open_lexicon(path: Path) -> Lexicon:
    """A file from `lexadapt embed`, or anyone's vectors."""
    return load_lexicon(path) if is_ours(path) else Lexicon(read_vectors(path).normalised())
