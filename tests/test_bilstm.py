import logging

import numpy as np
import pytest

from lexadapt.models.build import fit_model
from lexadapt.pipeline.config import merge
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.vectors.lexicon import Lexicon


def changed(config, **sections):
    return type(config).model_validate(merge(config.model_dump(), sections))


def confidences(model, sentences):
    return model.predictor.tag(sentences, with_confidence=True).confidence


def test_a_sentence_is_tagged_alike_alone_or_padded_among_others(models, unseen_calls):
    sentences = [sentence.forms for sentence in unseen_calls[:30]]
    together = confidences(models["bilstm"], sentences)
    for sentence, expected in zip(sentences, together, strict=True):
        assert confidences(models["bilstm"], [sentence])[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("far_end, word", [(0, -1), (-1, 0)])
def test_context_reaches_a_word_from_both_sides(models, far_end, word):
    first = ["the", "printer", "is", "not", "working"]
    second = [*first]
    second[far_end] = "okay"
    a, b = confidences(models["bilstm"], [first, second])
    assert a[word] != pytest.approx(b[word], abs=1e-7)


def test_an_unknown_word_has_the_vector_of_its_ending(lexicon):
    frozen = inputs.Frozen(lexicon)
    zorbing, blicking, zorbed = frozen(["zorbqing", "blicqing", "zorbqed"])
    assert not zorbing[: frozen.widths["word2vec"] + frozen.widths["contexts"]].any()
    assert zorbing.any() and np.array_equal(zorbing, blicking)
    assert not np.array_equal(zorbing, zorbed)


def test_a_capital_counts_only_where_it_tells_something():
    tokens = Tokens.of([["Call", "Anna", "now"], ["CALL", "ANNA", "NOW"]])
    assert inputs.flags(tokens)[:, 0].tolist() == [0, 1, 0, 0, 0, 0]


def test_with_ready_vectors_alone_it_trains_and_says_what_it_lacks(
    calls, lexicon, config, caplog, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("lexadapt"), "propagate", True)
    model = fit_model("bilstm", calls[:100], Lexicon(lexicon.space), config, 1)
    assert "lacks its count vectors" in caplog.text
    assert model.predictor.tag([["the", "printer"]]).tags == [["DET", "NOUN"]]


def test_each_part_of_the_ablation_changes_the_tagger(calls, lexicon, config):
    def trained(*without):
        settings = changed(config, bilstm={"without": without, "epochs": {"power": 0}})
        model = fit_model("bilstm", calls[:40], lexicon, settings, 1)
        return tuple(confidences(model, [["my", "printer", "is", "zorbing"]])[0])

    parts = ["word2vec", "contexts", "endings", "usage", "words", "affixes", "lstm", "pretraining"]
    assert len({trained(), *map(trained, parts)}) == len(parts) + 1
