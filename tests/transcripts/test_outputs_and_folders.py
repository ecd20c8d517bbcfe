"""Earlier work is never destroyed, and a folder's speech is read once, whatever else lies there."""

import os
import signal
import subprocess
import time

import pytest
from helpers import CASES, ENVIRON, MODEL, SAMPLE, TINY, conllu, rows, shell

import lexadapt

CALLS = CASES / "transcripts"
CRF = ["--system", "crf"]


def words(turns):
    return [word for turn in turns for word in turn["words"]]


@pytest.mark.parametrize(
    "command",
    [
        ["train", SAMPLE / "dev.txt", *CRF],
        ["embed", "written", "--config", TINY],
        ["tag", MODEL, CALLS / "call.txt"],
        ["select", CALLS / "call.txt", "--words", 9],
        ["adapt", CASES / "seeds/two.vec", CASES / "seeds/two.vec", "--seen", "seen"],
    ],
    ids=lambda command: command[0],
)
def test_someones_file_is_kept_until_forced_and_then_keeps_its_mode(run, write, command):
    write("written", "the bus goes to the station\n" * 99)
    write("seen", (CASES / "seeds/two.vec").read_text().split()[2])
    (work := write("work.conllu", conllu((1, "mine", "PRON")))).chmod(0o640)
    assert "--force" in run(*command, "-o", work, fails=True)
    assert "mine" in work.read_text()
    run(*command, "-o", work, "--force")
    assert b"\tmine\t" not in work.read_bytes() and work.stat().st_mode & 0o777 == 0o640
    run(*command, "-o", work, fails=command[0] == "select")  # a rerun
    run(*command, "-o", os.devnull)


def test_a_model_does_not_replace_vectors(run, write, tmp_path):
    vectors = write("v", MODEL.with_name("calls.vectors").read_bytes())
    assert "not a lexadapt model" in run(
        "train", SAMPLE / "dev.txt", *CRF, "-o", vectors, fails=True
    )
    with pytest.raises(lexadapt.LexadaptError, match="not a lexadapt model"):
        lexadapt.load(MODEL).save(vectors)


def test_tag_keeps_what_select_wrote_or_someone_corrected(run, tmp_path):
    run("select", CALLS / "call.txt", "--words", 9, "-o", "chosen.conllu")
    run("tag", MODEL, CALLS / "call.txt", "-o", "chosen.conllu", fails=True)
    run("tag", MODEL, CALLS / "call.txt", "-o", (output := tmp_path / "out.tsv"))
    output.write_text(output.read_text().replace("NOUN", "PROPN"))
    assert "not as `tag` wrote it" in run(
        "tag", MODEL, CALLS / "call.txt", "-o", output, fails=True
    )
    run("tag", MODEL, CALLS / "call.eaf", "-o", "out.eaf")
    assert "may hold corrections" in run(
        "tag", MODEL, CALLS / "call.eaf", "-o", "out.eaf", fails=True
    )


@pytest.mark.parametrize("kind", ["conllu", "jsonl", "tsv"])
def test_in_a_folder_only_the_output_of_the_same_input_is_replaced(
    run, write, tmp_path, monkeypatch, kind
):
    for text in ("first", "corrected"):
        monkeypatch.chdir(write("day1/call.txt", text).parent)
        run("tag", MODEL, ".", "--to", kind, "-o", "../out/")
    monkeypatch.chdir(write("day2/call.txt", "other").parent)
    assert "another input" in run("tag", MODEL, ".", "--to", kind, "-o", "../out/", fails=True)
    assert "corrected" in (tmp_path / f"out/call.{kind}").read_text()


def test_an_output_that_cannot_be_written_is_refused_before_the_work(run):
    assert "cannot be written" in run(
        "train", SAMPLE / "dev.txt", *CRF, "-o", "/proc/m", fails=True
    )
    assert "training" not in run.said


def test_sigterm_leaves_no_partial_file(tmp_path):
    command = ["lexadapt", "tag", MODEL, "-o", "out.conllu"]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRON, stdin=subprocess.PIPE) as process:
        while process.poll() is None and not any(tmp_path.glob(".*.partial")):
            time.sleep(0.02)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())


