"""Tokenising the written text."""

from pathlib import Path
from pkgutil import resolve_name

from lexadapt.core.outputs import write_text
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.sources import read_passages, read_text
from lexadapt.written.text import tokenise_passages


def tokenise(
    sources: list[Path],
    rules: TokeniserRules,
    max_words: int | None,
    encoding: str,
    reader: str | None,
    threads: int,
    tokens: Path,
    word_count: Path,
) -> None:
    """`reader` names the function for sources that are more than dumps and plain text."""
    passages = read_passages(sources, encoding, resolve_name(reader) if reader else read_text)
    write_text(word_count, str(tokenise_passages(passages, tokens, rules, max_words, threads)))
