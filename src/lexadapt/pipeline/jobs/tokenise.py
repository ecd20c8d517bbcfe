"""Tokenising the written text."""

from pathlib import Path
from pkgutil import resolve_name

from lexadapt.core.outputs import write_text
from lexadapt.corpus.sentence import load_sentences
from lexadapt.written.learned_rules import learn_rules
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
    pool: Path | None = None,
) -> None:
    """`reader` names the function for sources that are more than dumps and plain text.

    With a `pool` of tagged speech, the text is cut as that is.
    """
    if pool:
        rules = learn_rules(load_sentences(pool), rules)
    passages = read_passages(sources, encoding, resolve_name(reader) if reader else read_text)
    write_text(word_count, str(tokenise_passages(passages, tokens, rules, max_words, threads)))
