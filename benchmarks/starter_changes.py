"""What each change that a starter makes to its treebanks gains on whole dev sets.

Small starters are built, with every change and without each. A change stays only if some error
rises without it by over 0.2 points, and by over twice the gap between the two seeds; for an F1,
by over a point.
"""

import measure  # isort: skip

from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import starter_scores as scores

from lexadapt.config.loading import check_config, defaults
from lexadapt.config.starters import Change
from lexadapt.downloads.store import Store
from lexadapt.io.outputs import scratch_folder
from lexadapt.io.yaml_files import merge
from lexadapt.models.build import fit_model, pretrained_lexicon
from lexadapt.models.bundle import Bundle
from lexadapt.neural.encoders.pretrained import Text, Transformer
from lexadapt.starters.data import starter_data
from lexadapt.taggers.registry import BEST

CHANGES: dict[str, list[Change]] = {
    "en": ["tags", "lemmas", "persons", "respellings", "fillers", "repairs"],
    "fr": ["repairs"],
}
FEWER_FILES = {
    "en": {
        "spoken": ["ud/en_eslspok-ud-dev.conllu", "childes/Laura_Braunwald_eud_gold.conllu"],
        "written": ["ud/en_ewt-ud-dev.conllu", "ud/en_ewt-ud-test.conllu"],
        "untagged": [],
    },
    "fr": {"written": ["ud/fr_gsd-ud-dev.conllu"]},
}
FEWER_EPOCHS = {"bilstm": {"with_encoder": {"epochs": {"at_10k_words": 9, "at_least": 4}}}}
FROM_RAW_TURNS = {"en": [("GUM", "bare"), ("CHILDES", "edited")], "fr": [("French", "bare")]}
Scores = dict[tuple[str, str], float]  # by the speech and the measure


def remembering_states() -> object:
    """Returns a `Transformer.__call__` that encodes no text twice, as the trials share most."""
    encode, known = Transformer.__call__, dict[Text, np.ndarray]()

    def states(transformer: Transformer, text: Text) -> np.ndarray:
        if text not in known:
            known[text] = encode(transformer, text).astype(np.float16)
        return known[text].astype(np.float32)

    return states


def scores_of(model: Bundle, language: str, data_dir: Path) -> Scores:
    found: Scores = {}
    with scratch_folder(None) as folder:
        model.save(path := folder / "model")
        for corpus, style in FROM_RAW_TURNS[language]:
            gold = scores.gold_of(corpus, data_dir)
            errors = scores.from_raw_turns(scores.by_the_command(path), gold, style == "bare")
            found |= {(corpus, name): errors[name] for name in scores.MEASURES[corpus]}
    speech = "Switchboard" if language == "en" else "French"
    gold = scores.switchboard(data_dir)[1] if language == "en" else scores.spoken_french(data_dir)
    turns = scores.bare_turns(gold)
    retraced, starts = scores.turn_scores(turns, scores.by_the_model(model, turns))
    found[speech, "retraced"] = retraced
    if language == "en":
        found |= {(speech, "starts"): starts, (speech, "XPOS"): measure.error(model, gold)}
    return found


def trials(language: str, data_dir: Path) -> Iterator[list[str | float]]:
    entry = defaults().starters[language].model_copy(update=FEWER_FILES[language])
    config = check_config(merge(entry.settings, FEWER_EPOCHS), [])
    lexicon, store = pretrained_lexicon(config), Store(data_dir, None, None)
    for without, seed in [([], 1), ([], 2), *(([change], 1) for change in CHANGES[language])]:
        changed = entry.model_copy(update={"without": [*entry.without, *without]})
        data, tagging, _ = starter_data(changed, config, store)
        model = fit_model(BEST, data._replace(lexicon=lexicon), config, tagging, seed)
        for (speech, name), value in scores_of(model, language, data_dir).items():
            yield [language, "".join(without) or "nothing", seed, speech, name, value]


if __name__ == "__main__":
    options, rows = measure.parser(__doc__).parse_args(), []
    for language in CHANGES:
        with patch.object(Transformer, "__call__", remembering_states()):
            rows += trials(language, options.data_dir)
    measure.table("starter_changes", "language without seed speech measure value", rows, options)
