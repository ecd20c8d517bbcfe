"""The commands of docs/walkthrough.md, as a reader would type them."""

import json
import re
import subprocess
import sys

import openpyxl
from helpers import blocks, conllu, shell

from lexadapt.corpus.partitions import by_dialog


def test_from_a_recognisers_output_to_tags_by_speaker(
    tmp_path, write, calls, unseen_calls, written
):
    write("written/text.txt", written.read_text())
    for number, call in enumerate(by_dialog(calls)):
        segments = [
            {"start": at, "end": at + 1, "speaker": f"SPEAKER_0{at % 2}", "text": " ".join(s.forms)}
            for at, s in enumerate(call)
        ]
        write(f"calls/call {number}.json", json.dumps({"segments": segments}))
    gold = (conllu(*zip(range(1, 99), s.forms, s.tags, strict=False)) for s in unseen_calls)
    write("check.conllu", "".join(gold))
    tag_of_word = {f: t for s in calls for f, t in zip(s.forms, s.tags, strict=True)}

    choosing, *rest = blocks("walkthrough.md", "sh")
    shell(choosing, tmp_path)
    book = openpyxl.load_workbook(tmp_path / "chosen.xlsx")
    for row in book["words"].iter_rows(min_row=2):  # the reader's own work
        row[5].value = tag_of_word.get(row[4].value, "X")
    book.save(tmp_path / "chosen.xlsx")
    printed = shell("".join(rest), tmp_path)
    assert float(re.search(r"All +\S+ +(\S+)", printed)[1]) < 25
    script = [sys.executable, "-c", *blocks("walkthrough.md", "python")]
    table = subprocess.check_output(script, cwd=tmp_path, text=True)
    assert re.search(r"SPEAKER_00 +SPEAKER_01.*\nNOUN +\d+ +\d+", table, re.DOTALL)
