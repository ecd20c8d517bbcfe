import re

import numpy as np
import pytest
import torch
import yaml
from helpers import ROOT, changed, fitted
from hypothesis import given
from hypothesis import strategies as st

import lexadapt
from lexadapt.config.loading import defaults, load_config
from lexadapt.paper.window import features
from lexadapt.paper.window.embedding import Refined
from lexadapt.paper.window.fit import Network
from lexadapt.paper.window.tagger import WindowTagger
from lexadapt.taggers.base import Dataset, Tokens
from lexadapt.taggers.predictor import confidence_of
from lexadapt.training.losses import LossLog


def embedding(model):
    return Refined(model.run.parts["learned"], model.lexicon.space)


def moved(model, words):
    table = embedding(model)
    return (table(words) != table.initial(words)).any(axis=1)


def test_the_papers_boat():
    assert set(features.character_pairs("boat")) == {"bo", "ba", "bt", "oa", "ot", "at"}


def test_pairs_cover_their_share_of_occurrences():
    counts = {"ab": 6, "cd": 3, "ef": 1}
    assert features.common_pairs(counts, 0.9) == ["ab", "cd"]
    assert features.common_pairs(counts, 0.91) == ["ab", "cd", "ef"]


@given(st.text("abc", max_size=6))
def test_the_fast_bag_is_the_plain_one(word):
    pairs = [a + b for a in "abc" for b in "abc"]
    bag = features.morphology([word], pairs)[0, 3:]
    assert bag.tolist() == [pair in features.character_pairs(word) for pair in pairs]


def test_the_three_flags():
    assert features.morphology(["Roy", "r2", "l'"], []).tolist() == np.eye(3).tolist()


def test_windows_stop_at_the_sentence():
    windows = features.windows(Tokens.of([["a", "b"], ["c"]]), 5)
    assert windows.tolist() == [[3, 3, 0, 1, 3], [3, 0, 1, 3, 3], [3, 3, 2, 3, 3]]


def test_nn_moves_no_vector(models, lexicon):
    assert not moved(models["nn"], [*lexicon.space.words, *models["nn"].predictor.v_task]).any()


def test_frozen_rows_do_not_move_in_training(calls, lexicon, config):
    network = Network(Dataset.of(calls[:20]), lexicon, config.window, refine=False)
    before = network.lookup.weight.clone()
    network(torch.arange(30)).backward()
    network.optimizer().step()
    assert torch.equal(network.lookup.weight, before)


def test_er_moves_v_task_and_leaves_the_rest_bit_for_bit(models, lexicon, calls):
    v_task = models["nn-er"].predictor.v_task
    said = {form.lower() for sentence in calls for form in sentence.forms}
    w3 = sorted(word for word in said if word in v_task and word not in lexicon.space.words)
    words = [*lexicon.space.words, *w3, "never-seen"]
    assert moved(models["nn-er"], words).tolist() == [word in v_task for word in words]
    assert len(np.unique(embedding(models["nn-er"])(w3), axis=0)) == len(w3) > 50


def test_aer_keeps_the_er_model_and_moves_just_the_rest_of_v_emb(models, lexicon, config):
    er, full = (models[name] for name in ("nn-er", "nn-er-aer"))
    for name, array in er.run.parts["learned"].arrays.items():
        assert np.array_equal(array, full.run.parts["learned"].arrays[name])
    v_emb, v_task = lexicon.space.words, er.predictor.v_task
    words = [*v_emb, *v_task, "never-seen"]
    differs = (embedding(full)(words) != embedding(er)(words)).any(axis=1)
    assert differs.tolist() == [word in v_emb and word not in v_task for word in words]
    public = lexadapt.adapt(embedding(er).initial(v_emb), embedding(er)(v_emb), k=config.aer.k)
    np.testing.assert_allclose(embedding(full)(v_emb), public, atol=1e-5)


