"""The files that steps leave for each other."""

import json
from pathlib import Path
from typing import Any

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.vectors.lexicon import Lexicon, load_lexicon

LEXICON, NOTES = "lexicon.zip", "notes.json"


def lexicon_of(folders: list[Path]) -> Lexicon:
    return load_lexicon(*(folder / LEXICON for folder in folders))


def run_of(folder: Path, seed: int) -> State:
    return archive.load(folder / f"seed{seed}.zip", "run")


def notes_of(folder: Path, seed: int | None = None) -> dict[str, Any]:
    """What was measured on the way, which no result depends on."""
    path = folder / (NOTES if seed is None else f"seed{seed}.json")
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
