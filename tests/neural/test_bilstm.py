from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import changed, error_of, fitted
from threadpoolctl import ThreadpoolController

from lexadapt import LexadaptError
from lexadapt.models.bundle import Bundle
from lexadapt.models.training import train
from lexadapt.neural.bilstm import spelling
from lexadapt.neural.bilstm.pretrain import pretrain
from lexadapt.neural.encoders import counts
from lexadapt.neural.modules import Dropout
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.data import TrainingData
from lexadapt.taggers.predictor import Predictor
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.stream import Texts


def confidences(model, sentences):
    return model.predictor.tag(sentences, with_confidence=True).confidence


def test_a_sentence_is_tagged_alike_alone_or_padded_among_others(models, unseen_calls):
    sentences = [sentence.forms for sentence in unseen_calls[:30]]
    together = confidences(models["bilstm"], sentences)
    for sentence, expected in zip(sentences, together, strict=True):
        assert confidences(models["bilstm"], [sentence])[0] == pytest.approx(expected, abs=1e-4)


def test_tagging_takes_one_blas_thread_and_gives_the_others_back(models, monkeypatch):
    blas, tagger = (
        ThreadpoolController().select(user_api="blas"),
        models["bilstm"].predictor._tagger,
    )
    guess, threads = tagger.guess, []

    def watched(*arguments):
        threads.extend(library["num_threads"] for library in blas.info())
        return guess(*arguments)

    monkeypatch.setattr(tagger, "guess", watched)
    with blas.limit(limits=2):
        confidences(models["bilstm"], [["hello"]])
        assert (min(threads), {library["num_threads"] for library in blas.info()}) == (1, {2})


@pytest.mark.parametrize("far_end, word", [(0, -1), (-1, 0)])
def test_context_reaches_a_word_from_both_sides(models, far_end, word):
    first = ["the", "printer", "is", "not", "working"]
    second = [*first]
    second[far_end] = "okay"
    a, b = confidences(models["bilstm"], [first, second])
    assert a[word] != pytest.approx(b[word], abs=1e-7)


def test_an_unknown_word_has_the_vector_of_its_ending(lexicon):
    frozen = counts.Frozen(lexicon)
    zorbing, blicking, zorbed = frozen(["zorbqing", "blicqing", "zorbqed"])
    assert not zorbing[: frozen.widths["word2vec"] + frozen.widths["contexts"]].any()
    assert zorbing.any() and np.array_equal(zorbing, blicking)
    assert not np.array_equal(zorbing, zorbed)


def test_a_capital_counts_only_where_it_tells_something():
    tokens = Tokens.of([["Call", "Anna", "now"], ["CALL", "ANNA", "NOW"]])
    assert spelling.flags(tokens)[:, 0].tolist() == [0, 1, 0, 0, 0, 0]


def test_with_ready_vectors_alone_it_trains_and_says_what_it_lacks(calls, lexicon, config, caplog):
    model = fitted("bilstm", calls[:100], Lexicon(lexicon.space), config)
    assert "lacks its count vectors" in caplog.text
    assert model.predictor.tag([["the", "printer"]]).tags == [["DET", "NOUN"]]


def test_each_part_of_the_ablation_changes_the_tagger(calls, lexicon, config, written):
    pretraining = changed(config, pretraining={"without": []}).pretraining
    whole = replace(lexicon, encoder=pretrain(Texts(written), lexicon, pretraining, "cpu"))

    def trained(*without):
        settings = changed(config, bilstm={"without": without, "epochs": {"power": 0}})
        model = fitted("bilstm", calls[:40], whole, settings)
        return tuple(confidences(model, [["my", "printer", "is", "zorbing"]])[0])

    parts = ["word2vec", "contexts", "endings", "usage", "affixes", "lstm", "pretraining"]
    assert len({trained(), *map(trained, parts)}) == len(parts) + 1


def unfolded(calls, lexicon, config, compact):
    trial = changed(config, bilstm={"compact": compact}).trial("bilstm", 1)
    return train(trial, TrainingData(calls[:150], lexicon)).run, trial.system


def test_folding_changes_no_tag_and_keeps_no_table(calls, unseen_calls, lexicon, config, models):
    run, system = unfolded(calls, lexicon, config, compact=True)
    model = Bundle.of(run, lexicon, system, models["bilstm"].defaults)
    sentences = [s.forms for s in unseen_calls] + [["zorbqing", "中文"]]
    assert model.predictor.tag(sentences, True) == Predictor(run, lexicon, system).tag(
        sentences, True
    )
    assert (model.lexicon.contexts, model.lexicon.space.dimensions) == (None, 0)
    assert {model.category(f) for s in calls for f in s.forms} == {"W1", "W2", "W3", "W4"}
    assert error_of(model, unseen_calls) < 0.45


def test_leaving_out_what_ready_vectors_lack_is_refused(calls, lexicon, config):
    config = changed(config, bilstm={"without": ["contexts"]})
    with pytest.raises(LexadaptError, match="`without: contexts` would change nothing"):
        fitted("bilstm", calls[:10], Lexicon(lexicon.space), config)


def test_the_logged_loss_is_the_cross_entropy_with_or_without_the_adversary(
    calls, lexicon, config, tmp_path
):
    for push in (0, 0.2):
        trial = changed(config, bilstm={"adversarial_push": push}).trial("bilstm", 1)
        run = train(
            trial._replace(loss_folder=tmp_path / str(push)), TrainingData(calls[:40], lexicon)
        ).run
        losses = np.loadtxt(tmp_path / f"{push}/metrics.csv", delimiter=",", skiprows=1)[:, 0]
        assert losses[0] == pytest.approx(np.log(len(run.values["tags"])), abs=0.2)
        assert losses[-1] < losses[0]


def test_dropout_hides_its_share_and_keeps_the_mean():
    kept = Dropout(0.15)(torch.ones(301, 333))
    assert (kept == 0).float().mean() == pytest.approx(0.15, abs=0.005)
    assert kept.mean() == pytest.approx(1, abs=0.01)
