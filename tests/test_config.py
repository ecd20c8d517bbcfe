import re
import subprocess
import sys

import pytest
from helpers import ROOT
from lexadapt.pipeline.sources import source_files
from lexadapt.pipeline.study import choose_study

from lexadapt import LexadaptError
from lexadapt.pipeline.config import DEFAULTS_FILE, load_config, read_yaml


@pytest.mark.parametrize(
    "text, message",
    [
        (
            "seeds: 1\nwindow:\n  hiden: 3",
            "line 3: window.hiden: unknown key; did you mean `hidden`",
        ),
        ("\naer: {k: 0}", r"c.yaml, line 2: aer.k: .* greater than 0 \(it is 0\)"),
        ("window: {width: 4}", "line 1: window.width: .* odd"),
        ("study: french", "line 1: study: 'french' is not one of auto, decoda"),
        ("systems: [crf, svm]", "line 1: systems: .*'svm'"),
        ("studies:\n  x: {train: a, test: b}", "line 2: studies.x: a study needs `written`"),
        ("studies:\n  sample:\n    cuts: {D10: 60}", "line 3: .* nested"),
        ("experiments:\n  aer:\n    variants:\n      x: {aer: {kk: 1}}", "line 4: .*kk: unknown"),
        ("a: 1\n\tb: 2", "c.yaml, line 2: not valid YAML"),
    ],
)
def test_a_bad_config_names_the_line_and_the_cause(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(LexadaptError, match=message):
        load_config(tmp_path / "c.yaml")


def test_values_arrive_from_the_command_line_as_strings():
    window = {"decay": "false", "rate": "1e-3", "vector_length": "null"}
    parsed = load_config(None, {"window": window}).window
    assert (parsed.decay, parsed.rate, parsed.vector_length) == (False, 0.001, None)
    with pytest.raises(LexadaptError, match=r"^--config: aer\.k: "):
        load_config(None, {"aer": {"k": "x"}})


def test_auto_takes_the_first_study_whose_speech_is_on_disk(tmp_path):
    config = load_config(None, {"data_dir": tmp_path, "results_dir": tmp_path / "results"})

    def add(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        return choose_study(config)

    assert add().name == "sample"
    french = add(*config.studies["open-french"].downloads)
    assert (french.name, french.streams, french.downloads) == ("open-french", True, {})
    assert add("frwiki/a.txt").written == [tmp_path / "frwiki/a.txt"]
    decoda = add("decoda/train/2009_2", "decoda/train/2009_1", "decoda/test/x")
    assert (decoda.name, [path.name for path in decoda.train[0]]) == (
        "decoda",
        ["2009_1", "2009_2"],
    )


def test_a_job_depends_on_what_it_imports_however_late():
    names = {path.name for path in source_files("lexadapt.pipeline.jobs.vectors")}
    assert {"word2vec.py", "archive.py", "stream.py"} <= names
    assert not names & {"table.py", "config.py", "crf.py"}


def test_help_and_planning_import_nothing_heavy():
    modules = "lexadapt.cli.main, lexadapt.pipeline.plan, lexadapt.study, lexadapt.messages"
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "torch", "pandas", "gensim"} & set(loaded)


def test_conda_and_pip_pin_the_same_versions():
    pins = re.findall(r"\S+==\S+", (ROOT / "envs" / "lexadapt.yaml").read_text())
    assert "torch==2.13.0" in pins
    assert set(pins) <= set((ROOT / "envs" / "constraints.txt").read_text().split())


def test_every_key_is_documented():
    raw, page = read_yaml(DEFAULTS_FILE), (ROOT / "docs" / "config.md").read_text()
    sections = [
        v for k, v in raw.items() if isinstance(v, dict) and k not in ("studies", "experiments")
    ]
    keys = {*raw, *raw["study_defaults"]["layout"], *(key for own in sections for key in own)}
    assert not [key for key in keys if not re.search(rf"[`.]{key}[`.]", page)]
