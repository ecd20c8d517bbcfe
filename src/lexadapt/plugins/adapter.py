"""Training a plug-in, and tagging with it."""

import tempfile
import threading
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import HEAD
from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.tags import tag_fault
from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.taggers.folders import pack, unpack
from lexadapt.taggers.plugin import Plugin
from lexadapt.taggers.registry import import_plugin
from lexadapt.taggers.system import System, Trial
from lexadapt.vectors.lexicon import Lexicon


def _create(system: System, values: dict[str, Any], lexicon: Lexicon, accelerator: str) -> Plugin:
    plugin = import_plugin(str(system.plugin))()
    plugin.settings = {**plugin.defaults, **values["settings"]}
    plugin.vectors = lexicon.space.keyed() if plugin.needs_vectors else None
    plugin.seed, plugin.accelerator = values["seed"], accelerator
    return plugin


def fit(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    names = [layer.name for layer in dataset.layers]
    for layer in dataset.turns.layers if dataset.turns else ():
        raise LexadaptError(f"the plug-in {trial.system.name} cannot learn the layer {layer.name}")
    values = {"settings": trial.settings.settings, "seed": trial.seed}
    plugin = _create(trial.system, values, lexicon, trial.accelerator)
    with tempfile.TemporaryDirectory() as folder:
        if names:
            plugin.fit_layers([_record(s, names) for s in dataset.sentences], Path(folder))
        else:
            pairs = [list(zip(s.forms, s.tags, strict=True)) for s in dataset.sentences]
            plugin.fit(pairs, Path(folder))
        return State(values, parts={"folder": pack(Path(folder))})


def _record(sentence: Sentence, names: list[str]) -> dict[str, list[Any]]:
    layers = {name: sentence.values(name) for name in names}
    return {"words": sentence.forms, "tags": sentence.tags, **layers}


class PluginTagger:
    tag_count = None

    def __init__(self, learned: State, lexicon: Lexicon, system: System, accelerator: str) -> None:
        self._name = system.name
        self._lock = threading.Lock()  # a plug-in need not be thread-safe
        self._folder = unpack(learned.parts["folder"])  # kept, as the plug-in may read it later
        self._plugin = _create(system, learned.values, lexicon, accelerator)
        self._plugin.load(Path(self._folder.name))

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        with self._lock:
            tagged = [list(tags) for tags in self._plugin.tag(tokens.sentences())]
        return self._guesses(tokens, tagged, with_odds)

    def guess_layers(self, tokens: Tokens, with_odds: bool, names: Sequence[str]) -> Guesses:
        with self._lock:
            records = self._plugin.annotate(tokens.sentences())
        columns = {
            key: [list(record.get(key, ())) for record in records] for key in ("tags", *names)
        }
        if not all(0 in heads for heads in columns.get(HEAD, ())):
            raise LexadaptError(f"the plug-in {self._name} gave a parse with no root")
        layers = {
            name: np.array(self._end_to_end(tokens, columns[name], name), object) for name in names
        }
        return self._guesses(tokens, columns["tags"], with_odds)._replace(layers=layers)

    def _end_to_end(self, tokens: Tokens, values: list[list[Any]], name: str) -> list[Any]:
        if list(map(len, values)) != tokens.lengths.tolist():
            raise LexadaptError(f"the plug-in {self._name} did not give one {name} for each word")
        return list(chain(*values))

    def _guesses(self, tokens: Tokens, tagged: list[list[str]], with_odds: bool) -> Guesses:
        given = self._end_to_end(tokens, tagged, "tag")
        rows = {tag: row for row, tag in enumerate(dict.fromkeys(given))}
        for fault in filter(None, map(tag_fault, rows)):
            raise LexadaptError(f"the plug-in {self._name}: {fault}")
        tags = np.array([rows[tag] for tag in given])
        return Guesses(tags, np.zeros((len(tags), 1)) if with_odds else None, list(rows))
