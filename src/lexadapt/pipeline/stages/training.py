"""Training a system with all its seeds, and letting a teacher tag the untagged speech."""

from pathlib import Path
from typing import Any

from lexadapt.config.loading import defaults
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import ZIP_MAGIC, first_bytes
from lexadapt.core.settings import Settings
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import downloads, speech, written
from lexadapt.pipeline.stages.sharing import Stage
from lexadapt.taggers.registry import import_plugin
from lexadapt.taggers.system import System
from lexadapt.taggers.transformer import TEACHER, TEACHER_SEED

# From these cuts on, a seed takes longer than starting a process for it.
_LONG = {"words": 20_000, "dialogs": 100}
# With fewer, the other jobs keep every core busy.
_CORES_TO_SPARE = 4
_EARLIER_MODELS = "lexadapt.models.bundle"


@Stage
def train(setup: Setup, size: str, name: str) -> Job:
    system, seeds = setup.recipe.system(name), setup.seeds_of(name)
    settings, resources = _settings(setup, system), _resources(setup, size, system)
    on_gpu = system.gpu and setup.recipe.accelerator == "gpu"
    inputs: dict[str, Any] = {"train": training_set(setup, size), **resources}
    code = system.modules(system.fit, system.tagger)
    if "start_from" in resources:  # it brings its own vectors
        code.append(_EARLIER_MODELS)
    else:
        inputs |= written.lexicon(setup, name)
    if system.parent:
        inputs["parent"] = train.shared(setup, size, system.parent).file()
    if system == TEACHER:
        inputs["pretrained"] = downloads.encoder_folder(setup)
    if system.plugin:
        inputs["plugin_files"] = _plugin_files(setup, system, settings)
    is_long = bool(resources) or _is_large(setup, size)
    side_by_side = is_long and setup.plan.cores >= _CORES_TO_SPARE
    side_by_side &= not (on_gpu or system.seeds_share_work or system.threads > 1)
    return Job(
        "training:train_system",
        setup.plan.digests,
        setup.folder / f"trained/{size}/{name}.zip",
        inputs,
        {
            "system": system,
            "settings": settings,
            "accelerator": "gpu" if on_gpu else "cpu",
            "goal": _goal(setup, system),
        },
        code,
        libraries_of(setup, system),
        seeds,
        details={
            "may_collapse": setup.is_variant,  # an experiment may try bad settings on purpose
            "predictions": setup.folder / f"predictions/{size}/{name}",
        },
        threads=len(seeds) if side_by_side else system.threads,
        on_gpu=on_gpu,
    )


def _goal(setup: Setup, system: System) -> dict[str, Any]:
    """Returns what the system is to learn. One that takes no layers learns the tag alone."""
    layers = setup.recipe.layers if "layers" in system.takes else []
    hides_layers = bool(layers) and not setup.recipe.resources.speech_layers
    return {"task": setup.recipe.task, "layers": layers, "hides_layers": hides_layers}


def training_set(setup: Setup, size: str) -> File:
    resources = setup.recipe.resources
    if resources.tagged_speech:
        return speech.split_corpus.shared(setup, size).file()
    if not resources.treebank:
        raise LexadaptError("`tagged_speech: false` needs `treebank: true`")
    return speech.read_treebank(setup.main).file()


def libraries_of(setup: Setup, system: System) -> list[str]:
    if not system.plugin:
        return ["numpy", *system.libraries]
    imported = setup.plan.digests.libraries_of(system.plugin.partition(":")[0])
    return [*imported, *(["gensim"] if system.needs else [])]


def _settings(setup: Setup, system: System) -> Settings:
    settings = setup.recipe.settings_of(system)
    if system.plugin:
        return settings
    if not _has_contexts(setup):
        settings.check_without_text(system.section)
    if system == TEACHER:  # the encoder is an input, which counts by its content
        settings = settings.model_copy(update={"encoder": "the input `pretrained`"})
    return settings.effective(defaults().settings_of(system))


def _has_contexts(setup: Setup) -> bool:
    """A file from `lexadapt embed` brings its own."""
    if setup.has_text:
        return True
    path = setup.files(str(setup.study.vectors))[0].path
    return path.exists() and first_bytes(path) == ZIP_MAGIC


def _resources(setup: Setup, size: str, system: System) -> dict[str, File]:
    """Returns those that the system takes. An experiment refuses one that no system of it does."""
    resources, given = setup.recipe.resources, {}
    if resources.treebank and resources.tagged_speech and "treebank" in system.takes:
        given["treebank"] = speech.read_treebank(setup.main).file()
    if resources.start_from and "start_from" in system.takes:
        given["start_from"] = setup.files(resources.start_from)[0]
    if resources.teacher and "teacher" in system.takes:
        given["taught"] = teach.shared(setup, size).file()
    return given


def _plugin_files(setup: Setup, system: System, settings: Any) -> list[File]:
    files = []
    for pattern in import_plugin(str(system.plugin)).files:
        try:
            path = Path(str(pattern).format_map(settings.settings)).expanduser()
        except (KeyError, ValueError) as error:
            cause = (
                f"the plug-in {system.name} declares the file {pattern}, but has no such setting"
            )
            raise LexadaptError(cause) from error
        if not path.exists():
            raise LexadaptError(f"the plug-in {system.name} reads {path}, which is missing")
        files.append(setup.plan.data.file_or_folder(path))
    return files


def _is_large(setup: Setup, size: str) -> bool:
    amount = setup.study.cuts.sizes[size]
    return amount is None or amount >= _LONG[setup.study.cuts.unit]


@Stage
def teach(setup: Setup, size: str) -> Job:
    """One teacher serves all the seeds that share a training set."""
    recipe = setup.recipe
    if not recipe.resources.teacher:
        raise LexadaptError(f"{setup.folder} is built without a teacher")
    return Job(
        "training:teach_untagged",
        setup.plan.digests,
        setup.folder / f"taught/{size}.zip",
        inputs={
            "teacher": train.shared(setup, size, TEACHER.name).file(),
            "speech": speech.gather_untagged(setup.main).file(),
        },
        settings={
            "words": recipe.teacher.words,
            "soft_labels": recipe.teacher.soft_labels,
            "accelerator": recipe.accelerator,
        },
        code=TEACHER.modules(TEACHER.tagger),
        seeds=setup.seeds if setup.draws_for_each_seed else [TEACHER_SEED],
        on_gpu=recipe.accelerator == "gpu",
    )
