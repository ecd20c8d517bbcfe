"""Every setting that decides what is learned."""

from pkgutil import resolve_name
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, PositiveInt, TypeAdapter, ValidationError, model_validator

from lexadapt.core.errors import LexadaptError
from lexadapt.core.settings import Accelerator, Name, Settings
from lexadapt.corpus.settings import Draw
from lexadapt.neural.bilstm.settings import BilstmSettings, PretrainingSettings
from lexadapt.neural.encoders.settings import EncoderSettings
from lexadapt.neural.transformer import TEACHER, TEACHER_SEED
from lexadapt.neural.transformer.settings import TeacherSettings
from lexadapt.paper.crf.settings import CrfSettings, CrfVectorsSettings
from lexadapt.paper.tasks import TaskName
from lexadapt.paper.window.settings import AerSettings, WindowSettings
from lexadapt.plugins.settings import PluginSettings
from lexadapt.taggers.registry import find_system, import_plugin
from lexadapt.taggers.system import System, Trial
from lexadapt.vectors.settings import ContextSettings, VectorSettings

WordLimit = PositiveInt | Literal["all"]


def _parted_by_commas(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Resources(Settings):
    """What a system is given beyond what the paper allows itself."""

    speech: bool
    treebank: bool
    teacher: bool
    start_from: str | None
    tagged_speech: bool
    speech_layers: bool

    @model_validator(mode="after")
    def _has_tagged_words(self) -> Self:
        if not (self.tagged_speech or self.treebank):
            raise ValueError("`tagged_speech: false` needs `treebank: true`")
        return self


class Hyperparameters(Settings):
    accelerator: Accelerator
    max_words: WordLimit | None
    vectors: VectorSettings
    contexts: ContextSettings
    pretraining: PretrainingSettings
    crf: CrfSettings
    crf_vectors: CrfVectorsSettings
    window: WindowSettings
    aer: AerSettings
    bilstm: BilstmSettings
    encoder: EncoderSettings
    teacher: TeacherSettings
    plugins: dict[Name, PluginSettings]
    draw: Draw
    resources: Resources
    layers: Annotated[list[str], BeforeValidator(_parted_by_commas)]
    task: TaskName

    @property
    def word_limit(self) -> int | None:
        return None if self.max_words == "all" else self.max_words

    @property
    def plugin_paths(self) -> dict[str, str]:
        return {name: plugin.tagger for name, plugin in self.plugins.items() if plugin.tagger}

    def system(self, name: str) -> System:
        return find_system(name, self.plugin_paths)

    def trial(self, name: str, seed: int) -> Trial:
        """Returns what to train for a system, and for the parent and teacher that it may need."""
        system = self.system(name)
        parent = self.trial(system.parent, seed) if system.parent else None
        teacher = self.trial(TEACHER.name, TEACHER_SEED) if "teacher" in system.takes else None
        return Trial(system, self.settings_of(system), seed, self.accelerator, parent, teacher)

    def settings_of(self, system: System) -> Settings:
        if system.plugin:
            given = self.plugins.get(system.name, PluginSettings()).settings
            return PluginSettings(settings=_plugin_settings(system, given))
        return resolve_name(system.settings)(**dict(getattr(self, system.section)))


def _plugin_settings(system: System, given: dict[str, Any]) -> dict[str, Any]:
    """Gives each setting the type of its default, as `--config` hands numbers over as strings."""
    settings = dict(import_plugin(str(system.plugin)).defaults)
    for key, value in given.items():
        where = f"plugins.{system.name}.settings.{key}"
        if key not in settings:
            raise LexadaptError(
                f"{where}: unknown key; the plug-in has: {', '.join(settings) or 'none'}"
            )
        kind = type(settings[key]) if isinstance(settings[key], int | float | str) else Any
        try:
            settings[key] = TypeAdapter(kind).validate_python(value)
        except ValidationError as error:
            raise LexadaptError(f"{where}: {error.errors()[0]['msg']}") from None
    return settings