def test_aer_acts_on_the_context_too(models, lexicon):
    unseen = next(w for w in lexicon.space.words if w not in models["nn-er"].predictor.v_task)

    def confidence(words):
        runs = (models[name].predictor.tag([words], True) for name in ("nn-er", "nn-er-aer"))
        return {tagged.confidence[0][0] for tagged in runs}

    assert len(confidence(["the", "the", unseen])) == 2
    assert len(confidence(["the", "the", "the", unseen])) == 1


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_fast_tagger_computes_the_network(calls, lexicon, config, activation):
    task = Dataset.of(calls[:100])
    settings = config.window.model_copy(update={"activation": activation})
    network = Network(task, lexicon, settings, refine=True).eval()
    expected = network.scores(torch.arange(len(task.gold))).softmax(1).max(1).values
    guesses = WindowTagger(network.state(), lexicon).guess(task.tokens, with_odds=True)
    np.testing.assert_allclose(confidence_of(guesses.odds, 1), expected.detach(), atol=1e-5)


def single_steps(calls, lexicon, config, **changes):
    changes = {"batch_size": 1, "dropout": 0, "rate": 0.05, "embedding_rate": 0.2} | changes
    torch.manual_seed(0)
    return Network(Dataset.of(calls[:10]), lexicon, config.window.model_copy(update=changes), True)


STEPS = [(torch.tensor([token]),) for token in range(25)]


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_written_out_gradients_are_those_of_autograd(calls, lexicon, config, activation):
    ours, theirs = (single_steps(calls, lexicon, config, activation=activation) for _ in range(2))
    ours.descend(STEPS, lambda _: 1, seed=1, log=LossLog(None, len(STEPS)))
    optimizer = theirs.optimizer()
    for batch in STEPS:
        optimizer.zero_grad()
        theirs(*batch).backward()
        optimizer.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("freedom", ["lengths", "directions"])
def test_er_may_be_held_to_lengths_or_to_directions(calls, lexicon, config, freedom):
    network = single_steps(calls, lexicon, config, refine=freedom)
    before = network.lookup.weight.detach()[:-1].clone()
    network.descend(STEPS, lambda _: 1, seed=1, log=LossLog(None, len(STEPS)))
    after = network.lookup.weight.detach()[:-1]
    same_length = torch.allclose(before.norm(dim=1), after.norm(dim=1), atol=1e-4)
    same_direction = bool((torch.cosine_similarity(before, after) > 1 - 1e-5).all())
    assert (same_length, same_direction) == (freedom == "directions", freedom == "lengths")


def test_the_default_has_nothing_that_the_paper_lacks():
    window = defaults().window
    assert (window.dropout, window.decay, window.vector_length) == (0, False, None)
    assert window.rates.layers == window.rates.vectors


@pytest.mark.parametrize("samples", [16, 5], ids=["whole batch", "last batch"])
def test_a_step_is_the_sum_of_its_samples_steps(calls, lexicon, config, samples):
    def change(batch_size, tokens):
        plain = {"batch_size": batch_size, "rate": None, "embedding_rate": None}
        network = single_steps(calls, lexicon, config, **plain)
        before = torch.nn.utils.parameters_to_vector(network.parameters()).detach()
        network(tokens).backward()
        network.optimizer().step()
        return torch.nn.utils.parameters_to_vector(network.parameters()).detach() - before

    one_by_one = sum(change(1, torch.tensor([token])) for token in range(samples))
    assert one_by_one.abs().max() > 1e-3
    torch.testing.assert_close(change(16, torch.arange(samples)), one_by_one, atol=1e-5, rtol=0)


def test_the_changelogs_config_restores_the_tuned_training():
    [text] = re.findall(r"```yaml\n(.*?)```", (ROOT / "CHANGELOG.md").read_text(), re.DOTALL)
    window = load_config(None, yaml.safe_load(text)).window
    tuned = defaults().experiments["recipe"].variants["tuned"].changes()
    assert window == defaults().hyperparameters(tuned).window
    assert window.rates == (0.5, 3)


def test_nn_may_read_every_unseen_word_as_unknown(models, calls, lexicon, config):
    model = fitted("nn", calls[:400], lexicon, changed(config, window={"unseen_in_nn": "unknown"}))
    seen = [word for word in lexicon.space.words if word in model.predictor.v_task]
    unseen = [word for word in lexicon.space.words if word not in model.predictor.v_task]
    assert unseen and (embedding(model)(unseen) == embedding(model)(["never-seen"])).all()
    assert np.array_equal(embedding(model)(seen), embedding(models["nn"])(seen))
