from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import changed, error_of, fitted
from threadpoolctl import ThreadpoolController

from lexadapt import LexadaptError
from lexadapt.models.bundle import Bundle
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.bilstm import inputs
from lexadapt.taggers.bilstm.network import Dropout, Network, load_weights, make_grid
from lexadapt.taggers.bilstm.pretrain import pretrain
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.training import Material, train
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
    frozen = inputs.Frozen(lexicon)
    zorbing, blicking, zorbed = frozen(["zorbqing", "blicqing", "zorbqed"])
    assert not zorbing[: frozen.widths["word2vec"] + frozen.widths["contexts"]].any()
    assert zorbing.any() and np.array_equal(zorbing, blicking)
    assert not np.array_equal(zorbing, zorbed)


def test_a_capital_counts_only_where_it_tells_something():
    tokens = Tokens.of([["Call", "Anna", "now"], ["CALL", "ANNA", "NOW"]])
    assert inputs.flags(tokens)[:, 0].tolist() == [0, 1, 0, 0, 0, 0]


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
    spec = changed(config, bilstm={"compact": compact}).spec("bilstm", 1)
    return train(spec, Material(calls[:150], lexicon)).run, spec.system


def test_numpy_computes_the_network_that_torch_trained(calls, unseen_calls, lexicon, config):
    run, system = unfolded(calls, lexicon, config, compact=False)
    learned, sentences = run.parts["learned"], [s.forms for s in unseen_calls[:20]]
    layout = {k: v for k, v in learned.values.items() if k not in ("compact", "written_case")}
    network = Network(inputs.Frozen(lexicon, layout["without"], None, True), **layout).eval()
    load_weights(network, learned)
    tokens = Tokens.of(sentences)
    grid = make_grid(tokens, tokens.lengths.cumsum() - tokens.lengths, np.arange(len(sentences)))
    with torch.no_grad():
        embedded = network.embed(network.types(tokens.forms))[grid.types]
        flags = torch.from_numpy(inputs.flags(tokens))[grid.tokens]
        theirs = network.head(network.encode(embedded, flags, grid)).softmax(1).max(1).values
    ours = np.concatenate(Predictor(run, lexicon, system).tag(sentences, True).confidence)
    np.testing.assert_allclose(ours[grid.tokens[grid.tokens >= 0]], theirs, atol=1e-4)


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
        spec = changed(config, bilstm={"adversarial_push": push}).spec("bilstm", 1)
        run = train(
            spec._replace(loss_folder=tmp_path / str(push)), Material(calls[:40], lexicon)
        ).run
        losses = np.loadtxt(tmp_path / f"{push}/metrics.csv", delimiter=",", skiprows=1)[:, 0]
        assert losses[0] == pytest.approx(np.log(len(run.values["tags"])), abs=0.2)
        assert losses[-1] < losses[0]


def test_dropout_hides_its_share_and_keeps_the_mean():
    kept = Dropout(0.15)(torch.ones(301, 333))
    assert (kept == 0).float().mean() == pytest.approx(0.15, abs=0.005)
    assert kept.mean() == pytest.approx(1, abs=0.01)
