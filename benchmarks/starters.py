"""The starters from raw turns and by label, beside spaCy's English models; their cost and speed.

It needs `pip install ".[peers]"`, and spaCy's `en_core_web_sm` and `en_core_web_md`.
"""

import measure  # isort: skip

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import raw_turns
import spacy
import starter_scores as scores
from measure import NOTHING

from lexadapt import Model
from lexadapt.models.bundle import Bundle

CORPORA = {"en": ("GUM", "CHILDES"), "fr": ("French",)}
COLUMNS = ("UPOS", "XPOS", "UFeats", "Lemmas", "LAS", "starts")
PEERS = ("en_core_web_sm", "en_core_web_md")
# spaCy's English features and parses are not those of UD.
OF_PEERS = ("UPOS", "XPOS", "Lemmas", "starts")
Row = list[str | float]


def by_spacy(name: str) -> scores.Annotator:
    def conllu(texts: list[str]) -> str:
        lines = []
        for sentence in (s for doc in spacy.load(name).pipe(texts) for s in doc.sents):
            for number, token in enumerate((t for t in sentence if not t.is_space), 1):
                cells = [number, token.text, token.lemma_, token.pos_, token.tag_, "_", number - 1]
                lines.append("\t".join(map(str, [*cells, "dep", "_", "_"])))
            lines.append("")
        return "\n".join(lines)

    return conllu


def from_raw_turns(language: str, model: Path, data_dir: Path) -> Iterator[Row]:
    annotators = {"starter": scores.by_the_command(model)}
    annotators |= {name: by_spacy(name) for name in PEERS if language == "en"}
    for corpus in CORPORA[language]:
        gold = scores.gold_of(corpus, data_dir)
        for style in ("edited",) if corpus == "CHILDES" else ("edited", "bare"):
            for system, annotator in annotators.items():
                found = scores.from_raw_turns(annotator, gold, is_bare=style == "bare")
                shown = {x for x in scores.MEASURES[corpus] if system == "starter" or x in OF_PEERS}
                yield [
                    corpus,
                    style,
                    system,
                    *(found[x] if x in shown else NOTHING for x in COLUMNS),
                ]


def by_label(language: str, model: Bundle, data_dir: Path) -> Iterator[Row]:
    gold = scores.gold_of(corpus := CORPORA[language][-1], data_dir)
    yield from ([corpus, *pair] for pair in scores.by_label(model, gold))
    if language == "fr":
        wrong, total = scores.wrongly_cut(model, gold)
        yield [corpus, f"wrongly cut of {total} du and des", wrong]


def speed(model: Bundle, language: str, data_dir: Path) -> Row:
    """Returns the words a second from raw text, and their ratios to spaCy's small model's.

    That is timed whole, and without its named entities, which we do not give.
    """
    turns = list(raw_turns.turns(scores.gold_of(CORPORA[language][0], data_dir))) * 3
    texts = list(map(raw_turns.text_of, turns))
    contenders = {"ours": lambda: Model(model).annotate("\n".join(texts))}
    if language == "en":
        nlp = spacy.load(PEERS[0])
        contenders["whole"] = lambda: list(nlp.pipe(texts))
        contenders["no NER"] = lambda: list(nlp.pipe(texts, disable=["ner"]))
    ours, *theirs = measure.race(contenders, rounds=3).values()
    words = sum(len(sentence.words) for turn in turns for sentence in turn)
    ratios = [seconds / ours for seconds in theirs] or [NOTHING, NOTHING]
    return [int(round(words / ours, -2)), *ratios]


def built(language: str, folder: Path, data_dir: Path) -> tuple[Path, float]:
    """Builds the starter unless it is there. Returns it, and the CPU minutes that it took."""
    model, note = folder / f"{language}.model", folder / f"{language}.minutes"
    if not note.exists():
        began = os.times()
        command = [measure.LEXADAPT, "starter", language, "--data-dir", data_dir, "-o", model]
        subprocess.run(command, check=True)
        seconds = sum(os.times()[:4]) - sum(began[:4])
        note.write_text(str(seconds / 60))
    return model, float(note.read_text())


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    raw, labels, costs = [], [], []
    for language in CORPORA:
        path, minutes = built(language, measure.STARTERS, options.data_dir)
        model = Bundle.load(path)
        raw += from_raw_turns(language, path, options.data_dir)
        labels += by_label(language, model, options.data_dir)
        megabytes = path.stat().st_size / 1e6
        costs.append([language, minutes, megabytes, *speed(model, language, options.data_dir)])
    measure.table("starters", f"speech turns system {' '.join(COLUMNS)}", raw, options)
    measure.table("starter_labels", "speech measure value", labels, options)
    columns = "language minutes MB words_per_s times_spacy times_spacy_without_ner"
    measure.table("starter_costs", columns, costs, options)
