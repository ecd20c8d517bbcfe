"""Tagging with a trained CRF."""

import threading

import numpy as np
import pycrfsuite

from lexadapt.io.archive import State
from lexadapt.paper.crf.features import features
from lexadapt.paper.crf.layout import check_layout
from lexadapt.paper.crf.settings import FeatureSettings
from lexadapt.paper.crf.vector_features import VectorFeatures
from lexadapt.taggers.base import Guesses, Tokens
from lexadapt.vectors.lexicon import Lexicon


class CrfTagger:
    def __init__(self, learned: State, lexicon: Lexicon, *_: object) -> None:
        self._settings = FeatureSettings(**learned.values["features"])
        self._are_hashed = learned.values["hashed"]
        vectors, self._space = learned.values.get("vectors"), lexicon.space
        self._vectors = VectorFeatures(**vectors) if vectors else None
        self._lock = threading.Lock()  # CRFsuite keeps the sentence that it tagged last
        self._weights = learned.arrays["crfsuite"].tobytes()  # CRFsuite keeps no copy
        self.tag_count = check_layout(self._weights)
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._weights)
        if set(self._crf.labels()) != set(map(str, range(self.tag_count))):
            raise ValueError("the CRF's labels are not the numbers of its tags")
        guide = learned.parts.get("guide")
        self._guide = CrfTagger(guide, lexicon) if guide else None

    def guess(self, tokens: Tokens, with_odds: bool) -> Guesses:
        guide = self._guide.guess(tokens, with_odds=False).tags if self._guide else None
        tags: list[int] = []
        marginals: list[float] = []
        sentences = features(tokens, self._settings, guide, self._are_hashed)
        if self._vectors:
            sentences = self._vectors.added_to(sentences, tokens, self._space)
        for sentence in sentences:
            with self._lock:
                best = self._crf.tag(sentence)
                if with_odds:
                    marginals += map(self._crf.marginal, best, range(len(best)))
            tags += map(int, best)
        if not with_odds:
            return Guesses(np.array(tags), None)
        # All the other tags count as one rival.
        chance = np.nan_to_num(marginals, nan=0.5).clip(1e-12, 1 - 1e-12)
        return Guesses(np.array(tags), np.stack([0 * chance, np.log(1 / chance - 1)], axis=1))
