"""What is done with a trained run: tagging the test set, measuring it, and making it a model."""

from itertools import count, takewhile
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.data import find
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.patterns import any_of
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import speech, training, written
from lexadapt.pipeline.stages.sharing import Stage

_TAGGING_INPUTS = ("vectors", "contexts")


def _scored_set(setup: Setup) -> File:
    """One job writes both sets, so the dev set needs a fingerprint of its own."""
    file = speech.corpus_file(setup, f"{setup.scored_on}.jsonl")
    return (
        file._replace(fingerprint=f"{file.fingerprint} dev") if setup.scored_on == "dev" else file
    )


@Stage
def categorise(setup: Setup, size: str) -> Job:
    inputs = {
        "train": speech.split_corpus.shared(setup, size).file(),
        "test": _scored_set(setup),
        # The main run's, so that W1-W4 are the same in every row of an experiment.
        "vectors": written.vectors(setup.main),
    }
    output = setup.folder / f"categories/{size}.tsv"
    return Job("categories:categorise", setup.plan.digests, output, inputs)


def _with_run(setup: Setup, size: str, name: str) -> dict[str, Any]:
    """Returns the inputs that tagging with a trained system needs."""
    trained = training.train.shared(setup, size, name)
    inputs = {"trained": trained.file()} | {key: trained.inputs.get(key) for key in _TAGGING_INPUTS}
    if trained.settings["goal"]["layers"] and not inputs["vectors"]:
        inputs["vectors"] = written.vectors(setup)  # a guessed lemma prefers one of their words
    return inputs


def _tagging_accelerator(setup: Setup, name: str) -> str:
    return setup.recipe.accelerator if setup.recipe.system(name).tags_on_gpu else "cpu"


@Stage
def predict(setup: Setup, size: str, name: str, seed: int) -> Job:
    if seed not in setup.seeds_of(name):
        raise LexadaptError(f"{name} is trained with no seed {seed} in {setup.folder}")
    system, accelerator = setup.recipe.system(name), _tagging_accelerator(setup, name)
    return Job(
        "prediction:predict",
        setup.plan.digests,
        setup.folder / f"predictions/{size}/{name}/seed{seed}.tsv",
        inputs={
            **_with_run(setup, size, name),
            "test": _scored_set(setup),
            "categories": categorise.shared(setup, size).file(),
        },
        settings={
            "system": system,
            "seed": seed,
            "accelerator": accelerator,
            "task": setup.recipe.task,
        },
        code=system.modules(system.tagger),
        threads=system.threads,
        on_gpu=accelerator == "gpu",
    )


def predictions(setup: Setup, size: str, name: str) -> list[File]:
    """Returns a file for each seed."""
    return [predict.shared(setup, size, name, seed).file() for seed in setup.seeds_of(name)]


def outside_folders(plan: Plan) -> str:
    """Returns a pattern for the start of the path of any other tool's predictions."""
    folders = [
        f"{any_of([name])}/predictions/[^/]+/{any_of(study.outside)}/"
        for name, study in plan.config.studies.items()
    ]
    return "|".join(folders)


def outside_files(setup: Setup, size: str, name: str) -> list[list[Path]]:
    """Returns another tool's files for each seed. It may have none at this size."""
    pattern = setup.study.outside[name].replace("{train}", size)
    seeds = count(1) if "{seed}" in pattern else [1]
    found = (find(setup.plan.config, pattern.replace("{seed}", str(seed))) for seed in seeds)
    return list(takewhile(bool, found))


@Stage
def read_outside(setup: Setup, size: str, name: str, seed: int) -> Job:
    by_seed = outside_files(setup, size, name)
    if seed > len(by_seed):
        raise LexadaptError(f"{name} has no predictions at {size} for seed {seed}")
    return Job(
        "outside:read_outside",
        setup.plan.digests,
        setup.folder / f"predictions/{size}/{name}/seed{seed}.tsv",
        inputs={
            "files": [setup.plan.data.file(path) for path in by_seed[seed - 1]],
            "test": _scored_set(setup),
            "categories": categorise(setup, size).file(),
        },
    )


@Stage
def export_model(setup: Setup, size: str, name: str, seed: int) -> Job:
    """A seed beyond the study's own is trained for the purpose."""
    system = setup.recipe.system(name)
    source = setup if seed in setup.seeds_of(name) else setup.plan.with_seed(setup.name, seed)
    return Job(
        "models:export_model",
        setup.plan.digests,
        setup.folder / f"models/{size}/{name}/seed{seed}.model",
        inputs={
            **_with_run(source, size, name),
            "vectors": written.vectors(setup),  # a model tells W1-W4 by their words
            "train": training.training_set(source, size),
        },
        settings={
            "system": system,
            "seed": seed,
            "rules": setup.study.tokeniser,
            "temperature": setup.plan.config.temperatures.get(name, 1),
        },
        code=system.modules(system.tagger, system.fold),
    )


@Stage
def measure_costs(setup: Setup, size: str, name: str) -> Job:
    system, accelerator = setup.recipe.system(name), _tagging_accelerator(setup, name)
    inputs = _with_run(setup, size, name) | {"test": _scored_set(setup)}
    if system.needs and not inputs["vectors"]:
        inputs["vectors"] = written.vectors(setup.main)
    return Job(
        "models:measure_costs",
        setup.plan.digests,
        setup.folder / f"costs/{size}/{name}.json",
        inputs,
        {"system": system, "seed": setup.seeds[0], "accelerator": accelerator},
        system.modules(system.tagger, system.fold),
        threads=system.threads,
        on_gpu=accelerator == "gpu",
    )
