"""What is learned from untagged text: tokens, word vectors, count vectors and the encoder."""

from pathlib import Path
from pkgutil import resolve_name

from lexadapt.config.loading import defaults
from lexadapt.core.errors import EncodingError
from lexadapt.pipeline.data import find
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import downloads, speech
from lexadapt.pipeline.stages.sharing import Stage

_MOST_THREADS = 8
_TRANSCRIPTS = "lexadapt.transcripts.prose"
_TORCH = ["torch", "pytorch-lightning"]


def is_streamed(setup: Setup) -> bool:
    study, entries = setup.study, setup.study.written or []
    is_at_hand = any(e in study.downloads or find(setup.plan.config, e) for e in entries)
    return bool(study.written_url) and not is_at_hand


@Stage
def tokenise(setup: Setup) -> Job:
    study, key = setup.study, f"studies.{setup.name}.written_encoding"
    if is_streamed(setup):
        sources, encoding = [downloads.streamed_dump(setup)], "utf-8"
    else:
        sources, encoding = setup.files(*study.written or []), study.written_encoding
    try:
        # Otherwise an edit to the readers of transcripts is no reason to learn anything again.
        has_transcripts = any(_is_transcript(setup, file.path, encoding) for file in sources)
    except EncodingError as error:
        raise EncodingError(error.place, error.encoding, key) from None
    return Job(
        "tokenise:tokenise",
        setup.plan.digests,
        setup.text_folder / "tokens.txt",
        inputs={
            "sources": sources,
            "pool": speech.corpus_file(setup, "pool.jsonl") if study.learn_tokeniser else None,
        },
        settings={
            "rules": study.tokeniser,
            "max_words": setup.recipe.word_limit,
            "encoding": encoding,
            "reader": f"{_TRANSCRIPTS}:read_transcript_or_text" if has_transcripts else None,
        },
        code=[_TRANSCRIPTS] if has_transcripts else [],
        libraries=["regex"],
        encoding_key=key,
    )


def _is_transcript(setup: Setup, path: Path, encoding: str) -> bool:
    def is_transcript(file: Path) -> bool:
        return resolve_name(f"{_TRANSCRIPTS}:is_transcript")(file, encoding)

    digests = setup.plan.digests
    question = f"transcript {encoding} {digests.of_code(_TRANSCRIPTS)}"
    return path.exists() and digests.remembered(question, path, is_transcript)


def _texts(setup: Setup) -> dict[str, File | None]:
    with_speech = setup.recipe.resources.speech
    return {
        "tokens": tokenise.shared(setup).file() if setup.has_written_text else None,
        "speech": speech.gather_untagged(setup.main).file() if with_speech else None,
    }


@Stage
def word2vec(setup: Setup) -> Job:
    settings = setup.recipe.vectors.effective(defaults().vectors)
    is_network = settings.method == "nnlm"
    accelerator = setup.recipe.accelerator if is_network else "cpu"
    return Job(
        "word2vec:word2vec",
        setup.plan.digests,
        setup.text_folder / "word2vec.zip",
        inputs=_texts(setup),
        settings={"settings": settings, "accelerator": accelerator},
        libraries=["numpy", *(_TORCH if is_network else ["gensim", "scipy"])],
        details={"losses": setup.text_folder / "losses/nnlm"},
        threads=_MOST_THREADS if settings.uses_every_core() else 1,
        on_gpu=accelerator == "gpu",
    )


@Stage
def ready_vectors(setup: Setup) -> Job:
    inputs = {"ready": setup.files(str(setup.study.vectors))[0]}
    output = setup.text_folder / "ready.zip"
    return Job("vectors:convert", setup.plan.digests, output, inputs)


def vectors(setup: Setup) -> File:
    """Returns Φ0: the study's ready vectors if it has any, or else word2vec's."""
    return (ready_vectors(setup.main) if setup.study.vectors else word2vec.shared(setup)).file()


@Stage
def contexts(setup: Setup) -> Job:
    return Job(
        "contexts:contexts",
        setup.plan.digests,
        setup.text_folder / "contexts.zip",
        inputs=_texts(setup),
        settings={"settings": setup.recipe.contexts},
        libraries=["numpy", "scipy", "scikit-learn"],
    )


@Stage
def pretrain(setup: Setup) -> Job:
    recipe = setup.recipe
    return Job(
        "pretrain:pretrain",
        setup.plan.digests,
        setup.text_folder / "encoder.zip",
        inputs={
            **_texts(setup),
            "contexts": contexts.shared(setup).file(),
            "vectors": vectors(setup) if recipe.pretraining.reads_word2vec else None,
        },
        settings={"settings": recipe.pretraining, "accelerator": recipe.accelerator},
        libraries=["numpy", "scikit-learn", *_TORCH],
        on_gpu=recipe.accelerator == "gpu",
    )


def lexicon(setup: Setup, system: str) -> dict[str, File | None]:
    """Returns what a system reads of all this. Without any text, there are only ready vectors."""
    needs = setup.recipe.system(system).needs
    if "encoder" in needs and setup.has_text:
        reads_word2vec = setup.recipe.pretraining.reads_word2vec
        return {
            "vectors": vectors(setup) if reads_word2vec else None,
            "contexts": contexts.shared(setup).file(),
            "encoder": pretrain.shared(setup).file(),
        }
    return {"vectors": vectors(setup) if needs else None}
