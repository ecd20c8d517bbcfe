"""lexadapt outside the checkout. Set LEXADAPT_INSTALL=1: building needs the package index."""

import json
import os
import subprocess
import sys

import pytest
import toy_treebank
from helpers import ENVIRON, ROOT, TINY, read_tsv

pytestmark = pytest.mark.skipif(not os.environ.get("LEXADAPT_INSTALL"), reason="not asked for")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_builds_the_sample_and_a_starter(tmp_path, encoder, source):
    def run(*command):
        environ = ENVIRON | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(command, cwd=tmp_path, env=environ, text=True)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        [package] = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "site", package)
    assert (tmp_path / "site/lexadapt/py.typed").exists()
    config = ["partitions=[D10]", "max_words=30000", "systems=[crf]", "seeds=1"]
    printed = run(
        "site/bin/lexadapt", "run", "--cores", "2", "--configfile", TINY, "--config", *config
    )
    assert "CRF" in printed
    results = tmp_path / "results" / "sample"
    assert len(read_tsv(results / "tables" / "table3.tsv")) == 1
    # A checkout would give its commit.
    commit = json.loads((results / "provenance.json").read_text())["commit"]
    head = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    assert commit == (head if source == "git" else None)
    toy_treebank.as_english_starter(tmp_path)
    toy = ["--encoder", encoder, "--data-dir", "data", "--config", "toy.yaml"]
    run("site/bin/lexadapt", "starter", "en", *toy, "-o", "m")
    (tmp_path / "a.txt").write_text("uh the dogs kicked the cat")
    assert "Disfluency=filler" in run("site/bin/lexadapt", "tag", "m", "a.txt")
