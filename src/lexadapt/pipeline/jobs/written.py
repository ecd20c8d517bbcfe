"""Tokenising the written text."""

from pathlib import Path

from lexadapt.written.settings import TokeniserRules
from lexadapt.written.text import tokenise_files


def tokenise(
    sources: list[Path],
    text: Path,
    rules: TokeniserRules,
    max_words: int | None,
    encoding: str,
    threads: int,
) -> None:
    tokenise_files(sources, text, rules, max_words, encoding, threads)
