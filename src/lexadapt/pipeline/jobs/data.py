"""Downloads."""

from pathlib import Path

from lexadapt.written.download import fetch, stream_dump


def download(file: Path, url: str, sha256: str) -> None:
    fetch(url, file, sha256)


def stream_wikipedia(text: Path, url: str, max_words: int | None, folder: Path) -> None:
    stream_dump(url, text, max_words, folder)
