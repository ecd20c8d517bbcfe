"""`evaluate`, and confidences."""

import json
import re

import numpy as np
import pytest
from helpers import CASES, MODEL, SAMPLE, conllu

import lexadapt
from lexadapt.corpus.conllu import sentence_lines
from lexadapt.corpus.sentence import by_dialog
from lexadapt.models.calibration import Outcomes, best_temperature

GOLD = "I/PRON do/AUX n't/PART know/VERB ,/PUNCT it/PRON is/AUX not/PART on/ADV\nok/INTJ\n"


def test_an_interval_and_the_confusions_come_first(run):
    printed = run("evaluate", MODEL, SAMPLE / "test.txt")
    error, low, high = map(float, re.findall(r"\d+\.\d\d", printed)[:3])
    assert low < error < high < error + 5
    assert re.search(r"gold +predicted +errors\nVERB +NOUN +16\n.*\nAll +897", printed, re.DOTALL)


def test_near_twins_of_a_models_tags_are_named(run):
    run("evaluate", MODEL, CASES / "faults/tag_typos.csv", fails=True)
    assert "different tags: 'NOUN', 'NOUN.', 'noun'" in run.said


def test_another_tools_words_may_be_cut_differently(run, write):
    theirs = write("theirs", "I/PRON don't/AUX know/NOUN it/PRON is/AUX not/PART on/ADV ok/INTJ\n")
    options = ["--predictions", theirs, write("gold", GOLD), "--drop-tag", "PUNCT", "--json"]
    scores = json.loads(run("evaluate", *options))
    assert (scores["All"], scores["words"]["All"], scores["cut_differently"]) == (33.3333, 9, 2)
    assert {"gold": "VERB", "predicted": "NOUN", "errors": 1} in scores["confusions"]


def test_predictions_of_another_text_are_refused(run):
    files = SAMPLE / "dev.txt", SAMPLE / "test.txt"
    assert "is not the text of the gold" in run("evaluate", "--predictions", *files, fails=True)


@pytest.mark.parametrize("kind", ["conllu", "tsv"])
def test_our_own_output_scores_as_the_model_does(run, write, unseen_calls, kind):
    text = write("text", "".join(" ".join(s.forms) + "\n" for s in unseen_calls))
    run("tag", MODEL, text, "-o", f"out.{kind}")
    theirs = lexadapt.evaluate(gold=SAMPLE / "test.txt", predictions=f"out.{kind}")
    assert theirs["All"] == lexadapt.evaluate(MODEL, SAMPLE / "test.txt")["All"]


def test_the_temperature_that_made_the_outcomes_is_found():
    generator = np.random.default_rng(0)
    odds = np.stack([np.zeros(20_000), -generator.uniform(0, 3, 20_000)], axis=1)
    outcomes = Outcomes(odds, generator.random(20_000) < 1 / np.exp(odds / 0.5).sum(axis=1))
    assert best_temperature([outcomes]) == pytest.approx(0.5, abs=0.03)
    assert outcomes.calibration_error(0.5) < 0.01 < 0.05 < outcomes.calibration_error(1)


def test_calibrating_changes_confidences_and_no_tag(run):
    def tagged(*options):
        run("train", SAMPLE / "test.txt", "--system", "crf", "-o", "m", *options)
        return json.loads(run("tag", "m", "--to", "jsonl", "--details", stdin="it can zorb"))

    plain, calibrated = tagged(), tagged("--calibrate", SAMPLE / "dev.txt")
    assert plain["tags"] == calibrated["tags"] and plain["confidences"] != calibrated["confidences"]
    with pytest.raises(lexadapt.LexadaptError, match="are in the training files"):
        lexadapt.train(SAMPLE / "dev.txt", system="crf", calibrate=SAMPLE / "dev.txt")


def test_the_headline_leaves_out_punctuation_and_the_json_keeps_it(run, write):
    gold = write("gold", "my/PRON printer/VERB ,/PUNCT ./PUNCT\n")
    first, second, *_ = run("evaluate", MODEL, gold).splitlines()
    assert first.startswith("50.00% of") and second.startswith("Counting punctuation, 25.00%")
    scores = lexadapt.evaluate(MODEL, gold)
    assert (scores["All"], scores["without_punctuation"]["error"]) == (25, 50)


def test_dialogs_that_were_trained_on_are_left_out(run, write, calls):
    def file(name, dialogs, marked=True):
        sentences = [s if marked else s._replace(dialog="") for dialog in dialogs for s in dialog]
        return write(name, "\n".join(sentence_lines(sentences)))

    def scores(*arguments):
        return json.loads(run("evaluate", "m", *arguments, "--json"))

    dialogs = by_dialog(calls)
    run("train", file("train.conllu", dialogs[:10]), "--system", "crf", "-o", "m")
    unseen = scores(file("unseen.conllu", dialogs[10:20]))
    assert (unseen["left_out_as_trained_on"], unseen["training_error"]) == (0, False)
    mixed = scores(file("renamed.conllu", dialogs[5:20]))
    assert (mixed["All"], mixed["words"]) == (unseen["All"], unseen["words"])
    assert "dialogs that the model was trained on" in run.said
    as_one = scores(file("one.conllu", dialogs[:20], marked=False))
    assert 0.8 * unseen["words"]["All"] < as_one["words"]["All"] <= unseen["words"]["All"]
    assert scores("train.conllu")["training_error"]
    assert "This is a training error" in run("evaluate", "m", "train.conllu")


def test_a_column_of_labels_gives_way_to_one_of_tags(run):
    assert json.loads(run("evaluate", MODEL, CASES / "kinds/label.csv", "--json"))["All"] == 0


@pytest.mark.parametrize(
    "rows, kind", [("the\t1\nbus\t2\n", "numbers"), ("the\tthe\nbus\tbus\nran\trun\n", "lemmas")]
)
def test_numbers_or_lemmas_are_refused_as_tags_until_their_column_is_named(run, write, rows, kind):
    train = ["train", write("a.tsv", rows * 2), "--system", "crf", "-o", "m"]
    assert re.search(f"look like {kind}.*--tag-column", run(*train, fails=True))
    run(*train, "--tag-column", 2)
    run("evaluate", "m", "a.tsv")


def test_another_tagset_is_not_scored_or_overwritten(run, write):
    penn = [(1, "my", "PRP$"), (2, "bus", "NN"), (3, "is", "VBZ"), (4, "on", "IN")]
    gold = write("a.conllu", conllu(*penn))
    for command in (["evaluate", MODEL, gold], ["tag", MODEL, gold]):
        assert "--tag-column" in run(*command, fails=True)
    assert "\tNOUN\t" in run("tag", MODEL, gold, "--tag-column", 4)
