import os
from pathlib import Path

import pytest
from helpers import SAMPLE, TINY
from hypothesis import settings

from lexadapt.corpus.reader import read_corpus
from lexadapt.models.build import build_lexicon, fit_model
from lexadapt.pipeline.config import defaults, load_config

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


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
    return build_lexicon(
        [written], config.study_defaults.tokeniser, config, "utf-8", 1, written.parent
    )


@pytest.fixture(scope="session")
def models(calls, lexicon, config):
    return {system: fit_model(system, calls[:400], lexicon, config, 1) for system in config.systems}


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("LEXADAPT_DATA")):
        pytest.skip("LEXADAPT_DATA does not name the folder of the open-french data")
    return Path(folder).resolve()
