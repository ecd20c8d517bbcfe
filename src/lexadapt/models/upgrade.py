"""Brings a model of an earlier format up to today's. docs/formats.md says how formats differ."""

import re
from typing import Any

import numpy as np

from lexadapt.corpus.conllu import UPOS
from lexadapt.corpus.layer_names import DISFLUENCY, HEAD, SENTENCES, TAG
from lexadapt.io.archive import State
from lexadapt.layers.kinds import BY_NAME
from lexadapt.layers.spans import SpanLayer
from lexadapt.layers.tags import LabelLayer
from lexadapt.neural.bilstm import likeness
from lexadapt.neural.bilstm.spelling import distinct_affixes
from lexadapt.neural.encoders.folding import Folded, fold
from lexadapt.neural.lstm_numpy import SIDES
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.stream import BOUNDARY


def upgrade(model: State) -> None:
    """Changes the model in place. It then tags as it always did."""
    if model.format < 5 and model.parts["run"].values["system"] == "bilstm":
        _rename_the_lstms(model.parts["run"].parts["learned"])  # first, as folding reads them
    if model.format < 3:
        _add_missing_values(model)
        if model.parts["run"].values["system"] == "bilstm":
            _bilstm_to_format_3(model)
    if model.format < 4:
        run = model.parts["run"]
        run.values |= {"language": None, "layers": list(map(_with_kind, run.values["layers"]))}
        if run.values["system"] == "bilstm" and run.values["layers"]:
            _part_the_layers_of_turns(run.parts["learned"])
    if model.format < 5 and model.parts["run"].values["system"] in ("crf", "crf-vectors"):
        _weigh_the_features(model.parts["run"].parts["learned"])
    if model.format < 5 and model.parts["run"].values["system"] == "bilstm":
        _give_the_tag_a_decoder(model.parts["run"].parts["learned"])


def _rename_the_lstms(network: State) -> None:
    network.arrays = {re.sub("^encoder", "lstms", name): x for name, x in network.arrays.items()}
    if turns := network.parts.get("turns"):
        _rename_the_lstms(turns)


def _give_the_tag_a_decoder(learned: State) -> None:
    """Format 4 kept the tag's head apart from those of the layers."""
    arrays = {
        f"{new}.{kind}": learned.arrays.pop(f"{old}.{kind}")
        for old, new in (("head.1", "enter"), ("head.4", "0"))
        for kind in ("weight", "bias")
    }
    values = {"names": [TAG], "width": learned.values["width"], "hidden": 0, "of_turns": False}
    learned.parts[TAG] = State(values | {"root_labels": []}, arrays)
    if turns := learned.parts.get("turns"):
        turns.values["compares_words"] = True


def _weigh_the_features(crf: State) -> None:
    """Format 4 repeated the word's feature, which comes to the same as a greater value."""
    crf.values["features"] = {
        "word_weight": crf.values.pop("word_copies"),
        "context_weight": 1,
        "longest_ngram": 3,
        "longest_affix": crf.values.pop("longest_affix"),
    }
    if guide := crf.parts.get("guide"):
        _weigh_the_features(guide)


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
    """Folds the network, and adds each word's embedding to its row of the folded table."""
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


def _with_kind(layer: dict[str, Any]) -> dict[str, Any]:
    """Format 3 gave every layer the fields of every kind."""
    name, labels = layer["name"], layer["labels"]
    # A column of that name was a layer of labels like any other.
    kind = SpanLayer if layer["is_bio"] else BY_NAME.get(name) if name != DISFLUENCY else None
    known = {key: [labels[number]] for key, number in layer["known_scripts"].items()}
    return (kind or LabelLayer)(**layer, known=known, marks_by_phrase=False).model_dump()


def _part_the_layers_of_turns(learned: State) -> None:
    """Format 3 found sentence starts with the tagger's network, which is copied for that."""
    shared = learned.parts.pop("layers")
    names = shared.strings("names")
    if others := [name for name in names if name != SENTENCES]:
        learned.parts["layers"] = _with_outputs(shared, others, of_turns=False)
    if SENTENCES in names:
        layers = _with_outputs(shared, [SENTENCES], of_turns=True)
        unread = [(0, 0), (0, likeness.WIDTH)]
        layers.arrays["enter.weight"] = np.pad(layers.arrays["enter.weight"], unread)
        layers.arrays[f"bonus.{SENTENCES}"] = np.array([0, 0.5], np.float32)
        arrays = {name: a for name, a in learned.arrays.items() if not name.startswith("head.")}
        learned.parts["turns"] = State(dict(learned.values), arrays, {"layers": layers})


def _with_outputs(shared: State, names: list[str], of_turns: bool) -> State:
    """Returns the network of these layers alone. An output's arrays are named by its position."""
    parts = {"enter": "enter"}
    if HEAD in names:
        parts |= {"roles": "roles", "distances": "distances"}
    if HEAD in names or of_turns:
        parts |= {side: side for side in SIDES}
    parts |= {str(shared.values["names"].index(name)): str(at) for at, name in enumerate(names)}
    arrays = {
        f"{parts[part]}.{kind}": array
        for name, array in shared.arrays.items()
        for part, kind in [name.split(".", 1)]
        if part in parts
    }
    return State(shared.values | {"names": names, "of_turns": of_turns}, arrays)
