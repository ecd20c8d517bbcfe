"""From a study's files to its test set, its training sets and its further resources."""

from pathlib import Path

from lexadapt.config.loading import check_sizes
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import uncompressed_name
from lexadapt.core.folders import short_names
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages.sharing import Stage


@Stage
def read_corpus(setup: Setup) -> Job:
    study = setup.study
    sides = {"train": study.train, "dev": study.dev, "test": study.test}
    files = setup.files(*study.train, *study.dev, *study.test)
    names = short_names(file.path.resolve() for file in files)
    settings = {
        # Dialogs are named after their files, so these names count.
        "names": [names[file.path.resolve()] for file in files],
        "stems": [uncompressed_name(file.path).name for file in files],
        "files_per_entry": {
            side: [len(setup.files(entry)) for entry in entries] for side, entries in sides.items()
        },
        "layout": study.layout,
        "keep_punctuation": study.keep_punctuation,
        "interleave": study.interleave,
        "holdout": study.holdout,
    }
    return Job(
        "speech:read_corpus",
        setup.plan.digests,
        setup.folder / "corpus/pool.jsonl",
        inputs={"files": files},
        settings=settings,
        encoding_key=f"studies.{setup.name}.layout.encoding",
    )


def corpus_file(setup: Setup, name: str) -> File:
    """Returns one of the files that `read_corpus` leaves in `corpus/`."""
    job = read_corpus(setup.main)
    return job.file(job.output.with_name(name))


@Stage
def split_corpus(setup: Setup, size: str) -> Job:
    check_sizes(setup.plan.config, setup.name, [size], setup.plan.config_files)
    cuts = setup.study.cuts
    return Job(
        "speech:split_corpus",
        setup.plan.digests,
        setup.folder / f"corpus/train/{size}.json",
        inputs={"pool": corpus_file(setup, "pool.jsonl"), "dev": corpus_file(setup, "dev.jsonl")},
        settings={
            "unit": cuts.unit,
            "amount": cuts.sizes[size],
            "draw": setup.recipe.draw,
            "without_dev": setup.without_dev(size),
        },
        seeds=setup.seeds if setup.draws_for_each_seed else (),
        details={"size": size, "first_entry": Path(setup.study.train[0]).name},
    )


@Stage
def read_treebank(setup: Setup) -> Job:
    if not setup.study.treebanks:
        raise LexadaptError(f"study {setup.name} has no `treebanks`")
    return Job(
        "speech:read_treebank",
        setup.plan.digests,
        setup.folder / "corpus/treebank.json",
        inputs={
            "files": setup.files(*setup.study.treebanks),
            "pool": corpus_file(setup, "pool.jsonl"),
        },
    )


@Stage
def gather_untagged(setup: Setup) -> Job:
    study = setup.study
    inputs = {side: corpus_file(setup, f"{side}.jsonl") for side in ("pool", "dev", "test")}
    output = setup.folder / "corpus/untagged.txt"
    if not study.untagged:
        return Job("speech:words_of_pool", setup.plan.digests, output, inputs)
    return Job(
        "transcripts:gather_untagged",
        setup.plan.digests,
        output,
        inputs={"files": setup.files(*study.untagged), **inputs},
        settings={
            "rules": study.tokeniser,
            "learn_tokeniser": study.learn_tokeniser,
            "marks": setup.plan.config.marks,
            "encoding": study.layout.encoding,
        },
        libraries=["regex"],
        encoding_key=f"studies.{setup.name}.layout.encoding",
    )
