"""Tokenising the written text."""

from pathlib import Path

from lexadapt.core.outputs import write_text
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.text import tokenise_files


def tokenise(
    out: Path,
    sources: list[Path],
    rules: TokeniserRules,
    max_words: int | None,
    encoding: str,
    threads: int,
) -> None:
    files = [path / "wikipedia.xml.gz" if path.is_dir() else path for path in sources]
    words = tokenise_files(files, out / "tokens.txt", rules, max_words, encoding, threads)
    write_text(out / "words.txt", str(words))
