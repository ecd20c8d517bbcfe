"""`lexadapt measure`."""

import csv

import openpyxl
import pytest
from helpers import CASES, FIXTURES, MODEL

import lexadapt

SESSION = """@Begin
*CHI:\t&-um <the dog> [//] the dogs kicked the &+ca cat .
*MOT:\tthe cat , Bo .
*CHI:\tthe cat called <Bo Lind> [e] .
*CHI:\tthe xxx kicked .
*CHI:\t&-uh .
*CHI:\tthe dog . [+ mlue]
"""


@pytest.fixture
def measured(run, starter):
    def measured(*arguments, model=starter, **more):
        printed = run("measure", model, *arguments, **more)
        return list(csv.DictReader(printed.splitlines(), delimiter="\t"))

    return measured


def test_it_counts_as_clan_does(measured):
    child, mother = measured(stdin=SESSION)
    expected = {"speaker": "CHI", "utterances": "2", "words": "8", "mlu_words": "4.0"}
    expected |= {"morphemes": "11", "mlu_morphemes": "5.5", "excluded_utterances": "2"}
    expected |= {"lemmas": "5", "mattr": "", "utterances_by": "transcriber"}
    assert {name: child[name] for name in expected} == expected
    rates = [float(child[f"{kind}_per_100"]) for kind in ("fillers", "retraced", "fragments")]
    assert rates == pytest.approx([200 / 12, 200 / 12, 100 / 12], abs=0.001)
    assert mother["mlu_words"] == "3.0"


def test_the_type_token_ratio_is_a_mean_over_windows(measured):
    words = ["dog", "cat"] * 25 + ["clerk"]
    [row] = measured(stdin=f"@Begin\n*CHI:\t{' '.join(words)} .\n")
    assert float(row["mattr"]) == pytest.approx((2 / 50 + 3 / 50) / 2)


def test_any_transcript_gives_the_counts_of_its_own_chat(run, measured, write, starter):
    write("a.txt", "A: uh the the dogs kicked the cat the cat called Bo\nB: xxx kicked. 25 cats.\n")
    run("tag", starter, "a.txt", "-o", "a.cha")
    ours, from_chat = measured("a.txt"), measured("a.cha")
    assert [row["utterances_by"] for row in ours] == ["model"] * 2
    for name in ("utterances", "words", "fillers_per_100", "excluded_utterances"):
        assert [row[name] for row in ours] == [row[name] for row in from_chat]
    assert (ours[1]["words"], ours[1]["excluded_utterances"]) == ("2", "1")


def test_a_row_for_each_recording_and_speaker_in_any_form(run, starter, tmp_path):
    calls = CASES / "turns/two-recordings.ctm"
    table = lexadapt.measure(starter, calls)
    assert list(table["recording"] + table["speaker"]) == ["callA1", "callA2", "callB1", "callB2"]
    assert (
        table["mlu_words"].dtype == float
        and len(lexadapt.measure(starter, calls, speaker="1")) == 2
    )
    run("measure", starter, calls, "-o", "a.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert list(header) == list(table) and [row[4] for row in rows] == list(table["words"])


def test_morphemes_need_a_language_with_rules_and_a_model_needs_its_layers(run, measured):
    [row, _] = measured(stdin=SESSION, model=FIXTURES / "format3/layers.model")
    assert (row["mlu_words"], row["mlu_morphemes"]) == ("4.0", "")
    assert "`measure` needs the layers lemma" in run("measure", MODEL, stdin="hello", fails=True)
