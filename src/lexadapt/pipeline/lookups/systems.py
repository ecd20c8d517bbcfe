"""What a system reads in a setup, and what its jobs ask of the machine."""

from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import ZIP_MAGIC, first_bytes
from lexadapt.neural.transformer import TEACHER_SEED
from lexadapt.pipeline.data import File
from lexadapt.pipeline.setups import Setup
from lexadapt.taggers.registry import import_plugin
from lexadapt.taggers.system import System

# From these cuts on, a seed takes longer than starting a process for it.
_LONG = {"words": 20_000, "dialogs": 100}
# With fewer, the other jobs keep every core busy.
_CORES_TO_SPARE = 4


def declared(setup: Setup, system: str) -> System:
    return setup.hyperparameters.system(system)


def adds_treebank(setup: Setup) -> bool:
    """Tells whether a treebank is added. Without tagged speech, it is the training set itself."""
    return (
        setup.hyperparameters.resources.treebank and setup.hyperparameters.resources.tagged_speech
    )


def earlier_model(setup: Setup) -> File | list[File]:
    entry = setup.hyperparameters.resources.start_from
    return setup.files(entry)[0] if entry else []


def _is_given(setup: Setup, system: str, resource: str) -> bool:
    """An experiment refuses a resource that none of its systems takes."""
    is_set = (
        adds_treebank(setup)
        if resource == "treebank"
        else getattr(setup.hyperparameters.resources, resource)
    )
    return bool(is_set) and resource in declared(setup, system).takes


def reads_contexts(setup: Setup, system: str) -> bool:
    """Tells whether it reads the count vectors and the encoder. An earlier model brings both."""
    needs_them = "encoder" in declared(setup, system).needs and setup.has_text
    has_another = _is_given(setup, system, "start_from") or reads_frozen(setup, system)
    return needs_them and not has_another


def reads_frozen(setup: Setup, system: str) -> bool:
    """Tells whether it builds on a pretrained `encoder`."""
    is_named = bool(setup.hyperparameters.encoder.name)
    takes_one = "encoder" in declared(setup, system).needs
    return is_named and takes_one and not _is_given(setup, system, "start_from")


def frozen_folder(setup: Setup) -> list[File]:
    """Returns the encoder's folder, unless it is to come from the hub."""
    folder = Path(str(setup.hyperparameters.encoder.name)).expanduser()
    return [setup.plan.data.file_or_folder(folder)] if folder.is_dir() else []


def reads_vectors(setup: Setup, system: str) -> bool:
    if reads_frozen(setup, system):
        return False
    found = declared(setup, system)
    if not found.plugin and not _has_contexts(setup):
        setup.hyperparameters.settings_of(found).check_without_text(found.section)
    if reads_contexts(setup, system):
        return setup.hyperparameters.pretraining.reads_word2vec
    return bool(found.needs) and not _is_given(setup, system, "start_from")


def _has_contexts(setup: Setup) -> bool:
    """A file from `lexadapt embed` brings its count vectors."""
    if setup.has_text:
        return True
    path = setup.files_of("vectors")[0].path
    return path.exists() and first_bytes(path) == ZIP_MAGIC


def tags_with_vectors(setup: Setup, system: str) -> bool:
    """A guessed lemma prefers a word of the vectors, so layers need them too."""
    return reads_vectors(setup, system) or bool(layers(setup, system))


def needs_lexicon(setup: Setup, system: str) -> bool:
    return bool(declared(setup, system).needs)


def may_have_layers(setup: Setup, system: str) -> bool:
    return "layers" in declared(setup, system).takes


def layers(setup: Setup, system: str) -> list[str]:
    return setup.hyperparameters.layers if may_have_layers(setup, system) else []


def hides_layers(setup: Setup, system: str) -> bool:
    return bool(layers(setup, system)) and not setup.hyperparameters.resources.speech_layers


def housekeeping(setup: Setup, size: str, system: str) -> dict[str, Any]:
    predictions = setup.folder / f"predictions/{size}/{system}"
    # An experiment may try bad settings on purpose.
    return {"may_collapse": setup.is_variant, "predictions": predictions}


def temperature(setup: Setup, system: str) -> float:
    return setup.plan.config.temperatures.get(system, 1)


# ---- Seeds


def trained_seed(setup: Setup, system: str, seed: int) -> int:
    if seed not in setup.seeds_of(system):
        raise LexadaptError(f"{system} is trained with no seed {seed} in {setup.folder}")
    return seed


def run_with_seed(setup: Setup, system: str, seed: int) -> dict[str, Setup]:
    """A seed beyond the study's is trained for the purpose."""
    is_at_hand = seed in setup.seeds_of(system)
    return {"setup": setup if is_at_hand else setup.plan.with_seed(setup.name, seed)}


def teacher_seeds(setup: Setup) -> list[int]:
    """Returns the seeds that get a teacher. One serves all the seeds that share a training set."""
    return setup.seeds if setup.draws_for_each_seed else [TEACHER_SEED]


# ---- Plug-ins


def plugin_settings(setup: Setup, system: str) -> Any:
    return setup.hyperparameters.settings_of(declared(setup, system))


def plugin_libraries(setup: Setup, system: str) -> list[str]:
    found = declared(setup, system)
    imported = setup.plan.digests.libraries_of(str(found.plugin).partition(":")[0])
    return [*imported, "gensim"] if found.needs else imported


def plugin_files(setup: Setup, system: str) -> list[File]:
    files = []
    for pattern in import_plugin(str(declared(setup, system).plugin)).files:
        try:
            path = Path(str(pattern).format_map(plugin_settings(setup, system).settings))
        except (KeyError, ValueError) as error:
            cause = f"the plug-in {system} declares the file {pattern}, but has no such setting"
            raise LexadaptError(cause) from error
        if not (path := path.expanduser()).exists():
            raise LexadaptError(f"the plug-in {system} reads {path}, which is missing")
        files.append(setup.plan.data.file_or_folder(path))
    return files


# ---- The machine


def accelerator(setup: Setup, system: str, tagging: bool = False) -> str:
    found = declared(setup, system)
    can_use_gpu = found.tags_on_gpu if tagging else found.gpu
    return setup.hyperparameters.accelerator if can_use_gpu else "cpu"


def gpus(setup: Setup, system: str, tagging: bool = False) -> int:
    return int(accelerator(setup, system, tagging) == "gpu")


def group(setup: Setup, system: str, tagging: bool = False) -> str | None:
    """On a cluster, short jobs are submitted together. A group would add up its GPUs."""
    return None if gpus(setup, system, tagging) else "taggers"


def threads(setup: Setup, size: str, system: str, tagging: bool = False) -> int:
    """The seeds of a long training run side by side."""
    found, cuts = declared(setup, system), setup.study.cuts
    if tagging or found.seeds_share_work or found.threads > 1 or gpus(setup, system):
        return found.threads
    amount = cuts.sizes[size]
    is_large = amount is None or amount >= _LONG[cuts.unit]
    has_more = any(_is_given(setup, system, name) for name in ("treebank", "teacher", "start_from"))
    is_long = is_large or has_more
    return len(setup.seeds_of(system)) if is_long and setup.plan.cores >= _CORES_TO_SPARE else 1


def memory_mb(setup: Setup, system: str) -> int:
    return declared(setup, system).memory_mb
