"""F1 on retraced words and on sentence starts, in bare turns; and MLU from our %mor.

A speaker's consecutive sentences make a turn, in lower case and without punctuation. It needs the
default run of `switchboard`, and the models of `starters.py`.
"""

import measure  # isort: skip

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pylangacq
import starter_scores as scores

from lexadapt.cli.main import main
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


def mlu(data_dir: Path) -> Iterator[list[str | float]]:
    for session in sorted((data_dir / "chat").glob("*.cha")):
        with tempfile.TemporaryDirectory() as folder:
            model, ours = measure.STARTERS / "en.model", Path(folder, session.name)
            main(["tag", str(model), str(session), "-o", str(ours)], standalone_mode=False)
            values = (pylangacq.read_chat(str(x), strict=False).mlum()[0] for x in (session, ours))
            yield [session.stem, *values]


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    study, data_dir = measure.Study("switchboard", options), options.data_dir
    english = scores.bare_turns(scores.switchboard(data_dir)[1])
    french = scores.bare_turns(scores.spoken_french(data_dir))
    models = {f"Switchboard {size}": on_switchboard(study, size, data_dir) for size in SIZES}
    rows = []
    for speech, turns, systems in (
        ("Switchboard", english, models | {"the English starter": measure.starter("en")}),
        ("French", french, {"the French starter": measure.starter("fr")}),
    ):
        repeats, _ = scores.turn_scores(turns, scores.by_exact_repeats(turns))
        rows.append([speech, "exact repeats", repeats, measure.NOTHING])
        for name, model in systems.items():
            rows.append(
                [speech, name, *scores.turn_scores(turns, scores.by_the_model(model, turns))]
            )
    measure.table("turns", "speech system retraced starts", rows, options)
    measure.table("mlu", "session from_its_own_mor from_ours", mlu(data_dir), options)
