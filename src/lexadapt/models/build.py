"""The workflow's steps in one process, for the command line and the Python API."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.sentence import Sentence, count_words, tag_set, task_vocabulary
from lexadapt.corpus.tags import warn_of_odd_tags
from lexadapt.models.bundle import Bundle, Memory
from lexadapt.models.recipe import Recipe
from lexadapt.models.speech import first_words, write_speech
from lexadapt.models.stages import STAGES
from lexadapt.taggers.base import Spec, Task
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.run import Material, fit
from lexadapt.taggers.system import System
from lexadapt.taggers.teaching import as_task, teach
from lexadapt.taggers.transformer import TEACHER
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space
from lexadapt.vectors.stream import Texts
from lexadapt.written.settings import TokeniserRules
from lexadapt.written.text import tokenise_files

logger = logging.getLogger(__name__)


class Untagged(NamedTuple):
    written: Sequence[Path]
    encoding: str = "utf-8"
    speech: Iterable[Sequence[str]] | None = None  # turns, as words


def build_lexicon(
    untagged: Untagged, rules: TokeniserRules, recipe: Recipe, threads: int, scratch: Path
) -> Lexicon:
    """The tokenised text is kept under `scratch` meanwhile, as /tmp is often too small for it."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".") as folder:
        written = speech = None
        if untagged.speech is not None:
            write_speech(untagged.speech, speech := Path(folder, "speech.txt"))
        if untagged.written:
            written, limit = Path(folder, "written.txt"), recipe.word_limit
            tokenise_files(untagged.written, written, rules, limit, untagged.encoding, threads)
        learned = State()
        for stage in STAGES.values():
            logger.info("%s", stage.doing)
            lexicon, settings = Lexicon.from_state(learned), getattr(recipe, stage.section)
            learn = resolve_name(stage.learn)
            learned.parts[stage.part] = learn(
                Texts(written, speech), lexicon, settings, recipe.accelerator, threads
            )
    return Lexicon.from_state(learned)


class Extras(NamedTuple):
    """What else the user has."""

    treebank: Sequence[Sentence] = ()
    start_from: Bundle | None = None
    untagged: Iterable[Sequence[str]] | None = None  # for the teacher to tag

    def check(self, system: System) -> None:
        given = {"treebank": self.treebank, "start_from": self.start_from, "teacher": self.untagged}
        for name, resource in given.items():
            if resource and name not in system.takes:
                raise LexadaptError(f"the system {system.name} cannot use `{name}`; bilstm can")


def fit_model(
    name: str,
    speech: Sequence[Sentence],
    lexicon: Lexicon | None,
    recipe: Recipe,
    memory: Memory,
    seed: int,
    extras: Extras = Extras(),  # noqa: B008 (a tuple)
) -> Bundle:
    system, parent = recipe.system(name), None
    extras.check(system)
    if earlier := extras.start_from:
        if lexicon:
            raise LexadaptError("an earlier model brings its own vectors, so leave --vectors out")
        earlier = earlier.as_start_of(system)
        parent, lexicon = earlier.run, earlier.lexicon
    elif system.needs and not (lexicon and lexicon.space.dimensions):
        raise LexadaptError(
            f"{name} needs vectors (--vectors): make them with `lexadapt embed`, or use the "
            "system crf, which needs none"
        )
    lexicon = lexicon or Lexicon(Space.empty())
    warn_of_odd_tags(tag_set(speech))
    words = task_vocabulary(speech)
    known = sum(word in lexicon.space.index for word in words)
    logger.info(
        "training %s on %s words; %s of the %s distinct ones have a vector",
        name,
        *(f"{number:,}" for number in (count_words(speech), known, len(words))),
    )
    material = Material(speech, extras.treebank)
    if extras.untagged is not None:
        material = material._replace(taught=_taught(material, extras.untagged, recipe, seed))

    def trained(own: System) -> State:
        start = trained(recipe.system(own.parent)) if own.parent else parent
        return fit(
            Spec(own, recipe.settings_of(own), seed, recipe.accelerator), material, lexicon, start
        )

    return Bundle.of(trained(system), lexicon, system, memory)


def _taught(material: Material, turns: Iterable[Sequence[str]], recipe: Recipe, seed: int) -> Task:
    settings, nothing = recipe.teacher, Lexicon(Space.empty())
    if not (chosen := first_words(turns, settings.words)):
        raise LexadaptError("the untagged transcripts hold no word for the teacher to tag")
    logger.info("fine-tuning the teacher, %s", settings.encoder)
    run = fit(Spec(TEACHER, settings, seed, recipe.accelerator), material, nothing)
    teacher = Predictor(run, nothing, TEACHER, recipe.accelerator)
    return as_task(teach(teacher, chosen, settings.soft_labels))
