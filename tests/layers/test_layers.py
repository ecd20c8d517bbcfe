"""Lemmas, features, a parse, sentences and spans: from the corpus to every output."""

import io
import json
import subprocess
import sys

import pytest
import spacy
import toy_treebank
from helpers import FIXTURES, MODEL, TINY, rows
from udtools import Validator, udeval

import lexadapt
from lexadapt.corpus.reader import read_corpus

VECTORS = FIXTURES / "format3" / "calls.vectors"
TWO = "the dogs kicked Ada Moreau the clerk called the cat"


def trained(folder, corpus, name="train.conllu", **options):
    (folder / name).write_text(corpus)
    vectors = None if "start_from" in options else VECTORS
    return lexadapt.train(folder / name, vectors, config=TINY, **options)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Trained without punctuation, which must be annotated all the same."""
    folder = tmp_path_factory.mktemp("layers")
    (folder / "train.conllu").write_text(toy_treebank.conllu(120, seed=1))
    (folder / "c.yaml").write_text(
        TINY.read_text() + "study_defaults: {layout: {drop_tags: [PUNCT]}}"
    )
    options = {"layers": "all", "config": folder / "c.yaml"}
    lexadapt.train(folder / "train.conllu", VECTORS, **options).save(folder / "model")
    return folder / "model"


def test_a_word_never_seen_gets_its_whole_row(model):
    [turn] = lexadapt.load(model).annotate([["the", "zebras", "jumped", "Bo", "Lind", "."]])
    del turn["words"], turn["confidences"]
    assert turn == {
        "tags": ["DET", "NOUN", "VERB", "PROPN", "PROPN", "PUNCT"],
        "lemma": ["the", "zebra", "jump", "Bo", "Lind", "."],
        "xpos": ["DT", "NNS", "VBD", "NNP", "NNP", "_"],
        "feats": ["Definite=Def|PronType=Art", "Number=Plur", "Tense=Past|VerbForm=Fin", *"___"],
        "head": [2, 3, 0, 3, 4, 3],
        "deprel": ["det", "nsubj", "root", "obj", "flat:name", "punct"],
        "sentences": [True, *[False] * 5],
    }


def test_a_turn_is_cut_into_sentences_but_conllu_is_not(run, tagged, model):
    output = run("tag", model, stdin=f"[00:03] Ann: {TWO.upper()}")
    assert (
        "# sent_id = 1-2\n# turn = 1\n# speaker = Ann\n# start = 3\n# text = THE CLERK CALLED"
        in output
    )
    assert [row[6] for row in rows(output)] == list("2303423053")
    assert tagged(stdin=TWO, model=model)[0]["head"] == [2, 3, 0, 3, 4, 7, 8, 0, 10, 8]
    whole = rows(run("tag", model, stdin=run("tag", MODEL, stdin=TWO)))
    assert [row[6] for row in whole].count("0") == 1 and whole[1][2] == "dog"


def test_any_turn_gives_valid_trees(run, model, tmp_path):
    odd = ["...", "yes", ", the dog , uh ; called - Bo ! ?", "I don't know (so) why", "the " * 700]
    run("tag", model, "-o", "out.conllu", "--details", stdin="\n".join([TWO, *odd]))
    validator = Validator(lang="ud", level=2, output=(report := io.StringIO()))
    assert validator.validate_files([str(tmp_path / "out.conllu")]).passed(), report.getvalue()


@pytest.mark.parametrize("layer", ["lemma", "sentences"])
def test_a_workbook_scores_sentence_starts_only_if_it_marks_them(run, write, model, layer):
    turns = write("turns.txt", f"{TWO}\n")
    run("select", turns, "--words", "10", "--model", model, "--layers", layer, "-o", "check.xlsx")
    assert json.loads(run("evaluate", model, "check.xlsx", "--json"))["layers"].keys() == {layer}


def test_our_tsv_can_be_scored_as_predictions(run, write, model):
    gold = write("gold.conllu", toy_treebank.conllu(20, seed=2))
    run("tag", model, gold, "-o", "out.tsv")
    ours, theirs = (
        json.loads(run("evaluate", *source, gold, "--json"))["layers"]
        for source in ([model], ["--predictions", "out.tsv"])
    )
    assert ours["sentences"]["f1"] > 90 and ours["las"]["words"] == 100
    assert all(ours[name]["error"] == theirs[name]["error"] < 9 for name in ("lemma", "las"))


def test_attachment_scores_are_those_of_uds_scorer(write):
    gold = toy_treebank.conllu(30, seed=2)
    faulty = gold.replace("\t5\tdet", "\t3\tdet", 7).replace("\tobj", "\tiobj", 4)
    faulty = faulty.replace("flat:name", "flat").replace("\t3\tpunct", "\t5\tpunct", 3)
    ours = lexadapt.evaluate(gold=write("gold", gold), predictions=write("theirs", faulty))[
        "layers"
    ]
    uds = udeval.evaluate(*(udeval.load_conllu(io.StringIO(x), "", {}) for x in (gold, faulty)))
    for name in ("uas", "las"):
        expected = pytest.approx(100 - 100 * uds[name.upper()].f1, abs=1e-3)
        assert ours[name]["with_punctuation"]["error"] == expected
    assert ours["uas"]["error"] == pytest.approx(100 * 7 / 150, abs=1e-3)


def test_tags_alone_get_the_other_layers_from_a_treebank(tmp_path, write):
    treebank = write("written.conllu", toy_treebank.conllu(80, seed=3))
    speech = toy_treebank.conllu(10, seed=1, tags_alone=True)
    model = trained(tmp_path, speech, layers=["upos", "lemma", "feats", "parse"], treebank=treebank)
    [turn] = model.annotate("the cats pulled the door .")
    assert (turn["lemma"][1], turn["feats"][1]) == ("cat", "Number=Plur")
    assert turn["head"] == [2, 3, 0, 5, 3, 3]


def test_the_speechs_conventions_win(tmp_path, write):
    treebank = write("written.conllu", toy_treebank.conllu(80, seed=3))
    speech = toy_treebank.conllu(25, seed=1).replace("\tthe\tDET", "\ta\tDET")
    model = trained(
        tmp_path, speech.replace("Past|", "Gone|"), layers="lemma,feats", treebank=treebank
    )
    [turn] = model.annotate("the cats pulled the door .")
    assert (turn["lemma"][0], turn["feats"][2]) == ("a", "Tense=Gone|VerbForm=Fin")


def test_an_adapted_model_keeps_its_layers_and_gains_one(tmp_path, model):
    speech = toy_treebank.table(40, seed=4)
    adapted = trained(tmp_path, speech, "new.csv", start_from=model, layers="parse,entity")
    assert adapted.layers == [*lexadapt.load(model).layers, "entity"]
    [turn] = adapted.annotate("the cats pulled Kim Ito")
    assert turn["head"] == [2, 3, 0, 3, 4] and turn["lemma"][2] == "pull"
    assert turn["entity"] == ["O", "O", "O", "B-PER", "I-PER"]


def test_spans_are_scored_whole(run, write):
    gold = write("gold", "Ada/B-PER Li/I-PER met/O Bo/B-PER in/O Paris/B-LOC\n")
    theirs = write("theirs", "Ada/B-PER Li/O met/O Bo/B-PER in/O Paris/O\n")
    printed = run("evaluate", "--predictions", theirs, gold)
    assert printed.startswith("Of 3 spans: precision 50.00, recall 33.33, F1 40.00")


def test_train_names_the_layers_that_there_are(run, write):
    corpus = write("a.conllu", toy_treebank.conllu(3, seed=1))
    command = ["train", corpus, "--vectors", VECTORS, "--config", TINY, "-o", "m"]
    assert "Choose among lemma, xpos, feats, parse" in run(*command, "--layers", "ner", fails=True)
    assert "bilstm can" in run(*command, "--layers", "lemma", "--system", "crf", fails=True)
    run(*command)
    assert "also has lemma, xpos, feats, parse" in run.said and not lexadapt.load("m").layers


def test_spacy_gets_every_layer(model):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexadapt", config={"model": str(model)})
    doc = nlp("♪ " + TWO.replace("clerk", "clerk [noise]"))
    assert [sentence.root.lemma_ for sentence in doc.sents] == ["kick", "call"]
    assert (str(doc[2].morph), doc[2].dep_, doc[2].head.text) == ("Number=Plur", "nsubj", "kicked")


@pytest.mark.parametrize(
    "name",
    [
        "format3/layers",
        "format4/layers",
        "format4/starter",
        "format5/layers",
        "format5/starter",
        "format5/encoder",
    ],
)
def test_a_stored_model_annotates_as_it_did_and_loads_no_torch(name):
    stored = FIXTURES / f"{name}.model"
    code = (
        "import json, sys, lexadapt; model = lexadapt.load(sys.argv[1]); "
        "[turn] = model.annotate(sys.argv[2]); assert 'torch' not in sys.modules; "
        "print(json.dumps({name: turn[name] for name in model.layers}))"
    )
    expected = json.loads(stored.with_suffix(".json").read_text())
    printed = subprocess.check_output([sys.executable, "-c", code, stored, expected.pop("text")])
    assert json.loads(printed) == expected


def test_a_model_of_format_3_is_saved_again_and_adapted_with_all_its_layers(tmp_path):
    old = lexadapt.load(FIXTURES / "format3/layers.model")
    old.save(tmp_path / "again")
    assert lexadapt.load(tmp_path / "again").annotate(TWO) == old.annotate(TWO)
    adapted = trained(tmp_path, toy_treebank.conllu(10, seed=7), start_from=old)
    assert adapted.annotate(TWO)[0]["head"] == [2, 3, 0, 3, 4, 7, 8, 0, 10, 8]


def test_the_other_layers_follow_a_corrected_tag(tmp_path, starter):
    """The corrections say that `lamps` is a verb, which the starter's treebank never has."""
    rows = ["the\tDT", "dogs\tNNS", "lamps\tVBD", "the\tDT", "cat\tNN", ""] * 400
    adapted = trained(tmp_path, "\n".join(["word\ttag", *rows]), "a.tsv", start_from=starter)
    [turn] = adapted.annotate([["the", "dogs", "lamps", "the", "cat"]])
    assert (turn["tags"][2], turn["upos"][2]) == ("VBD", "VERB")
    assert turn["feats"][2] == "Tense=Past|VerbForm=Fin"


def test_a_tsv_numbers_the_words_that_its_heads_name(run, starter):
    names, *words = (
        line.split("\t") for line in run("tag", starter, "--to", "tsv", stdin=TWO).splitlines()
    )
    assert names[9:] == [
        "lemma",
        "upos",
        "feats",
        "head",
        "deprel",
        "sentences",
        "disfluency",
        "id",
        "sentence",
        "replacement",
        "codes",
        *("token", "foreign", "recording"),
    ]
    rows = [dict(zip(names, word, strict=True)) for word in words]
    by_id = {row["id"]: row["word"] for row in rows}
    assert [(by_id[row["head"]], row["sentence"]) for row in rows if row["deprel"] == "nsubj"] == [
        ("kicked", "1"),
        ("called", "2"),
    ]


def test_features_that_are_not_heard_are_read_from_misc(write, layout):
    misc = "Gender[lex]=Fem|Number[ctxt]=Plur|Tense[denom]=Unknown"
    file = write("a.conllu", f"1\tfilles\tfille\tNOUN\t_\tNumber=Sing\t0\troot\t_\t{misc}\n")
    assert read_corpus([file], layout)[0].layers["feats"] == ["Gender=Fem|Number=Sing"]
