import os
import signal

import numpy as np
import pandas as pd
import pytest
import spacy
from gensim.models import KeyedVectors
from helpers import FIXTURES, MODEL, SAMPLE, TINY

import lexadapt
from lexadapt import LexadaptError
from lexadapt.taggers.window.fit import Network

WORDS, TAGS = ["le", "bus", "part"], ["DET", "NOUN", "VERB"]


def crf(corpus, **options):
    return lexadapt.train(corpus, system="crf", **options)


def test_training_on_pairs_and_gensim_vectors():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["Le", "chat", "chien"], [[1, 0], [0, 1], [0.1, 1]])
    model = lexadapt.train([[("le", "D"), ("chat", "N")]] * 50, vectors, system="nn-er-aer")
    assert model.tag([["le", "chien"]]) == [["D", "N"]]


@pytest.mark.parametrize("shape", [iter, list, lambda pairs: np.array(list(pairs))])
def test_any_iterable_of_pairs_is_a_sentence(shape):
    model = crf([shape(zip(WORDS, TAGS, strict=True))])
    assert model.tag(iter([iter(WORDS), pd.Series(WORDS)])) == [TAGS, TAGS]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda model: model.tag(["a whole sentence"]), "must be a list of words"),
        (lambda model: model.tag([["a"] * 10_001]), "limit of 10,000"),
        (lambda model: model.tag([["a", None]]), "sentence 1: the word None is no string"),
        (lambda model: model.tag([[float("nan")]]), "the word nan is no string"),
        (lambda model: model.tag_text(None), "must be a string"),
        (lambda _: crf([["le", "chat"]]), r"not a \(word, tag\) pair"),
        (lambda _: crf([[{"word": "le", "tag": "DET"}]]), r"not a \(word, tag\) pair"),
        (lambda _: crf([{"words": WORDS, "tags": TAGS}]), "must be a list of"),
        (lambda _: crf([(WORDS, TAGS)]), r"looks like \(words, tags\)"),
        (lambda _: crf([[WORDS[:2], TAGS[:2]]]), r"looks like \(words, tags\)"),
        (lambda _: crf([[(None, "X")]]), r"not a \(word, tag\) pair"),
        (lambda _: crf([[("a", "X\nY")]]), "a line feed"),
        (lambda _: crf(pd.DataFrame({"word": WORDS})), "not a data frame"),
        (lambda _: crf([]), "no tagged word"),
        (lambda _: crf(SAMPLE / "dev.txt", seed=1.5), "`seed` must be a whole number"),
        (lambda model: crf(SAMPLE / "dev.txt", start_from=model), "crf cannot use `start_from`"),
        (lambda _: lexadapt.train(SAMPLE / "dev.txt"), "bilstm needs vectors"),
        (lambda _: lexadapt.train(SAMPLE / "dev.txt", system="svm"), "unknown system 'svm'"),
        (lambda _: lexadapt.load(FIXTURES / "format1" / "calls.vectors"), "not a model file"),
        (lambda _: lexadapt.load(None), "must be a path"),
        (lambda _: lexadapt.evaluate(gold=SAMPLE / "dev.txt"), "either a model or"),
        (lambda _: lexadapt.adapt(np.eye(3), 2 * np.eye(3), seen="ab"), "`seen` must be a list"),
        (lambda _: lexadapt.adapt(np.eye(3), 2 * np.eye(3), seen=[1, 0, 0]), "True and False"),
    ],
)
def test_misuse_gets_a_message(call, message):
    with pytest.raises(LexadaptError, match=message):
        call(lexadapt.load(MODEL))


def test_ctrl_c_is_a_keyboard_interrupt(monkeypatch):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(Network, "forward", lambda *_: os.kill(os.getpid(), signal.SIGINT) or 1 / 0)
    try:
        with pytest.raises(KeyboardInterrupt):
            lexadapt.train(SAMPLE / "dev.txt", FIXTURES / "format1/calls.vectors", system="nn")
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, handler)


def test_words_know_their_place_in_the_text(french):
    text = "L’e\u0301te\u0301 [noise]\r\n  du ch\u00adat!"
    words = lexadapt.load(french).tag_text(text)
    assert [(word.text, text[word.start : word.end], word.tag) for word in words] == [
        *[("L’", "L’", "DET"), ("été", "e\u0301te\u0301", "NOUN"), ("de", "du", "ADP")],
        *[("le", "du", "DET"), ("chat", "ch\u00adat", "NOUN"), ("!", "!", "PUNCT")],
    ]
    assert all(0 < word.confidence <= 1 for word in words)


def test_embed_train_and_evaluate(written, tmp_path):
    vectors = lexadapt.embed(written, tmp_path / "v", threads=1, config=TINY)
    model = lexadapt.train(SAMPLE / "test.txt", vectors, system="nn", config=TINY)
    scores = lexadapt.evaluate(model, SAMPLE / "dev.txt")
    assert scores["interval"][0] < scores["All"] < 50 and scores["words"]["W2"]


def test_the_spacy_component_is_found_by_its_name():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexadapt", config={"model": str(MODEL)})
    doc = nlp("uh my  printer doesn't work")
    assert [token.tag_ for token in doc] == ["INTJ", "PRON", "", "NOUN", "AUX", "PART", "VERB"]
    assert doc[3].pos_ == "NOUN" and 0.9 < doc[3]._.confidence <= 1
