"""What the walk-through's two rounds of corrections gain, on Switchboard's dev calls."""

import measure  # isort: skip


import starter_scores

from lexadapt.api.training import TrainingFiles, trained
from lexadapt.config.loading import defaults
from lexadapt.corpus.selection import choose
from lexadapt.corpus.sentence import head

WORDS_PER_ROUND, WORDS_SCORED = 1700, 15_000

if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    starter, (pool, dev) = measure.starter("en"), starter_scores.switchboard(options.data_dir)
    dev = head(dev, WORDS_SCORED)
    rows, corrected = [["starter", 0, measure.error(starter, dev), measure.NOTHING]], []
    for number, step in enumerate(("first round", "second round"), 1):
        chosen = choose([s.forms for s in pool], WORDS_PER_ROUND, [s.forms for s in corrected])
        corrected += [pool[position]._replace(is_turn=True, layers={}) for position in chosen]
        given = TrainingFiles(corrected, start_from=starter)
        began = measure.cpu_time()
        model = trained("bilstm", given, defaults(), seed=1)
        seconds = round(measure.cpu_time() - began)
        rows.append([step, number * WORDS_PER_ROUND, measure.error(model, dev), seconds])
    measure.table("walkthrough", "model corrected_words error seconds", rows, options)
