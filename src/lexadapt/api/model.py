"""A trained tagger."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import regex

from lexadapt.api.arguments import StrPath, path_of, words_of
from lexadapt.config.loading import load_config
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.transcripts.turn import Turn
from lexadapt.models.bundle import Bundle
from lexadapt.models.cutting import Cutter


class Word(NamedTuple):
    """`start` and `end` are offsets into the text. The words of a contraction share theirs."""

    text: str
    start: int
    end: int
    tag: str
    confidence: float


class Model:
    """A trained tagger, as `load` and `train` return it."""

    def __init__(self, _bundle: Bundle, _config: Config | None = None) -> None:
        self._bundle, self._config = _bundle, _config

    @property
    def system(self) -> str:
        return self._bundle.system.name

    def tag(self, sentences: Iterable[Iterable[str]]) -> list[list[str]]:
        """A list of tags for each list of words."""
        return self._bundle.predictor.tag(words_of(sentences)).tags

    def tag_text(self, text: str) -> list[Word]:
        """Cuts the text as `lexadapt tag` does, a turn a line, and leaves out noise marks."""
        if not isinstance(text, str):
            raise LexadaptError(f"the text must be a string, not {shown(text)}")
        lines = list(regex.finditer(r"[^\r\n]+", text))
        cuts = [self._cutter.cut(Turn("", 0, line[0])) for line in lines]
        tagged = self._bundle.predictor.tag([cut.words for cut in cuts], with_confidence=True)
        words = []
        for line, cut, tags, confidences in zip(
            lines, cuts, tagged.tags, tagged.confidence, strict=True
        ):
            spans = [(line.start() + start, line.start() + end) for start, end in cut.offsets()]
            for word, span, tag, confidence in zip(
                cut.words, spans, tags, confidences, strict=True
            ):
                words.append(Word(word, *span, tag, confidence))
        return words

    def save(self, path: StrPath) -> None:
        self._bundle.save(path_of(path, "path"))

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self._bundle.defaults.tokeniser, (self._config or load_config(None)).marks)


def config_of(path: StrPath | None, **changes: object) -> Config:
    return load_config(None if path is None else path_of(path, "config"), changes)


def load(path: StrPath, *, config: StrPath | None = None) -> Model:
    """Open a model file. Nothing in it is unpickled. `config` may name marks and plug-ins."""
    settings = None if config is None else config_of(config)
    return Model(open_model(path_of(path, "path"), settings), settings)


def open_model(path: Path, config: Config | None) -> Bundle:
    return Bundle.load(path, config.plugin_paths if config else None)


def bundle_of(model: "Model | StrPath", config: Config, name: str) -> Bundle:
    return model._bundle if isinstance(model, Model) else open_model(path_of(model, name), config)
