"""The starters from raw turns and by label, beside spaCy's English transformer; and their cost.

`--spacy-python` names a Python that has conda-forge's `spacy-model-en_core_web_trf`, with `click`
and `srsly<2.5.3`.
"""

import measure  # isort: skip

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import starter_scores as scores
from measure import NOTHING

from lexadapt.models.bundle import Bundle

CORPORA = {"en": ("GUM", "CHILDES"), "fr": ("French",)}
COLUMNS = ("UPOS", "XPOS", "UFeats", "Lemmas", "LAS", "starts")
PEER = "en_core_web_trf"
# spaCy's English features and parses are not those of UD.
OF_THE_PEER = ("UPOS", "XPOS", "Lemmas", "starts")
Row = list[str | float]


class Timed:
    """An annotator that notes the words a second of its last run, on one core."""

    def __init__(self, model: Path | None, python: str) -> None:
        self._model, self._python, self.speed = model, python, 0

    def __call__(self, texts: list[str]) -> str:
        if self._model:
            began = measure.cpu_time()
            conllu = scores.by_the_command(self._model)(texts)
            seconds = measure.cpu_time() - began
        else:
            command = [self._python, Path(__file__).with_name("spacy_peer.py"), PEER]
            printed = subprocess.check_output(command, input=json.dumps(texts), text=True)
            conllu, seconds = json.loads(printed)
        self.speed = int(round(sum(len(text.split()) for text in texts) / seconds, -1))
        return conllu


def from_raw_turns(corpus: str, model: Path, data_dir: Path, python: str) -> Iterator[Row]:
    annotators = {"starter": Timed(model, python)}
    annotators |= {PEER: Timed(None, python)} if corpus == "GUM" else {}
    gold = scores.gold_of(corpus, data_dir)
    for style in ("edited",) if corpus == "CHILDES" else ("edited", "bare"):
        for system, annotator in annotators.items():
            found = scores.from_raw_turns(annotator, gold, is_bare=style == "bare")
            shown = {x for x in scores.MEASURES[corpus] if system == "starter" or x in OF_THE_PEER}
            errors = (found[x] if x in shown else NOTHING for x in COLUMNS)
            yield [corpus, style, system, *errors, annotator.speed]


def by_label(language: str, model: Bundle, data_dir: Path) -> Iterator[Row]:
    gold = scores.gold_of(corpus := CORPORA[language][-1], data_dir)
    yield from ([corpus, *pair] for pair in scores.by_label(model, gold))
    if language == "fr":
        wrong, total = scores.wrongly_cut(model, gold)
        yield [corpus, f"wrongly cut of {total} du and des", wrong]


def in_bare_turns(language: str, model: Bundle, data_dir: Path) -> Iterator[Row]:
    """Yields F1 on retraced words and on sentence starts."""
    speech = "Switchboard" if language == "en" else "French"
    gold = scores.switchboard(data_dir)[1] if language == "en" else scores.spoken_french(data_dir)
    turns = scores.bare_turns(gold)
    yield [speech, "starter", *scores.turn_scores(turns, scores.by_the_model(model, turns))]
    yield [
        speech,
        "exact repeats",
        scores.turn_scores(turns, scores.by_exact_repeats(turns))[0],
        NOTHING,
    ]


def built(language: str, folder: Path, data_dir: Path) -> tuple[Path, float]:
    """Builds the starter unless it is there. Returns it, and the CPU minutes that it took."""
    model, note = folder / f"{language}.model", folder / f"{language}.minutes"
    if not note.exists():
        began = measure.cpu_time()
        command = [measure.LEXADAPT, "starter", language, "--data-dir", data_dir, "-o", model]
        subprocess.run(command, check=True)
        note.write_text(str((measure.cpu_time() - began) / 60))
    return model, float(note.read_text())


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("--spacy-python", default=sys.executable)
    options = parser.parse_args()
    raw, labels, turns, costs = [], [], [], []
    for language, corpora in CORPORA.items():
        path, minutes = built(language, measure.STARTERS, options.data_dir)
        for corpus in corpora:
            raw += from_raw_turns(corpus, path, options.data_dir, options.spacy_python)
        labels += by_label(language, model := Bundle.load(path), options.data_dir)
        turns += in_bare_turns(language, model, options.data_dir)
        costs.append([language, minutes, path.stat().st_size / 1e6])
    measure.table("starters", f"speech turns system {' '.join(COLUMNS)} words_per_s", raw, options)
    measure.table("starter_labels", "speech measure value", labels, options)
    measure.table("starter_turns", "speech system retraced starts", turns, options)
    measure.table("starter_costs", "language minutes MB", costs, options)
