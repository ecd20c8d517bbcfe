"""Downloads. No edit to any code repeats one."""

import json
import logging
from pathlib import Path

from lexadapt.core.files import sha256
from lexadapt.core.outputs import write_text
from lexadapt.written.download import content_digest, fetch
from lexadapt.written.settings import Download
from lexadapt.written.wikimedia import stream_wikipedia

logger = logging.getLogger(__name__)


def download(
    out: Path, files: list[Path], pins: list[Download], contact: str | None, receipts: Path
) -> None:
    """Fetches what is missing, and checks what the user brought."""
    missing = {}
    for path, pin in zip(files, pins, strict=True):
        if not path.exists():
            missing[path] = pin
        elif content_digest(path, pin) != pin.sha256:
            logger.warning("%s is not the pinned release: its checksum differs", path)
    fetch(missing, contact)
    for path, pin in missing.items():
        write_text(receipts / f"{sha256(path)}-{pin.sha256}", pin.url)


def wikipedia(
    out: Path, url: str, max_words: int | None, mirrored: str, contact: str | None, instead: Path
) -> None:
    month = stream_wikipedia(mirrored, out / "wikipedia.xml.gz", max_words, instead, contact)
    write_text(out / "source.json", json.dumps({"url": url, "month": month}))
