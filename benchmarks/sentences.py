"""How well `bilstm` finds where sentences start within a turn, on Switchboard's dev calls at D50.

A caller's consecutive rows make a turn, in lower case and without punctuation.
"""

import measure  # isort: skip

import csv
import io
import zipfile
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path

from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.partitions import by_dialog
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.swda import PUNCTUATION, tagged_words
from lexadapt.evaluation.layer_scores import SpanScore
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import TaggingDefaults
from lexadapt.taggers.annotation import sentence_starts
from lexadapt.taggers.training import Material


def turns(corpus: Path, calls: list[list[Sentence]]) -> Iterator[list[Sentence]]:
    with zipfile.ZipFile(corpus) as archive:
        for call in calls:
            ending = f"_{call[0].dialog.removeprefix('sw')}.utt.csv"
            [name] = [n for n in archive.namelist() if n.endswith(ending) and n.startswith("swda/")]
            rows = csv.DictReader(io.StringIO(archive.read(name).decode(), newline=""))
            callers = [
                row["caller"]
                for row in rows
                if any(tag not in PUNCTUATION for _, tag in tagged_words(row["pos"]))
            ]
            for _, turn in groupby(zip(callers, call, strict=True), lambda pair: pair[0]):
                yield [sentence for _, sentence in turn]


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    study = measure.Study("switchboard", options)
    speech = study.sentences("D50")
    gold = list(turns(options.data_dir / "swda/swda.zip", by_dialog(study.sentences("dev"))))
    words = [[form.lower() for sentence in turn for form in sentence.forms] for turn in gold]
    material = Material(speech, study.lexicon("bilstm"), layers=[SENTENCES])
    defaults, rows = TaggingDefaults.of(speech, study.setup.study.tokeniser, 1), []
    for seed in study.setup.seeds:
        model, score = (
            fit_model("bilstm", material, study.setup.recipe, defaults, seed),
            SpanScore(),
        )
        found = sentence_starts(model.predictor, words, [range(len(own)) for own in words])
        for turn, starts in zip(gold, found, strict=True):
            right = accumulate(len(sentence.forms) for sentence in turn[:-1])
            score.add(
                turn[0].dialog, *({(at, at, "") for at in own} for own in (right, starts[1:]))
            )
        summary = score.summary(resamples=100)
        rows.append([seed, summary["precision"], summary["recall"], summary["f1"]])
    measure.table("sentences", "seed precision recall f1", rows, options)
