"""What `tag` hands back, and that it is whole."""

import gzip
import io
import json
import os
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest
from helpers import CASES, ENVIRON, FIXTURES, MODEL, conllu, rows, shell
from hypothesis import given, settings
from hypothesis import strategies as st
from udtools import Validator

from lexadapt.io.replacing import Guard
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.destination import Destination
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options
from lexadapt.transcripts.tagging import Tagging

CALLS = CASES / "transcripts"


def test_conllu_has_speakers_and_times(run):
    output = run("tag", MODEL, CALLS / "call.ctm")
    assert "# speaker = B\n# start = 2.4\n# end = 5\n# text = uh my" in output
    assert rows(output)[0][9] == "AlignBegin=500|AlignEnd=800"


def test_the_text_is_the_users_own(run):
    output = run("tag", MODEL, stdin="it’s  10\u00a0000 cafe\u0301s [noise]")
    assert (
        "# text = it’s 10\u00a0000 cafés\n# text_orig = it’s 10\u00a0000 cafés [noise]\n" in output
    )
    assert [row[1] for row in rows(output)] == ["it", "’s", "10\u00a0000", "cafés"]


def test_the_known_faults_of_tokens(run):
    words = [row[1] for row in rows(run("tag", MODEL, CASES / "faults/tokens.txt"))]
    assert " ".join(words) == (
        "write to help@example.org or https://example.com/a?b=1 since 12/03/2024 thanks my printer"
    )


def test_declared_columns_are_obeyed(run):
    text = (CASES / "faults/plus.conllup").read_text()
    assert run("tag", MODEL, stdin=text.replace("NOUN", "_")).strip() == text.strip()


def test_a_table_opens_in_pandas_and_holds_no_formula(run, write):
    write("a.csv", 'speaker,text\n=1+1,"say "" nan"\n')
    output = run("tag", MODEL, "a.csv", "--to", "tsv", "--details")
    table = pd.read_csv(io.StringIO(output), sep="\t", na_filter=False)
    assert list(table["word"]) == ["say", '"', "nan"] and set(table["speaker"]) == {"'=1+1"}
    assert table["confidence"].between(0, 1).all()


def test_a_vertical_file_is_xml_with_a_word_a_line(run, write, tagged):
    write("a b.csv", 'speaker,start,end,text\n"A""&",1,2.5,the dogs kicked Ada Moreau. 1 < 2\n')
    layered = FIXTURES / "format3/layers.model"
    run("tag", layered, "a b.csv", CALLS / "call.ctm", "-o", "out.vrt")
    with open("out.vrt") as file:
        names = file.readline().split()[3:-1]
        first, second = ElementTree.fromstring(f"<corpus>{file.read()}</corpus>")
    assert (first.get("id"), first[0].get("speaker"), first[0].get("end")) == ("a_b", 'A"&', "2.5")
    words = [
        dict(zip(names, line.split("\t"), strict=True))
        for sentence in (*first.iter("s"), *second.iter("s"))
        for line in sentence.text.strip().splitlines()
    ]
    assert (words[1]["pos"], words[1]["lemma"], words[7]["word"]) == ("NOUN", "dog", "<")
    assert (words[0]["word_start"], words[9]["word_start"]) == ("_", "0.5")
    assert tagged("out.vrt")[0]["speaker"] == 'A"&'


def test_files_of_one_name_stay_apart(run, write, tmp_path):
    for month in ("jan", "feb"):
        write(f"calls/{month}/call.txt", month)
    output = run("tag", MODEL, "calls")
    assert "# newdoc id = jan/call\n" in output and "# newdoc id = feb/call\n" in output
    run("tag", MODEL, "calls", "--to", "jsonl", "-o", "out")
    assert json.loads((tmp_path / "out/jan/call.jsonl").read_text())["words"] == ["jan"]
    write("calls/feb/call.txt", "changed")
    write("calls/z.txt", b"\xff")
    run("tag", MODEL, "calls", "--to", "jsonl", "-o", "out", fails=True)
    assert "changed" not in (tmp_path / "out/feb/call.jsonl").read_text()


