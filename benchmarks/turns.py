"""F1 on retraced words and on sentence starts, of models that are trained on Switchboard itself.

A speaker's consecutive sentences make a turn, in lower case and without punctuation. It needs the
default run of `switchboard`.
"""

import measure  # isort: skip

from pathlib import Path

import starter_scores as scores

from lexadapt.corpus.layer_names import DISFLUENCY, SENTENCES
from lexadapt.corpus.sentence import head
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.taggers.data import TrainingData

# The tags are not scored here, so they are learned only as far as the encoder needs them.
QUICK_TAGS = {"adversarial_push": 0, "epochs": {"at_least": 1, "power": 0.8}}
SIZES = ("D50", "Dall")


def on_switchboard(study: measure.Study, size: str, data_dir: Path) -> Bundle:
    speech = head(scores.switchboard(data_dir)[0], study.setup.study.cuts.sizes[size])
    material = TrainingData(speech, study.lexicon("bilstm"), layers=[SENTENCES, DISFLUENCY])
    defaults = TaggingDefaults.of(speech, study.setup.study.tokeniser, 1)
    return fit_model(
        "bilstm", material, study.config.hyperparameters({"bilstm": QUICK_TAGS}), defaults, 1
    )


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    study, data_dir = measure.Study("switchboard", options), options.data_dir
    turns, rows = scores.bare_turns(scores.switchboard(data_dir)[1]), []
    for size in SIZES:
        guessed = scores.by_the_model(on_switchboard(study, size, data_dir), turns)
        rows.append(["Switchboard", f"Switchboard {size}", *scores.turn_scores(turns, guessed)])
    measure.table("turns", "speech system retraced starts", rows, options)
