"""The CRF that has word vectors as features."""

import numpy as np
import pytest
from helpers import changed, fitted, sentence

import lexadapt
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

# Only a vector tells what `x` and `y` are like, and all its numbers are negative.
VECTORS = {"a": [-1, 0], "b": [0, -1], "x": [-1, 0], "y": [0, -1]}
LEXICON = Lexicon(Space(list(VECTORS), np.array(list(VECTORS.values()), np.float32)))


def test_an_unseen_word_is_tagged_as_the_word_with_its_vector(config, tmp_path):
    speech = [sentence("a/A"), sentence("b/B")] * 5
    fitted("crf-vectors", speech, LEXICON, config).save(tmp_path / "model")
    assert lexadapt.load(tmp_path / "model").tag([["x"], ["Y"]]) == [["A"], ["B"]]


@pytest.mark.parametrize("reach, distinct_tags", [(0, 1), (1, 2)])
def test_the_reach_brings_in_the_neighbours_vectors(config, reach, distinct_tags):
    speech = [sentence("a/W c/A"), sentence("b/W c/B")] * 5
    model = fitted("crf-vectors", speech, LEXICON, changed(config, crf_vectors={"reach": reach}))
    tagged = model.predictor.tag([["x", "c"], ["y", "c"]]).tags
    assert len({tags[1] for tags in tagged}) == distinct_tags
