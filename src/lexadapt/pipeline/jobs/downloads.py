"""Downloads. Each leaves alone what is already there, whoever asks."""

import json
import tempfile
from pathlib import Path

from lexadapt.core.outputs import write_text
from lexadapt.written import wikimedia
from lexadapt.written.download import fetch
from lexadapt.written.settings import Download


def download(pins: dict[Path, Download], contact: str | None) -> None:
    fetch(pins, contact)


def stream_wikipedia(
    dump: Path, url: str, mirrored: str, max_words: int | None, contact: str | None, instead: Path
) -> None:
    """The URL and the export's month are noted beside the dump, for the provenance."""
    if not dump.exists():
        month = wikimedia.stream_wikipedia(mirrored, dump, max_words, instead, contact)
        write_text(dump.with_suffix(".source"), json.dumps({"url": url, "month": month}))


def download_encoder(folder: Path, name: str) -> None:
    from lexadapt.taggers.transformer.encoder import Encoder

    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            Encoder(name, bfloat16=False).save(whole := Path(scratch, "encoder"))
            whole.rename(folder)
