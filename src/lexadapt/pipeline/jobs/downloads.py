"""Downloads. Each leaves alone what is already there, whoever asks."""

import json
from pathlib import Path

from pydantic import BaseModel

from lexadapt.core.outputs import scratch_folder, write_text
from lexadapt.written import wikimedia
from lexadapt.written.download import fetch
from lexadapt.written.settings import Download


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


def download_encoder(folder: Path) -> None:
    """The folder has the encoder's name, with -- for the slash."""
    from lexadapt.taggers.transformer.encoder import Encoder

    if not folder.exists():
        with scratch_folder(folder.parent) as scratch:
            Encoder(folder.name.replace("--", "/"), bfloat16=False).save(
                whole := Path(scratch, "encoder")
            )
            whole.rename(folder)
