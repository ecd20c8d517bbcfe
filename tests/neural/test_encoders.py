"""A model on a frozen pretrained encoder."""

import json

import numpy as np
import onnx
import pytest
import toy_treebank
from helpers import FIXTURES, TINY

import lexadapt
from lexadapt.layers.dictionary import has_dictionary, look_up
from lexadapt.models.bundle import Bundle
from lexadapt.neural.encoders.graphs import open_graph

STORED = FIXTURES / "format5/encoder.model"


def test_it_learns_every_layer_with_no_vectors_and_then_needs_no_other_file(run, write, encoder):
    write("a.conllu", toy_treebank.conllu(200, seed=1))
    write("b.conllu", toy_treebank.conllu(30, seed=2))
    run("train", "a.conllu", "--layers", "all", "--encoder", encoder, "--config", TINY, "-o", "m")
    assert json.loads(run("evaluate", "m", "b.conllu", "--json"))["All"] < 10
    assert Bundle.load(STORED).lexicon.pretrained and not Bundle.load(STORED).lexicon.space.words


def test_a_turn_does_not_depend_on_its_batch():
    model, lines = lexadapt.load(STORED), toy_treebank.text(40, seed=3).splitlines()
    together = model.annotate("\n".join(lines))
    for line, turn in list(zip(lines, together, strict=True))[::8]:
        [alone] = model.annotate(line)
        assert all(alone[layer] == turn[layer] for layer in ("tags", *model.layers))
        np.testing.assert_allclose(alone["confidences"], turn["confidences"], atol=1e-3)


def test_a_graph_that_names_another_file_is_refused():
    graph = onnx.load_from_string(Bundle.load(STORED).lexicon.pretrained.arrays["graph"].tobytes())
    weights = max(graph.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    onnx.external_data_helper.set_external_data(weights, "secret.bin")
    weights.ClearField("raw_data")
    with pytest.raises(ValueError, match="file"):
        open_graph(graph.SerializeToString())


def test_an_encoder_that_cannot_be_had_names_the_way_round(run, write, monkeypatch):
    write("a.conllu", toy_treebank.conllu(5, seed=1))
    write("empty/config.json", "{}")
    assert "cannot be loaded" in run(
        "train", "a.conllu", "--encoder", "empty", "-o", "m", fails=True
    )
    said = run("starter", "en", "--encoder", "empty", "-o", "m", fails=True)
    assert "--encoder FOLDER" in said and "--light" in said


def test_adapting_keeps_the_layers_that_were_not_corrected(write):
    earlier, text = lexadapt.load(STORED), toy_treebank.text(60, seed=4)
    turns = earlier.annotate(text)
    corrected = [
        [(word, tag.replace("NNS", "NN")) for word, tag in zip(t["words"], t["tags"], strict=True)]
        for t in turns
    ]
    for_a_toy = write(
        "c.yaml", "bilstm: {adaptation_rate: 0.02, with_encoder: {earlier_words: 100}}"
    )
    adapted = lexadapt.train(corrected, start_from=earlier, config=for_a_toy).annotate(text)
    before, after = (sum(turn["tags"].count("NNS") for turn in side) for side in (turns, adapted))
    assert after < before / 2
    assert [turn["head"] for turn in adapted] == [turn["head"] for turn in turns]


@pytest.mark.parametrize("language, form, lemma", [("no", "biler", "bil"), ("hr", "kuće", "kuća")])
def test_a_language_reaches_its_dictionary_by_its_usual_code(language, form, lemma):
    assert has_dictionary(language) and look_up(form, language) == lemma