def test_output_into_the_input_folder_is_never_read_back(write, tmp_path):
    write("calls/a.txt", "my printer\n" * 9000)
    tag = f"lexadapt tag '{MODEL}' calls"
    shell(
        f"ulimit -f 9999; {tag} > calls/b.conllu; {tag} | tee calls/c.conllu; "
        f"{tag} -o calls/b.conllu",
        tmp_path,
    )
    assert [len(rows((tmp_path / f"calls/{n}.conllu").read_text())) for n in "bc"] == [18_000] * 2


@pytest.mark.parametrize("output", ["out.conllu", "out.jsonl", "out.tsv", "out.eaf"])
def test_our_output_is_skipped_only_beside_its_source(run, tagged, write, output):
    source = write("calls/call.eaf", (CALLS / "call.eaf").read_bytes())
    once = words(tagged("calls"))
    run("tag", MODEL, source, "-o", f"calls/{output}")
    assert words(tagged("calls")) == once and "skipped 1 file of our own output" in run.said
    assert words(tagged("calls", f"calls/{output}")) == once * 2
    source.unlink()
    assert words(tagged("calls")) == once


def test_a_workbook_and_a_folder_of_outputs_among_the_calls(run, tagged, write):
    run("select", write("calls/a.txt", "my printer").parent, "--words", 9, "-o", "calls/w.xlsx")
    run("tag", MODEL, "calls", "-o", "calls/")
    write("calls/a.txt", "your scanner")
    run("tag", MODEL, "calls", "-o", "calls/")
    assert words(tagged("calls")) == ["your", "scanner"]


def test_an_ordinary_folder(run, tagged, write, tmp_path):
    for name in ("a.wav", "a.pfsx", "Thumbs.db", "README.md", "__MACOSX/a.txt"):
        write(f"calls/{name}", b"\xff\0")
    for name in ("a.eaf", "a.eaf.001"):
        write(f"calls/{name}", (CALLS / "call.eaf").read_bytes())
    for name in ("whisper.json", "call.srt"):
        write(f"calls/b{os.path.splitext(name)[1]}", (CALLS / name).read_bytes())
    write("calls/b.txt", "another call of that name")
    (tmp_path / "calls/more").symlink_to(write("elsewhere/c.txt", "linked").parent)
    (tmp_path / "elsewhere/loop").symlink_to(tmp_path / "calls")
    files = {os.path.relpath(turn["file"], "calls") for turn in tagged("calls")}
    assert files == {"a.eaf", "b.json", "b.txt", "more/c.txt"}
    for count in ("4 media or sidecar files", "1 backup", "1 file in a second format"):
        assert count in run.said


def test_an_unreadable_subfolder_is_an_error(run, write, monkeypatch):
    write("calls/a.txt", "yes"), write("calls/locked/b.txt", "no")
    scandir = os.scandir

    def locked(path):
        if str(path).endswith("locked"):  # root may read any mode
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", locked)
    assert "calls/locked: the folder cannot be read" in run("tag", MODEL, "calls", fails=True)


@pytest.mark.parametrize(
    "command",
    [
        ["tag", MODEL],
        ["tag", MODEL, "-o", "out/"],
        ["select", "--words", 9],
        ["train", *CRF, "-o", "m"],
        ["embed", "-o", "v"],
    ],
)
def test_all_bad_files_are_named_in_one_run(run, write, command):
    for name in ("a", "c"):
        write(f"calls/{name}.txt", "été/X".encode("latin-1"))
    message = run(*command, "calls", fails=True)
    assert "a.txt, line 1: not utf-8" in message and "c.txt, line 1: not utf-8" in message


@pytest.mark.parametrize(
    "name", ["call.srt", "call.vtt", "call.csv", "call.TextGrid", "whisper.json"]
)
def test_a_file_that_does_not_decode_gets_one_message_and_is_read_once_it_is_named(
    run, tagged, write, name
):
    text = (CALLS / name).read_text().replace("printer", "café")
    line = text[: text.index("é")].count("\n") + 1
    path = write(name, text.encode("cp1252"))
    assert f"line {line}: not utf-8 text. Name its encoding with --encoding" in run(
        "tag", MODEL, path, fails=True
    )
    assert "café" in words(tagged(path, "--encoding", "cp1252"))
