"""Training a plug-in, and tagging with it."""

import tempfile
import threading
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.tags import tag_fault
from lexadapt.taggers.base import Guesses, Task, Tokens
from lexadapt.taggers.folders import pack, unpack
from lexadapt.taggers.plugin import Plugin
from lexadapt.taggers.registry import import_plugin
from lexadapt.taggers.system import Spec, System
from lexadapt.vectors.lexicon import Lexicon


def _create(system: System, values: dict[str, Any], lexicon: Lexicon, accelerator: str) -> Plugin:
    plugin = import_plugin(str(system.plugin))()
    plugin.settings = {**plugin.defaults, **values["settings"]}
    plugin.vectors = lexicon.space.keyed() if plugin.needs_vectors else None
    plugin.seed, plugin.accelerator = values["seed"], accelerator
    return plugin


def fit(task: Task, lexicon: Lexicon, spec: Spec) -> State:
    values = {"settings": spec.settings.settings, "seed": spec.seed}
    tags = task.tokens.split(np.array(task.tags, object)[task.gold])
    pairs = zip(task.tokens.sentences(), tags, strict=True)
    sentences = [list(zip(*pair, strict=True)) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        _create(spec.system, values, lexicon, spec.accelerator).fit(sentences, Path(folder))
        return State(values, parts={"folder": pack(Path(folder))})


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
        if list(map(len, tagged)) != tokens.lengths.tolist():
            raise LexadaptError(f"the plug-in {self._name} did not give one tag for each word")
        rows = {tag: row for row, tag in enumerate(dict.fromkeys(chain(*tagged)))}
        for fault in filter(None, map(tag_fault, rows)):
            raise LexadaptError(f"the plug-in {self._name}: {fault}")
        tags = np.array([rows[tag] for tag in chain(*tagged)])
        return Guesses(tags, np.zeros((len(tags), 1)) if with_odds else None, list(rows))
