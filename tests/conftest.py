import json
import logging
import os
from pathlib import Path

import pytest
import toy_encoder
from click.testing import CliRunner
from helpers import ENVIRON, FIXTURES, FRENCH, MODEL, SAMPLE, TINY, fitted
from hypothesis import settings

from lexadapt.cli.main import main
from lexadapt.config.loading import defaults, load_config
from lexadapt.corpus.reader import read_corpus
from lexadapt.models.build import Untagged, build_lexicon
from lexadapt.written.sources import read_passages

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must collect the same ids, but gzip and zip bytes hold the time."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def config():
    return load_config(TINY)


@pytest.fixture(scope="session")
def layout():
    return defaults().study_defaults.layout


@pytest.fixture(scope="session")
def calls(layout):
    return read_corpus([SAMPLE / "train.txt"], layout)


@pytest.fixture(scope="session")
def unseen_calls(layout):
    return read_corpus([SAMPLE / "test.txt"], layout)


@pytest.fixture(scope="session")
def written(tmp_path_factory, calls, unseen_calls):
    """Our own calls as plain text, so that most test words have a vector."""
    path = tmp_path_factory.mktemp("written") / "text.txt"
    path.write_text("".join(" ".join(s.forms) + "\n" for s in calls + unseen_calls))
    return path


@pytest.fixture(scope="session")
def lexicon(written, config):
    rules = config.study_defaults.tokeniser
    return build_lexicon(
        Untagged(read_passages([written], "utf-8")), rules, config, 1, written.parent
    )


@pytest.fixture(scope="session")
def models(calls, lexicon, config):
    return {system: fitted(system, calls[:400], lexicon, config) for system in config.systems}


@pytest.fixture(scope="session")
def starter():
    """The English starter's entry, on a toy treebank, as `fixtures/make.py` stored it."""
    return FIXTURES / "format4" / "starter.model"


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("LEXADAPT_DATA")):
        pytest.skip("LEXADAPT_DATA does not name the folder of the real data")
    return Path(folder).resolve()


@pytest.fixture(scope="session", autouse=True)
def _own_state_folder(tmp_path_factory):
    """Commands note there which outputs are theirs, and keep their downloads."""
    for name in ("XDG_STATE_HOME", "XDG_CACHE_HOME"):
        os.environ[name] = ENVIRON[name] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def _logs_reach_pytest():
    """The command takes over the logger."""
    logger = logging.getLogger("lexadapt")
    logger.handlers, logger.propagate = [], True


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Returns stdout, or the message of a command that must fail. `run.said` holds stderr."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None, fails=False):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        invoke.said = result.stderr
        return result.stderr if fails else result.stdout

    return invoke


@pytest.fixture
def tagged(run):
    """Returns the turns that `tag` gives as JSON lines."""

    def tagged(*arguments, stdin=None, model=MODEL):
        lines = run("tag", model, *arguments, "--to", "jsonl", stdin=stdin).splitlines()
        return list(map(json.loads, lines))

    return tagged


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def french(run, write):
    run("train", write("french.conllu", FRENCH * 3), "--system", "crf", "-o", "french.model")
    return "french.model"


@pytest.fixture(scope="session")
def encoder(tmp_path_factory, calls):
    return toy_encoder.save(tmp_path_factory.getbasetemp() / "encoder", calls)
