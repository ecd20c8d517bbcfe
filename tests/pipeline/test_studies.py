"""Choosing a study, reading its files, and the messages for bad ones."""

import os
import re
import shutil
import signal
import subprocess
import time

import pytest
from helpers import (
    ENVIRON,
    SAMPLE,
    conllu,
    dump,
    own_study,
    planned_jobs,
    read_tsv,
    rows,
    snakemake_command,
)
from one_process import snakemake

from lexadapt import LexadaptError
from lexadapt.config.loading import load_config
from lexadapt.pipeline.data import choose_studies


def test_auto_takes_the_first_study_on_disk_and_all_takes_each(tmp_path, write):
    def chosen(**changes):
        return choose_studies(load_config(None, {"data_dir": tmp_path, **changes}))[0]

    assert chosen() == ["sample"]
    write("swda/swda.zip", "")
    assert chosen() == ["switchboard"]
    for name in load_config(None).studies["open-french"].downloads:
        write(name, "")
    assert chosen() == ["open-french"]
    assert chosen(study="all") == ["open-french", "switchboard", "sample"]
    mine = dict.fromkeys(("train", "test", "written"), "swda")
    assert chosen(studies={"mine": mine}) == ["mine"]


@pytest.mark.parametrize("study", ["auto", "all"])
def test_a_mistyped_data_dir_is_not_the_sample(tmp_path, study):
    with pytest.raises(LexadaptError, match=r"there is no folder .*dtaa"):
        choose_studies(load_config(None, {"data_dir": tmp_path / "dtaa", "study": study}))


