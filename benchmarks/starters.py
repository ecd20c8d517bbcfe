"""The starters' dev errors, and what the walk-through's two rounds of corrections gain."""

import measure  # isort: skip

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from lexadapt.api.starter import starter_model
from lexadapt.api.training import Given, trained
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import Sentence
from lexadapt.evaluation.tally import score_model
from lexadapt.models.bundle import Bundle

WORDS_PER_ROUND, SEEDS = 1700, (1, 2, 3)
Row = list[str | float]


def french(starter: Bundle, study: measure.Study) -> Iterator[Row]:
    scores = score_model(starter, study.sentences("dev"), resamples=100)
    yield ["fr", "starter", "tag", scores["All"]]
    for layer in ("lemma", "feats", "uas", "las"):
        yield ["fr", "starter", layer, scores["layers"][layer]["error"]]


def english(starter: Bundle, study: measure.Study) -> Iterator[Row]:
    dev = study.sentences("dev")
    scored = {sentence.dialog for sentence in dev}
    pool = [sentence for sentence in study.sentences("pool") if sentence.dialog not in scored]
    yield ["en", "starter", "tag", measure.error(starter, dev)]
    corrected: list[Sentence] = []
    for step in ("first round", "second round"):
        chosen = choose([s.forms for s in pool], WORDS_PER_ROUND, [s.forms for s in corrected])
        corrected += [pool[position]._replace(is_turn=True) for position in chosen]
        given = Given(corrected, start_from=starter)
        models = (trained("bilstm", given, study.config, seed) for seed in SEEDS)
        yield ["en", step, "tag", mean(measure.error(model, dev) for model in models)]


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("--models", type=Path, help="a folder that has fr.model and en.model")
    options, rows = parser.parse_args(), []
    for language, name, score in ("fr", "open-french", french), ("en", "switchboard", english):
        if options.models:
            starter = Bundle.load(options.models / f"{language}.model")
        else:
            starter = starter_model(language, options.data_dir, None, {})
        rows += score(starter, measure.Study(name, options))
    measure.table("starters", "language step layer error", rows, options)
