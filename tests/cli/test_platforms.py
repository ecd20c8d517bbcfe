"""Long work that loses nothing and ends; and Windows and macOS, by simulation."""

import ntpath
import os
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import psutil
import pytest
from helpers import MODEL, SAMPLE, TINY

import lexadapt
from lexadapt.transcripts import tagging


def test_an_output_that_is_corrected_meanwhile_is_kept(run, write, monkeypatch):
    command = ["tag", MODEL, write("a.txt", "the bus"), "-o", "out.tsv"]
    run(*command)
    with_cuts = tagging.with_cuts

    def while_someone_saves(*arguments):
        Path("out.tsv").write_text("my corrections")
        return with_cuts(*arguments)

    monkeypatch.setattr(tagging, "with_cuts", while_someone_saves)
    assert "was changed during the work" in run(*command, fails=True)
    assert Path("out.tsv").read_text() == "my corrections"
    assert "\tbus\t" in Path("new1-out.tsv").read_text()


def test_every_unreadable_file_is_named_before_any_is_tagged(run, write, monkeypatch):
    write("calls/a.txt", "yes"), write("calls/y.txt", b"\xff"), write("calls/z.json", "{")
    monkeypatch.setattr(tagging, "with_cuts", lambda *_: pytest.fail("it tagged"))
    said = run("tag", MODEL, "calls", "-o", "out.tsv", fails=True)
    assert "y.txt" in said and "z.json" in said


def test_what_is_done_is_kept_when_one_file_cannot_be_written(run, write):
    write("calls/a.txt", "[00:01] Ada: yes\n[00:02] Bo: no"), write("calls/z.txt", "no time")
    assert "z.txt has no turn with a time" in run(
        "tag", MODEL, "calls", "--to", "elan", "-o", "out/", fails=True
    )
    assert Path("out/a.eaf").exists()


def test_workers_end_when_their_parent_is_killed():
    code = (
        "import os, time; from lexadapt.core.processes import worker_pool; pool = worker_pool(1); "
        "print(pool.submit(os.getpid).result(), flush=True); time.sleep(99)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(600):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.1)
    worker.kill()
    pytest.fail("the worker lives on")


def test_a_script_with_no_main_guard_runs_once_under_spawn(write, written, tmp_path):
    script = write(
        "script.py",
        "import multiprocessing, lexadapt, lexadapt.written.text as text\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "text.allotted_cores = lambda: 2\n"
        "print('started', flush=True)\n"
        f"lexadapt.embed({str(written)!r}, 'v', threads=2, config={str(TINY)!r})\n",
    )
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path) == b"started\n"


def test_an_output_may_lie_on_another_drive(run, write, monkeypatch):
    write("calls/a.txt", "the bus is late\nso it is"), write("calls/b.txt", "yes it is\nno")
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("C:\\a", "D:\\b"))
    for _ in range(2):  # the second run knows its own output
        run("tag", MODEL, "calls", "-o", "out/")
    run("select", "calls", "--check", "--words", 7, "-o", "check.xlsx")
    assert Path("out/a.conllu").exists() and Path("check.xlsx").exists()


def test_c_libraries_get_no_path_with_an_accent(written, tmp_path, monkeypatch):
    from gensim.models import Word2Vec
    from pycrfsuite import Trainer

    (folder := tmp_path / "Zoë").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    paths, train = [], Word2Vec.train

    def word2vec(self, **options):
        paths.append(options["corpus_file"])
        return train(self, **options)

    class Crf(Trainer):
        def train(self, model, holdout):
            paths.append(model)
            return super().train(model, holdout)

    monkeypatch.setattr(Word2Vec, "train", word2vec)
    monkeypatch.setattr("pycrfsuite.Trainer", Crf)
    lexadapt.embed(written, folder / "v", threads=1, config=TINY)
    lexadapt.train(SAMPLE / "dev.txt", system="crf")
    assert len(paths) == 2 and all(map(str.isascii, paths))


def test_a_folder_that_cannot_be_written_is_tried_once(run, write, monkeypatch, tmp_path):
    """On Windows, `tempfile` takes a PermissionError for a name that is taken."""
    source, mkdir, tries = write("a.txt", "yes"), os.mkdir, []
    (tmp_path / "locked").mkdir()

    def refusing(path, *arguments):
        if Path(path).parent.name != "locked":
            return mkdir(path, *arguments)
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "mkdir", refusing)
    assert "cannot be written (Access is denied)" in run(
        "tag", MODEL, source, "-o", "locked/a.tsv", fails=True
    )
    assert len(tries) == 1


def test_words_stay_text_in_a_workbook(run):
    run("tag", MODEL, "--format", "text", "-o", "out.xlsx", stdin="est-ce 1/2 = été 007")
    cells = [row[5] for row in openpyxl.load_workbook("out.xlsx").active.iter_rows(min_row=2)]
    assert [cell.value for cell in cells] == ["est", "-ce", "1/2", "=", "été", "007"]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_the_vertical_format_keeps_within_cwbs_limits(run, tagged):
    words = ["été&"] * 12_000 + ["é" * 3000]
    lines = run("tag", MODEL, "--to", "vrt", stdin=" ".join(words)).splitlines()
    assert max(len(cell.encode()) for line in lines for cell in line.split("\t")) <= 4095
    assert tagged(stdin="\n".join(lines))[0]["words"].count("été") == 12_000
