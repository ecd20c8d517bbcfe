"""The file that lists the test words of one training size by kind, W1 to W4."""

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from lexadapt.io.outputs import write_lines
from lexadapt.io.spreadsheets import as_text, from_text
from lexadapt.paper.categories import category
from lexadapt.text.words import normalise


def write_word_list(
    path: Path, forms: Iterable[str], v_task: Container[str], v_emb: Container[str]
) -> None:
    """Writes each distinct word with its count, by kind and then from the commonest."""
    counts = Counter(map(normalise, forms))
    rows = sorted((category(word, v_task, v_emb), -count, word) for word, count in counts.items())
    lines = (f"{as_text(word)}\t{kind}\t{-count}" for kind, count, word in rows)
    write_lines(path, ["word\tcategory\tcount", *lines])


def vocabularies(path: Path) -> tuple[set[str], set[str]]:
    """Returns the listed words of V_task, and those of V_emb."""
    with path.open(encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines][1:]
    v_task = {from_text(word) for word, kind, _ in rows if kind in ("W1", "W3")}
    return v_task, {from_text(word) for word, kind, _ in rows if kind in ("W1", "W2")}
