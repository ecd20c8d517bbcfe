"""Training the CRF.

A treebank trains a second CRF, whose guess becomes a feature. So the tagsets may differ, and
the speech decides how far to trust it.
"""

import math
from typing import Any

import numpy as np
import pycrfsuite
from sklearn_crfsuite import CRF

from lexadapt.core.archive import State
from lexadapt.core.native_paths import in_ascii
from lexadapt.core.outputs import scratch_folder
from lexadapt.core.progress import progress
from lexadapt.taggers.base import Task
from lexadapt.taggers.crf.features import features
from lexadapt.taggers.crf.settings import CrfVectorsSettings, FeatureSettings
from lexadapt.taggers.crf.tagger import CrfTagger
from lexadapt.taggers.crf.vector_features import VectorFeatures
from lexadapt.taggers.system import Spec
from lexadapt.vectors.lexicon import Lexicon


def fit(task: Task, lexicon: Lexicon, spec: Spec) -> State:
    settings, parts, guide = spec.settings, {}, None
    if task.treebank:
        parts["guide"] = fit(task.treebank, lexicon, spec)
        guide = CrfTagger(parts["guide"], lexicon).guess(task.tokens, with_odds=False).tags
    stored = settings.model_dump(include=set(FeatureSettings.model_fields))
    values = {"features": stored, "hashed": True}
    inputs = features(task.tokens, settings, guide, are_hashed=True)
    if isinstance(settings, CrfVectorsSettings):
        values["vectors"] = settings.model_dump(include=set(VectorFeatures.model_fields))
        inputs = VectorFeatures(**values["vectors"]).added_to(inputs, task.tokens, lexicon.space)
    with (
        scratch_folder(None) as folder,
        in_ascii(folder / "model") as path,
        progress("crf", "iterations", settings.iterations) as bar,
    ):
        CRF(
            algorithm="lbfgs",
            c1=settings.c1,
            c2=settings.c2,
            max_iterations=settings.iterations,
            min_freq=-math.inf,  # else CRFsuite drops a feature whose values sum to less than 0
            all_possible_states=settings.all_possible_states,
            all_possible_transitions=True,
            model_filename=path,
            trainer_cls=_reporting_to(bar),
        ).fit(inputs, task.tokens.split(task.gold.astype(str)))
        weights = np.fromfile(path, np.uint8)
    return State(values, {"crfsuite": weights}, parts)


def _reporting_to(bar: Any) -> type:
    class Trainer(pycrfsuite.Trainer):
        def message(self, message: str) -> None:
            if message.startswith("***** Iteration"):
                bar.update()

    return Trainer
