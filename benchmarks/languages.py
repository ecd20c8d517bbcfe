"""UPOS errors from 3,000 words of other languages: the CRF, and `bilstm` with and without XLM-R."""

import measure  # isort: skip

from collections.abc import Iterator
from pathlib import Path

import lexadapt


def rows(data_dir: Path) -> Iterator[list[str | float]]:
    for train in sorted((data_dir / "languages").glob("*.train.conllu")):
        models = (
            lexadapt.train(train, system="crf"),
            lexadapt.train(train, layers="all"),
            lexadapt.train(train, layers="all", encoder="FacebookAI/xlm-roberta-base"),
        )
        scores = (lexadapt.evaluate(x, str(train).replace(".train.", ".test.")) for x in models)
        yield [train.name.split(".")[0], *(x["without_punctuation"]["error"] for x in scores)]


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    measure.table("languages", "treebank crf light encoder", rows(options.data_dir), options)
