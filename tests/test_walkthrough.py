"""The commands of docs/walkthrough.md, as a reader would type them."""

import json
import re
import shlex
import subprocess
import sys

import openpyxl
import toy_treebank
from helpers import blocks, read_tsv

from lexadapt.corpus.sentence import by_dialog

SPEAKERS = ["SPEAKER_00", "SPEAKER_01"]


def test_each_round_of_corrections_lowers_the_starters_error(tmp_path, run, write, calls):
    """The starter learns a toy language in place of English, so there is much to correct."""
    toy_treebank.as_english_starter(tmp_path)
    for number, call in enumerate(by_dialog(calls)):
        segments = [
            {"start": at, "end": at + 1, "speaker": f"SPEAKER_0{at % 2}", "text": " ".join(s.forms)}
            for at, s in enumerate(call)
        ]
        write(f"calls/call {number}.json", json.dumps({"segments": segments}))
    tag_of_word = {f: t for s in calls for f, t in zip(s.forms, s.tags, strict=True)}

    def correct(workbook):
        book = openpyxl.load_workbook(workbook)
        for row in book["words"].iter_rows(min_row=2):
            row[5].value = tag_of_word.get(row[4].value, "X")
        book.save(workbook)

    printed = ""
    for command in "".join(blocks("walkthrough.md", "sh")).splitlines():
        if command.startswith("lexadapt starter"):
            command += " --light --data-dir data --config toy.yaml"
        printed += run(*shlex.split(command)[1:])
        if workbook := re.search(r"select .* -o (\S+)", command):
            correct(tmp_path / workbook[1])
    starter, first, second = map(float, re.findall(r"(\S+)% of the tags are wrong", printed))
    assert starter > first > second
    assert [row["speaker"] for row in read_tsv(tmp_path / "turns.tsv")[:2]] == SPEAKERS
    measures = read_tsv(tmp_path / "measures.tsv")
    assert all(1 < float(row["mlu_words"]) < 20 for row in measures) and len(measures) > 9
    script = [sys.executable, "-c", *blocks("walkthrough.md", "python")]
    table = subprocess.check_output(script, cwd=tmp_path, text=True)
    assert re.search(r"SPEAKER_00 +SPEAKER_01.*\n\w+ +\d+ +\d+", table, re.DOTALL)
