"""Tokenising the written text."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Literal

from lexadapt.corpus.sentence import load_sentences
from lexadapt.io.outputs import write_text
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.written.sources import read_passages, read_text
from lexadapt.written.text import tokenise_passages


def tokenise(
    sources: list[Path],
    rules: TokeniserRules,
    max_words: int | Literal["all"],
    encoding: str,
    has_transcripts: bool,
    threads: int,
    tokens: Path,
    word_count: Path,
    pool: Path | None = None,
) -> None:
    """Cuts the written text into words: as the `pool` of tagged speech is cut, if one is given."""
    if pool:
        rules = learn_rules(load_sentences(pool), rules)
    # By name, so that an edit to the readers counts only where there are transcripts.
    name = "lexadapt.transcripts.prose:read_transcript_or_text"
    passages = read_passages(
        sources, encoding, resolve_name(name) if has_transcripts else read_text
    )
    limit = None if max_words == "all" else max_words
    write_text(word_count, str(tokenise_passages(passages, tokens, rules, limit, threads)))
