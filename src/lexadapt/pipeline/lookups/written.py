"""Where a study's written text is, and how it is read and learned from."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from lexadapt.core.errors import EncodingError
from lexadapt.pipeline.data import File, find
from lexadapt.pipeline.lookups import downloads
from lexadapt.pipeline.setups import Setup

TRANSCRIPTS = "lexadapt.transcripts.prose"
_MOST_THREADS = 8


def is_streamed(setup: Setup) -> bool:
    return bool(setup.study.written_url) and not _is_at_hand(setup.main)


@cache
def _is_at_hand(main: Setup) -> bool:
    study = main.study
    return any(e in study.downloads or find(main.plan.config, e) for e in study.written or [])


def sources(setup: Setup) -> list[File]:
    return [downloads.streamed_dump(setup)] if is_streamed(setup) else setup.files_of("written")


def encoding(setup: Setup) -> str:
    return "utf-8" if is_streamed(setup) else setup.study.written_encoding


@cache
def has_transcripts(setup: Setup) -> bool:
    """Tells whether transcripts are read. If not, an edit to their readers reruns nothing."""
    if setup.is_variant:
        return has_transcripts(setup.main)

    def is_transcript(path: Path) -> bool:
        return resolve_name(f"{TRANSCRIPTS}:is_transcript")(path, encoding(setup))

    digests = setup.plan.digests
    question = f"transcript {encoding(setup)} {digests.of_code(TRANSCRIPTS)}"
    paths = [file.path for file in sources(setup) if file.path.exists()]
    try:
        return any(digests.remembered(question, path, is_transcript) for path in paths)
    except EncodingError as error:
        key = f"studies.{setup.name}.written_encoding"
        raise EncodingError(error.place, error.encoding, key) from None


def ready_vectors(setup: Setup) -> File:
    return setup.files_of("vectors")[0]


def is_language_model(setup: Setup) -> bool:
    return setup.hyperparameters.vectors.method == "nnlm"


def word2vec_threads(setup: Setup) -> int:
    return _MOST_THREADS if setup.hyperparameters.vectors.uses_every_core() else 1


def word2vec_gpus(setup: Setup) -> int:
    return int(is_language_model(setup) and setup.hyperparameters.accelerator == "gpu")
