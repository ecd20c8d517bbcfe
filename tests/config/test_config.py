import re
import subprocess
import sys

import pytest
from helpers import CASES, ROOT

from lexadapt import LexadaptError
from lexadapt.cli.study import _snakemake_options
from lexadapt.config.loading import default_values, load_config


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
        ("crf: {iterations: yes}", "line 1: crf.iterations: YAML reads yes"),
        ("seeds: 1\nstudy: \x1b", "line 2: .*control character"),
        ("study_defaults:\n  tokeniser: {prefixes: ['']}", "line 2: .*prefixes"),
        ("draw: {seed: 3}", "line 1: .*takes no seed"),
        ("resources: {treebank: true}", "line 1: .*keep to the paper's resources"),
        ("marks: {drop: ['(']}", "line 1: marks.drop: .*no regular expression"),
        ("a: " + "[" * 999, "nested too deeply"),
        ((CASES / "faults/cfg_sd.yaml").read_text(), r"c.yaml, line 1: study_defaults\.tokenizer"),
        ((CASES / "faults/cfg_dup.yaml").read_text(), "c.yaml, line 2: .*'crf' is repeated"),
        ((CASES / "faults/cfg_date.yaml").read_text(), "c.yaml, line 1: .*no valid date"),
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


def test_run_lays_every_file_and_value_over_the_folders_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("config.yaml", "x.yaml"):
        (tmp_path / name).touch()
    given = "tables --config a=1 --configfile x.yaml -n --config b=2 --profile slurm"
    options = " ".join(_snakemake_options(given.split()))
    assert options.startswith("--configfile config.yaml x.yaml --config a=1 b=2 --profile /")
    assert options.endswith("--rerun-incomplete tables -n")


def test_help_and_planning_import_nothing_heavy():
    modules = "lexadapt.cli.main, lexadapt.pipeline.wiring.helpers, lexadapt.pipeline.console"
    modules += ", lexadapt.pipeline.lookups.reference, lexadapt.pipeline.lookups.systems"
    script = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "torch", "pandas", "gensim"} & set(loaded)


def test_conda_and_pip_pin_the_same_versions():
    pins = re.findall(r"\S+==\S+", (ROOT / "envs" / "lexadapt.yaml").read_text())
    assert {"torch", "transformers"} <= {pin.partition("=")[0] for pin in pins}
    assert set(pins) <= set((ROOT / "envs" / "constraints.txt").read_text().split())


def test_every_key_is_documented():
    raw, page = default_values(), (ROOT / "docs" / "config.md").read_text()
    named = ("studies", "experiments", "starters")
    sections = [v for k, v in raw.items() if isinstance(v, dict) and k not in named]
    sections.append(raw["starters"]["en"])
    keys = {
        *raw,
        *raw["study_defaults"]["layout"],
        *(key for section in sections for key in section),
    }
    assert not [key for key in keys if not re.search(rf"[`.]{key}[`.]", page)]


def test_each_study_has_its_own_amount_of_written_text():
    config = load_config(None)
    limits = {
        name: config.hyperparameters({}, name).word_limit for name in ("decoda", "open-french")
    }
    assert limits == {"decoda": None, "open-french": 7_200_000}
    assert config.word_limit == 50_000_000
    assert load_config(None, {"max_words": 9}).hyperparameters({}, "decoda").word_limit == 9
