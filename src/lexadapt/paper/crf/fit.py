"""Training the CRF.

A treebank trains a second CRF, whose guess becomes a feature. So the tagsets may differ, and
the speech decides how far to trust it.
"""

import math
from typing import Any

import numpy as np
import pycrfsuite
from sklearn_crfsuite import CRF

from lexadapt.core.progress import progress
from lexadapt.io.archive import State
from lexadapt.io.native_paths import in_ascii
from lexadapt.io.outputs import scratch_folder
from lexadapt.paper.crf.features import features
from lexadapt.paper.crf.settings import CrfVectorsSettings, FeatureSettings
from lexadapt.paper.crf.tagger import CrfTagger
from lexadapt.paper.crf.vector_features import VectorFeatures
from lexadapt.taggers.base import Dataset
from lexadapt.taggers.system import Trial
from lexadapt.vectors.lexicon import Lexicon


def fit(dataset: Dataset, lexicon: Lexicon, trial: Trial) -> State:
    settings, parts, guide = trial.settings, {}, None
    if dataset.treebank:
        parts["guide"] = fit(dataset.treebank, lexicon, trial)
        guide = CrfTagger(parts["guide"], lexicon).guess(dataset.tokens, with_odds=False).tags
    stored = settings.model_dump(include=set(FeatureSettings.model_fields))
    values = {"features": stored, "hashed": True}
    inputs = features(dataset.tokens, settings, guide, are_hashed=True)
    if isinstance(settings, CrfVectorsSettings):
        values["vectors"] = settings.model_dump(include=set(VectorFeatures.model_fields))
        inputs = VectorFeatures(**values["vectors"]).added_to(inputs, dataset.tokens, lexicon.space)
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
        ).fit(inputs, dataset.tokens.split(dataset.gold.astype(str)))
        weights = np.fromfile(path, np.uint8)
    return State(values, {"crfsuite": weights}, parts)


def _reporting_to(bar: Any) -> type:
    class Trainer(pycrfsuite.Trainer):
        def message(self, message: str) -> None:
            if message.startswith("***** Iteration"):
                bar.update()

    return Trainer
