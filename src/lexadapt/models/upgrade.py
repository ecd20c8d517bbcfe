"""Brings a model of an earlier format up to today's. docs/formats.md says how formats differ."""

import numpy as np

from lexadapt.core.archive import State
from lexadapt.corpus.conllu import UPOS
from lexadapt.taggers.bilstm.folding import Folded, fold
from lexadapt.taggers.bilstm.inputs import distinct_affixes
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.stream import BOUNDARY


def upgrade(model: State) -> None:
    """Changes the model in place. It then tags as it always did."""
    if model.format < 3:
        _add_missing_values(model)
        if model.parts["run"].values["system"] == "bilstm":
            _bilstm_to_format_3(model)


def _add_missing_values(model: State) -> None:
    """Format 1 lacks these. So does a model of format 1 that was saved again as format 2."""
    for key, value in {"column": UPOS, "drop_tags": [], "temperature": 1}.items():
        model.values.setdefault(key, value)
    rules = model.values["tokeniser"]
    for key in ("prefixes", "suffixes"):
        rules[key] = [piece for piece in rules[key] if piece]
    run = model.parts["run"]
    run.values = {"punctuation": {}, "disguises": False, "is_bio": False, "layers": []} | run.values
    if run.values["system"] == "crf":
        learned = run.parts["learned"]
        for crf in (learned, *learned.parts.values()):  # and the treebank's, which guides it
            crf.values = {"word_copies": 1, "hashed": False} | crf.values
    if run.values["system"] == "bilstm":
        learned = run.parts["learned"]
        learned.values = {"compact": False, "written_case": False} | learned.values


def _bilstm_to_format_3(model: State) -> None:
    """Folds the network, and adds each word's own embedding to its row of the folded table."""
    run, lexicon = model.parts["run"], model.parts["lexicon"]
    learned = run.parts["learned"]
    words = learned.strings("words")
    # Row 0 was for unseen words.
    embeddings = learned.array("word_table.weight", len(words) + 2, learned.values["width"])[1:]
    del learned.values["words"], learned.arrays["word_table.weight"]
    learned.values["affixes"] = sorted(distinct_affixes(words))
    run.parts["learned"] = learned = fold(learned, Lexicon.from_state(lexicon))
    lexicon.parts = {"space": lexicon.parts["space"]}
    if "words" not in learned.values["without"]:
        _add_to_table(learned, [*words, BOUNDARY], embeddings)


def _add_to_table(learned: State, words: list[str], embeddings: np.ndarray) -> None:
    all_words = list(dict.fromkeys([*words, *learned.parts["words"].strings("words")]))
    images = Folded(learned)(all_words)
    images[: len(words)] += embeddings
    arrays = {"steps": images, "scales": np.ones(len(images), np.float32)}
    learned.parts["words"] = State({"words": all_words}, arrays)
