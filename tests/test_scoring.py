"""`evaluate`, and confidences."""

import json
import re

import numpy as np
import pytest
from helpers import CASES, MODEL, SAMPLE

import lexadapt
from lexadapt.models.calibration import Outcomes, best_temperature

GOLD = "I/PRON do/AUX n't/PART know/VERB ,/PUNCT it/PRON is/AUX not/PART on/ADV\nok/INTJ\n"


def test_an_interval_and_the_confusions_come_first(run):
    printed = run("evaluate", MODEL, SAMPLE / "test.txt")
    error, low, high = map(float, re.findall(r"\d+\.\d\d", printed)[:3])
    assert low < error < high < error + 5
    assert re.search(r"gold +predicted +errors\nVERB +NOUN +16\n.*\nAll +897", printed, re.DOTALL)


def test_near_twins_of_a_models_tags_are_named(run):
    run("evaluate", MODEL, CASES / "faults/tag_typos.csv")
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
