"""What it costs `lexadapt tag` to cut raw text into words by itself."""

import measure  # isort: skip

import io
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from udtools import udeval


def raw_text(model: Path, files: list[Path]) -> Iterator[tuple[str, float]]:
    """By UD's scorer, which counts a wrongly cut word as an error. Punctuation is kept."""
    gold = "".join(file.read_text(encoding="utf-8") for file in files)
    lines = gold.splitlines()
    raw = "".join(line.removeprefix("# text = ") + "\n" for line in lines if "# text = " in line)
    # As `text`, since the treebanks' square brackets hold words, not marks of noise.
    for name, kind, text in ("gold words", "conllu", gold), ("raw text", "text", raw):
        command = [measure.LEXADAPT, "tag", model, "--format", kind]
        tagged = subprocess.check_output(command, input=text, encoding="utf-8")
        scores = udeval.evaluate(*map(without_trees, (gold, tagged)))
        yield name, 100 - 100 * scores["UPOS"].f1


def without_trees(text: str) -> object:
    """The scorer wants a tree, so every word hangs from the first."""
    rows = [line.split("\t") for line in text.split("\n")]
    for row in rows:
        if row[0].isdigit():
            row[6:9] = ["0" if row[0] == "1" else "1", "dep", "_"]
    return udeval.load_conllu(io.StringIO("\n".join(map("\t".join, rows))), "", {})


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    study = measure.Study("open-french", options)
    files = [options.data_dir / entry for entry in study.setup.study.test]
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in ("D10", "D50"):
            study.model(size, "bilstm").save(model := Path(scratch, "model"))
            rows += [[size, *row] for row in raw_text(model, files)]
    measure.table("raw_text", "train input error", rows, options)