def test_a_failure_midway_says_that_the_output_is_incomplete(run, write):
    file = write("a.txt", b"yes we did\n" * 9000 + b"\xff")
    assert "output is incomplete" in run("tag", MODEL, file, fails=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no full device")
@pytest.mark.parametrize("command", ["tag", "evaluate"])
def test_a_full_disk_gives_one_message(command):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            ["lexadapt", command, MODEL, CASES / "faults/plus.conllup"],
            env=ENVIRON,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


def test_vectors_pass_through_pipes_and_compression(write, tmp_path):
    write("a", "".join(f"w{n} 1 {n}\n" for n in range(1000)))
    printed = shell(
        "echo w1 2 2 | lexadapt adapt <(cat a) - -o o.vec.gz; lexadapt adapt a <(echo w1 2 2) -o -",
        tmp_path,
    )
    assert printed == gzip.decompress((tmp_path / "o.vec.gz").read_bytes()).decode()
    assert printed.startswith("1000 2\n") and not (tmp_path / "-").exists()


@pytest.mark.parametrize("kind", ["conllu", "jsonl", "tsv"])
@pytest.mark.parametrize("text", ["a\x1b[2J\x9bb", conllu((1, "a\x1b[2J\x9bb", "_"))])
def test_no_escape_reaches_the_terminal(run, kind, text):
    output = run("tag", MODEL, "--to", kind, stdin=text)
    assert "2J" in output and not {"\x1b", "\x9b"} & set(output)


def test_a_model_remembers_its_column_and_its_tagset(run, write):
    def line(number, form, upos, xpos):
        return f"{number}\t{form}\t_\t{upos}\t{xpos}" + "\t_" * 5 + "\n"

    gold = line(1, "my", "PRON", "PRP$") + line(2, "bus", "NOUN", "NN") + line(3, ".", "PUNCT", ".")
    options = ["--system", "crf", "--tag-column", 5, "--drop-tag", "."]
    run("train", write("a.conllu", gold), *options, "-o", "m")
    assert run("tag", "m", "a.conllu") == gold + "\n"
    tagged = rows(run("tag", "m", stdin="my bus !"))
    assert [row[3:5] for row in tagged] == [["_", "PRP$"], ["_", "NN"], ["_", "."]]
    scores = json.loads(run("evaluate", "m", "a.conllu", "--json"))
    assert (scores["All"], scores["words"]["All"]) == (0, 2)
    assert "the tagsets hardly meet" in run(
        "evaluate", "m", "a.conllu", "--tag-column", 4, fails=True
    )


@pytest.mark.parametrize("column", [7, 9, 11])
def test_tags_are_refused_a_column_that_cannot_hold_them(run, column):
    assert f"column {column}" in run("tag", MODEL, "--tag-column", column, stdin="a", fails=True)


@pytest.fixture(scope="module")
def model():
    return Bundle.load(MODEL)


pieces = [
    "A: ",
    "\n",
    " ",
    "\t",
    "\u00a0",
    "1",
    "000",
    "[x]",
    "[a:b]",
    "#",
    "\u0301",
    "\u2028",
    "\x85",
]
texts = st.lists(st.characters(codec="utf-8", min_codepoint=1) | st.sampled_from(pieces))


@pytest.fixture(scope="module")
def validator():
    return Validator(lang="ud", level=1, output=None)


@settings(max_examples=200)
@given(texts.map("".join))
def test_the_validator_accepts_whatever_is_written(
    model, config, validator, tmp_path_factory, text
):
    source, output = (tmp_path_factory.getbasetemp() / name for name in ("in.txt", "out.conllu"))
    source.write_bytes(text.encode())
    inputs = Inputs([source], Options("dialog"), config.marks)
    destination = Destination(output, "conllu", False)
    Tagging(model, config.marks, inputs, True, None, 1).write(destination, Guard([output]))
    state = validator.validate_files([str(output)])
    assert state.passed(), (str(state), output.read_text())
    for sentence in filter(None, output.read_text().split("\n\n")):
        spelt = "".join(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows(sentence))
        assert f"# text = {spelt.rstrip(' ')}\n" in sentence