def test_a_home_folder_is_expanded(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert load_config(None, {"results_dir": "~/out"}).results_dir == tmp_path / "out"


@pytest.mark.parametrize("entry", ["calls", "calls/call*"])
def test_numbers_in_names_are_ordered_by_their_value(tmp_path, write, entry):
    for number in range(1, 15):
        write(f"calls/call{number}.txt", f"word{number}/X\n")
    snakemake(tmp_path, "conllu", *own_study(tmp_path, train=entry))
    d10 = (tmp_path / "results/own/conllu/train/D10.conllu").read_text()
    assert re.findall(r"newdoc id = call(\d+)", d10) == [str(number) for number in range(1, 11)]


def test_decoda_is_read_as_utf_8_and_latin_1_is_refused_with_its_key(tmp_path, write):
    write("data/decoda/train/a.txt", "j'/PRON étais/VERB\n")
    test = write("data/decoda/test/b.txt", "été/NOUN\n")
    target = "results/decoda/conllu/test.conllu"
    snakemake(tmp_path, target)
    assert "\tété\t" in (tmp_path / target).read_text()
    test.write_text("été/NOUN\n", encoding="latin-1")
    printed = snakemake(tmp_path, target, succeeds=False)
    assert re.search(r"b.txt, line 1: not utf-8.*studies.decoda.layout.encoding", printed)


def test_holders_of_decoda_get_a_check_of_table_2(tmp_path, write):
    write("data/frwiki/text.txt", "the printer is on\n" * 9)
    write("data/decoda/test/b.txt", (SAMPLE / "test.txt").read_text())
    for number in range(10):
        write(f"data/decoda/train/{number}.txt", f"the/DET printer{number}/NOUN\n")
    printed = snakemake(tmp_path, "tables", "--config", "partitions=[D10]", "systems=[crf]")
    assert "Table 2 differs from the paper's in: D10 words" in printed
    assert read_tsv(tmp_path / "results/decoda/tables/table2_check.tsv")[0]["ours"] == "20"


def test_a_transcript_among_the_written_text_gives_its_words_alone(tmp_path, write):
    write("text.srt", "1\n00:00:01,000 --> 00:00:02,000\nhello there\n")
    target = "results/written/text/tokens.txt"
    snakemake(tmp_path, target, *own_study(tmp_path, written="text.srt"))
    assert (tmp_path / target).read_text() == "hello there\n"


@pytest.fixture
def ud_study(write):
    """A study with nothing but its files. Its treebank cuts `dell'` off, and `al` in two."""
    words = [("1-2", "al", "_"), (1, "a", "ADP"), (2, "il", "DET"), (3, "bar", "NOUN")]
    words += [(4, ",", "PUNCT"), (5, "dell'", "ADP"), (6, "isola", "NOUN"), (7, "%", "SYM")]
    text = conllu("# text = al bar, dell'isola %", *words)
    write("train.conllu", text * 3)
    write("test.conllu", text.replace("bar", "mare"))
    write("text.txt", "al porto dell'arte\n")
    files = {"train": "train.conllu", "test": "test.conllu", "written": "text.txt"}
    return files | {"learn_tokeniser": None}


@pytest.mark.parametrize(
    "changes, words",
    [({}, "a il mare dell' isola %"), ({"keep_punctuation": True}, "a il mare , dell' isola %")],
)
def test_punctuation_is_not_scored_unless_the_study_says_so(tmp_path, ud_study, changes, words):
    target = "results/own/conllu/test.conllu"
    snakemake(tmp_path, target, *own_study(tmp_path, **ud_study | changes))
    assert [row[1] for row in rows((tmp_path / target).read_text())] == words.split()


@pytest.mark.parametrize(
    "changes, tokens",
    [({}, "a il porto dell' arte"), ({"tokeniser": {"whole": []}}, "al porto dell'arte")],
)
def test_text_is_cut_as_the_treebank_unless_it_has_a_tokeniser(tmp_path, ud_study, changes, tokens):
    target = "results/written/text/tokens.txt"
    snakemake(tmp_path, target, *own_study(tmp_path, **ud_study | changes))
    assert (tmp_path / target).read_text().split() == tokens.split()


def test_only_the_sizes_of_a_run_are_checked(tmp_path):
    options = [*own_study(tmp_path, cuts={"unit": "words", "D10": 2000, "tiny": 500}), "--config"]
    jobs = planned_jobs(snakemake(tmp_path, "conllu", "-n", *options, "partitions=[D10, tiny]"))
    assert "split_corpus own tiny" in jobs
    for sizes, message in ("D10, D50", "may not be larger than D50"), ("huge", "huge has no cut"):
        assert message in snakemake(tmp_path, *options, f"partitions=[{sizes}]", succeeds=False)


@pytest.mark.parametrize(
    "changes, file, content, message",
    [
        ({"sedes": 1}, None, None, r"study.yaml, line \d+: studies.own.sedes: unknown key"),
        ({"written": "gone.txt"}, None, None, "study own needs gone.txt, which is missing"),
        ({}, "test.txt", "a/X\nb/X c", "test.txt, line 2: the word 'c' has no tag"),
        ({}, "text.xml", dump(("A", "b"))[:-5], "text.xml, line 3: the dump is truncated"),
        ({}, "train.txt", "a/X", "train.txt .*: partition D10 asks for 10 dialogs"),
    ],
    ids=["config", "missing", "tag", "dump", "partition"],
)
def test_bad_input_gives_one_message(tmp_path, changes, file, content, message):
    options = own_study(tmp_path, **changes)
    if file:
        (tmp_path / file).write_text(content)
    printed = snakemake(tmp_path, *options, succeeds=False)
    assert len(re.findall(message, printed)) == 1, printed
    assert "Traceback" not in printed


def test_a_killed_run_resumes_on_ready_vectors(tmp_path, write):
    write("ready.txt", "the 1 0\nprinter 0 1\n")
    study = {"written": None, "vectors": "ready.txt", "seeds": 2}
    bilstm = {"rate": 0.03, "epochs": {"at_10k_words": 10}}
    options = own_study(tmp_path, config={"systems": ["bilstm"], "bilstm": bilstm}, **study)
    runs, log = (
        tmp_path / "results/own" / p for p in ("trained/D10/bilstm.zip", "logs/bilstm/D10.log")
    )
    command = snakemake_command("--cores", 2, *options)
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRON, start_new_session=True) as process:
        while process.poll() is None and not log.exists():
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    runs.write_text("not whole")
    snakemake(tmp_path, *options, "--unlock")
    assert "lacks its count vectors" in snakemake(tmp_path, *options, "--rerun-incomplete")
    assert len(list((tmp_path / "results/own/predictions/D10/bilstm").iterdir())) == 2


def test_braces_in_folders(tmp_path):
    (folder := tmp_path / "{data} <x>").mkdir()
    options = own_study(folder)
    shutil.copy(folder / "study.yaml", tmp_path)
    (tmp_path / "more.yaml").write_text("data_dir: '{data} <x>'\nresults_dir: '{out}'")
    snakemake(tmp_path, "conllu", *options, "more.yaml")
    assert (tmp_path / "{out}/own/conllu/train/D10.conllu").exists()
