"""From nothing to a model: `starter`, `train` with no vectors, and `embed --wikipedia`."""

import json
import re

import numpy as np
import pytest
import toy_treebank
from helpers import TINY, conllu, rows, sentence

import lexadapt
from lexadapt.config.loading import defaults
from lexadapt.corpus.reader import read_corpus
from lexadapt.downloads.store import Store
from lexadapt.starters.data import starter_data
from lexadapt.starters.fillers import with_fillers
from lexadapt.tokeniser.tokeniser import Tokeniser
from lexadapt.vectors.contexts import Contexts
from lexadapt.vectors.space import Space

ENGLISH = defaults().starters["en"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The English starter's entry, on a toy treebank."""
    folder = tmp_path_factory.mktemp("starter")
    toy_treebank.as_english_starter(folder)
    starter = lexadapt.starter(
        "en", data_dir=folder / "data", config=folder / "toy.yaml", light=True
    )
    starter.save(folder / "en.model")
    return folder / "en.model"


def test_a_starter_has_every_layer_and_knows_the_fillers(run, model):
    words = rows(run("tag", model, stdin="Uh, the dogs um kicked Bo Lind. The cat called the dog"))
    assert words[0][1:8] == ["Uh", "uh", "INTJ", "UH", "_", "6", "discourse"]
    assert words[3][1:8] == ["dogs", "dog", "NOUN", "NNS", "Number=Plur", "6", "nsubj"]
    assert (words[1][3:5], words[4][4], words[9][0]) == (["PUNCT", "."], "UH", "1")


def test_a_freshly_trained_network_finds_a_repair(model):
    [turn] = lexadapt.load(model).annotate("the the dogs kicked the cat")
    assert turn["disfluency"] == ["retraced", *["fluent"] * 5]


def test_fillers_leave_every_other_arc_as_it_was(write, layout):
    def arcs(sentence):
        heads = zip(sentence.tags, sentence.layers["head"], strict=True)
        return [(tag, ["root", *sentence.tags][head]) for tag, head in heads]

    plain = read_corpus([write("a.conllu", toy_treebank.conllu(200, seed=1))], layout)
    filled = list(map(arcs, with_fillers(plain, ENGLISH.fillers, "INTJ")))
    others = ([arc for arc in sentence if arc[0] != "INTJ"] for sentence in filled)
    assert list(filter(None, others)) == list(map(arcs, plain))
    assert {arc[1] for sentence in filled for arc in sentence if arc[0] == "INTJ"} == {
        "VERB",
        "root",
    }


def test_some_words_are_respelt_as_they_are_said():
    written = sentence("going/V to/T sing/V singing/V")._replace(
        layers={"lemma": ["go", "to", "sing", "sing"]}
    )
    said = {form for s in with_fillers([written] * 99, ENGLISH.fillers, "UH") for form in s.forms}
    assert {"going", "gon", "na", "singing", "singin'"} <= said and "sin'" not in said


def test_an_auxiliary_is_respelt_as_a_clitic_and_a_verb_is_not():
    def said(text):
        filled = with_fillers([sentence(text)] * 99, ENGLISH.fillers, "INTJ")
        return {form for spoken in filled for form in spoken.forms}

    assert "'s" in said("he/PRON has/AUX left/VERB")
    assert "'s" not in said("he/PRON has/VERB one/NUM") | said("has/AUX he/PRON left/VERB")


def test_english_is_cut_as_its_treebank_is():
    [words] = Tokeniser(ENGLISH.tokeniser).sentences("Mr. Li's gonna, 'cause goin' y'know 'Berlin'")
    assert " ".join(words) == "Mr. Li 's gon na , 'cause goin' y' know ' Berlin '"


@pytest.mark.parametrize("column", [4, 5])
def test_it_is_scored_and_adapted_on_either_tagset(run, write, model, column):
    lines = (line.split("\t") for line in toy_treebank.conllu(30, seed=5).splitlines())
    pairs = (f"{cells[1]}\t{cells[column - 1]}" if cells[1:] else "" for cells in lines)
    write("a.tsv", "word\ttag\n" + "\n".join(pairs))
    assert json.loads(run("evaluate", model, "a.tsv", "--json"))["All"] < 5
    run("train", "a.tsv", "--start-from", model, "--config", TINY, "-o", "m")
    words = rows(run("tag", "m", stdin="the dogs kicked Bo Lind."))
    assert [word[3:5] for word in words[1::4]] == [["NOUN", "NNS"], ["PUNCT", "."]]


def test_a_file_that_is_not_the_pinned_one_and_an_unknown_language_are_refused(run, write):
    write("data/ud/en_eslspok-ud-train.conllu", toy_treebank.conllu(1, seed=1))
    said = run("starter", "en", "--light", "--data-dir", "data", "-o", "m", fails=True)
    assert "CC BY-SA 4.0: Silveira" in said and "not the pinned release" in said
    assert "choose from fr, en" in run("starter", "xx", "-o", "m", fails=True)


def test_the_lexicon_does_not_read_the_written_treebank(write, config, tmp_path):
    write("spoken.conllu", conllu((1, "hello", "INTJ")))
    write("written.conllu", conllu((1, "hereby", "ADV")))
    files = {"spoken": ["spoken.conllu"], "written": ["written.conllu"], "untagged": []}
    entry = ENGLISH.model_copy(update=files | {"tag_column": "upos"})
    assert starter_data(entry, config, Store(tmp_path, None, None)).said == [["hello"]]


def test_no_starter_sees_a_studys_dev_or_test_speech():
    studies = defaults().studies
    scored = {
        *studies["open-french"].dev,
        *studies["open-french"].test,
        *studies["switchboard"].train,
    }
    pinned = {name for study in studies.values() for name in study.downloads}
    for entry in defaults().starters.values():
        files = {*entry.spoken, *entry.written, *entry.untagged}
        assert files <= (pinned | entry.downloads.keys()) - scored
        assert not re.search("gum|Emma|Thomas", " ".join(files))


@pytest.mark.parametrize("system", ["bilstm", "nn-er-aer"])
def test_train_learns_its_vectors_from_the_words_at_hand(run, write, system):
    write("a.conllu", toy_treebank.conllu(150, seed=1))
    run("train", "a.conllu", "--system", system, "--config", TINY, "-o", "m")
    assert "learned from these files" in run.said
    assert system != "bilstm" or "Warning" not in run.said
    write("b.conllu", toy_treebank.conllu(30, seed=2))
    assert json.loads(run("evaluate", "m", "b.conllu", "--json"))["All"] < 5


def test_with_no_vectors_a_word_seen_once_is_as_unknown_as_an_unseen_one():
    words = Space(["</s>", "bus", "van"], np.eye(3, dtype=np.float32))
    contexts = Contexts(words, np.ones((3, 2), np.float32), words).of_repeated({"bus": 2, "van": 1})
    assert contexts.words.words == ["</s>", "bus"] and contexts.usage.tolist() == [[1, 0]] * 2


def test_embed_gives_the_same_on_one_core_and_on_two(run, written, tmp_path):
    for threads in "12":
        run("embed", written, "--config", TINY, "--threads", threads, "-o", threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_its_treebank_counts_as_trained_on_also_once_it_is_adapted(run, write, model):
    treebank = model.parent / "data/toy.conllu"
    run(
        "train",
        write("a.txt", "Bo/NNP left/VBD"),
        "--start-from",
        model,
        "--config",
        TINY,
        "-o",
        "m",
    )
    for trained in (model, "m"):
        assert json.loads(run("evaluate", trained, treebank, "--json"))["training_error"]
