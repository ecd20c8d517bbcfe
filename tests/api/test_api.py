import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import spacy
from gensim.models import KeyedVectors
from helpers import FIXTURES, MODEL, SAMPLE, SYSTEMS, TINY

import lexadapt
from lexadapt import LexadaptError
from lexadapt.paper.window.fit import Network
from lexadapt.taggers.predictor import Predictor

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


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_model_is_shared_by_threads_and_pickles_before_and_after_use(
    models, unseen_calls, system
):
    model = pickle.loads(pickle.dumps(lexadapt.Model(models[system])))
    texts = [" ".join(sentence.forms) for sentence in unseen_calls] * 2
    expected, interval = list(map(model.tag_text, texts)), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(model.tag_text, texts)) == expected
    finally:
        sys.setswitchinterval(interval)
    assert pickle.loads(pickle.dumps(model)).tag_text(texts[0]) == expected[0]


def test_the_spacy_component_batches_and_is_saved_with_its_model(tmp_path, monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexadapt", config={"model": str(shutil.copy(MODEL, tmp_path / "m"))})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m").unlink()
    nlp, batches, tag = spacy.load(tmp_path / "pipeline"), [], Predictor.tag
    monkeypatch.setattr(Predictor, "tag", lambda *a, **k: batches.append(a[1]) or tag(*a, **k))
    assert [doc[1].tag_ for doc in nlp.pipe(["my printer", "it is"] * 5)] == ["NOUN", "AUX"] * 5
    assert len(batches) == 1


def test_the_spacy_component_works_in_spawned_processes(write):
    script = f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    nlp = spacy.blank("en")
    nlp.add_pipe("lexadapt", config={{"model": {str(MODEL)!r}}})
    docs = nlp.pipe(["my printer"] * 4, n_process=2, batch_size=1)
    print({{(doc[1].tag_, doc[1]._.confidence > 0.5) for doc in docs}})
"""
    printed = subprocess.check_output(
        [sys.executable, write("a.py", script)], text=True, timeout=120
    )
    assert printed == "{('NOUN', True)}\n"
