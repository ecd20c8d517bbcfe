"""Cues, their times, and where the sentences of a turn start."""

import json
import subprocess

import pytest
from helpers import CASES, ENVIRON, MODEL, rows

TURNS = CASES / "turns"


def starts(turn):
    return [word for word, starts in zip(turn["words"], turn["sentences"], strict=True) if starts]


@pytest.fixture
def joined(tagged, starter):
    return lambda *arguments, **more: tagged(*arguments, model=starter, **more)


SENTENCES = "the dogs kicked the cat the clerk called the zebras the cat called Bo Lind " * 2


@pytest.mark.parametrize("before, after", [("", "."), ("The cat called. ", ". The dogs kicked.")])
def test_a_long_stretch_with_no_stop_gets_the_starts_that_it_has_alone(joined, before, after):
    [alone], [within] = joined(stdin=SENTENCES), joined(stdin=before + SENTENCES.strip() + after)
    first = 4 if before else 0
    assert sum(alone["sentences"]) > 2
    assert within["sentences"][first : first + len(alone["words"])] == alone["sentences"]


def test_one_final_stop_changes_no_start(joined, write):
    without = write("a.json", (TURNS / "one-stop.json").read_text().replace("dog.", "dog"))
    assert starts(*joined(TURNS / "one-stop.json")) == starts(*joined(without))


def test_punctuation_decides_only_where_there_is_some(joined):
    _, turn = joined(TURNS / "punctuation-stops.json")
    [alone] = joined(stdin=turn["text"].partition(".")[0])
    assert starts(turn) == [*starts(alone), "It"]


def test_a_dot_inside_a_word_or_after_an_address_or_a_title(joined):
    assert "notes.txt" in joined(TURNS / "one-dot.txt")[1]["words"]
    assert joined(TURNS / "address-before-stop.txt")[2]["words"][-2:] == ["ada@example.org", "."]
    assert list(map(starts, joined(TURNS / "initial-at-cue-end.srt"))) == [["Last"], ["She"]]


@pytest.mark.parametrize(
    "name, times", [("music.srt", [(45, 47), (47, 49), (200, 202)]), ("cue-in-cue.vtt", [(0, 10)])]
)
def test_joined_cues_keep_true_times(joined, name, times):
    assert [(turn["start"], turn["end"]) for turn in joined(TURNS / name)] == times


def test_two_recordings_never_merge(run, starter):
    calls = TURNS / "two-recordings.ctm"
    said = run("tag", starter, calls, "--to", "chat", fails=True)
    assert "--recording among 'callA', 'callB'" in said
    assert "hello" not in run("tag", starter, calls, "--to", "chat", "--recording", "callB")
    lines = run("tag", starter, calls, "--to", "tsv").splitlines()
    assert [line.split("\t")[-1] for line in lines] == ["recording", *["callA"] * 4, *["callB"] * 4]


@pytest.mark.parametrize(
    "suffix", ["conllu", "jsonl", "tsv", "xlsx", "vrt", "cha", "eaf", "TextGrid"]
)
def test_our_output_in_a_folder_is_no_more_speech(run, write, starter, monkeypatch, suffix):
    source = write("calls/a.srt", (TURNS / "own-output.srt").read_bytes())
    run("tag", starter, source, "-o", f"calls/tagged.{suffix}")
    run("read", source, "-o", "calls/read.tsv")
    monkeypatch.setenv("XDG_STATE_HOME", "on another machine")
    assert len(rows(run("tag", starter, "calls"))) == 18
    assert "16 words; skipped 2 files of our own output" in run.said


def test_a_full_disk_during_a_workbook_gives_one_message(write, tmp_path):
    write("a.jsonl", (json.dumps({"text": "my printer is broken"}) + "\n") * 2000)
    command = ["bash", "-c", f"ulimit -f 40; lexadapt tag '{MODEL}' a.jsonl -o a.xlsx"]
    result = subprocess.run(command, cwd=tmp_path, env=ENVIRON, capture_output=True, text=True)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1, result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]


def test_a_long_sentence_that_someone_punctuated_stays_whole(joined):
    [turn] = joined(stdin=f"{SENTENCES.capitalize()}, and the dogs kicked the cat.")
    assert sum(turn["sentences"]) == 1
