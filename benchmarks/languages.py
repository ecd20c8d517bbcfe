"""UPOS errors from 3,000 words of other languages, with no vectors: `--layers all` and the CRF."""

import measure  # isort: skip

from collections.abc import Iterator
from pathlib import Path

import lexadapt


def rows(data_dir: Path) -> Iterator[list[str | float]]:
    for train in sorted((data_dir / "languages").glob("*.train.conllu")):
        models = lexadapt.train(train, system="crf"), lexadapt.train(train, layers="all")
        scores = (lexadapt.evaluate(x, str(train).replace(".train.", ".test.")) for x in models)
        yield [train.name.split(".")[0], *(x["without_punctuation"]["error"] for x in scores)]


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    measure.table("languages", "treebank crf bilstm", rows(options.data_dir), options)
