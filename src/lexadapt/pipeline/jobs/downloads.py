"""Downloads. Each leaves alone what is already there, whoever asks."""

import json
from pathlib import Path

from pydantic import BaseModel

from lexadapt.downloads import wikimedia
from lexadapt.downloads.pinned import fetch
from lexadapt.downloads.settings import Download
from lexadapt.io.outputs import write_text


def download(pins: dict[Path, Download], contact: str | None) -> None:
    fetch(pins, contact)


class Stream(BaseModel):
    url: str
    mirrored: str
    max_words: int | None
    instead: Path  # where the user may put a dump


def stream_wikipedia(dump: Path, stream: Stream, contact: str | None) -> None:
    """The URL and the export's month are noted beside the dump, for the provenance."""
    if not dump.exists():
        month = wikimedia.stream_wikipedia(
            stream.mirrored, dump, stream.max_words, stream.instead, contact
        )
        write_text(dump.with_suffix(".source"), json.dumps({"url": stream.url, "month": month}))
