"""What the walk-through's two rounds of corrections gain, on Switchboard's dev calls."""

import measure  # isort: skip

from statistics import mean

import starter_scores

from lexadapt.api.training import TrainingFiles, trained
from lexadapt.config.loading import defaults
from lexadapt.corpus.selection import choose

WORDS_PER_ROUND, SEEDS = 1700, (1, 2, 3)

if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    starter, (pool, dev) = measure.starter("en"), starter_scores.switchboard(options.data_dir)
    rows, corrected = [["starter", 0, measure.error(starter, dev)]], []
    for number, step in enumerate(("first round", "second round"), 1):
        chosen = choose([s.forms for s in pool], WORDS_PER_ROUND, [s.forms for s in corrected])
        corrected += [pool[position]._replace(is_turn=True, layers={}) for position in chosen]
        given = TrainingFiles(corrected, start_from=starter)
        errors = (measure.error(trained("bilstm", given, defaults(), seed), dev) for seed in SEEDS)
        rows.append([step, number * WORDS_PER_ROUND, mean(errors)])
    measure.table("walkthrough", "model corrected_words error", rows, options)
