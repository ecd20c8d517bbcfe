"""A trained tagger."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import regex

from lexadapt.api.arguments import StrPath, listed, path_of, words_of
from lexadapt.api.turns import Turn
from lexadapt.config.loading import load_config
from lexadapt.config.marks import marks_and_plugins
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.sentence import Sentence, as_one_sentence
from lexadapt.io.archive import check_replaceable
from lexadapt.layers.annotation import annotate
from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.annotate import with_cuts
from lexadapt.transcripts.conventions import shown_in
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.turn import RawTurn

_LINE = regex.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)")


class Word(NamedTuple):
    """`start` and `end` are offsets into the text. The words of a contraction share theirs."""

    text: str
    start: int
    end: int
    tag: str
    confidence: float


class Model:
    """A trained tagger, as `load` and `train` return it. Threads may share it, and it pickles."""

    def __init__(self, _bundle: Bundle, _config: Config | None = None) -> None:
        self._bundle, self._config = _bundle, _config

    @property
    def system(self) -> str:
        return self._bundle.system.name

    def tag(self, sentences: Iterable[Iterable[str]]) -> list[list[str]]:
        """A list of tags for each list of words."""
        return self._bundle.predictor.tag(words_of(sentences)).tags

    @property
    def layers(self) -> list[str]:
        """The keys that `annotate` gives beside `words` and `tags`."""
        return list(self._bundle.predictor.layers)

    def annotate(
        self, turns: str | Iterable[Turn] | Iterable[Iterable[str]]
    ) -> list[dict[str, Any]]:
        """Returns a dict for each turn, each list of words, or each line of a text."""
        if isinstance(turns, str):
            return [turn for _, turn in self._annotate_texts([turns], may_split=[True])]
        given = listed(turns, "`turns`")
        if given and all(isinstance(turn, Turn) for turn in given):
            cuts = [self._cutter.cut(turn._to_cut()) for turn in given]
            records = self._records(cuts, [True] * len(cuts))
            return [
                {**turn._asdict(), "recording": turn.recording, **record}
                for turn, record in zip(given, records, strict=True)
            ]
        sentences = list(map(as_one_sentence, words_of(given)))
        return list(map(_record, annotate(self._bundle.predictor, sentences, with_confidence=True)))

    def tag_text(self, text: str) -> list[Word]:
        """Cuts the text as `lexadapt tag` does, a turn a line, and leaves out noise marks."""
        if not isinstance(text, str):
            raise LexadaptError(f"the text must be a string, not {shown(text)}")
        return [
            Word(word, start, end, tag, confidence)
            for turn in self.annotate(text)
            for word, (start, end), tag, confidence in zip(
                turn["words"], turn["offsets"], turn["tags"], turn["confidences"], strict=True
            )
        ]

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes the model as one file. Only another model is replaced, unless `force`."""
        file = path_of(path, "path")
        check_replaceable(file, "model", force)
        self._bundle.save(file)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self._bundle, self._config)

    def _annotate_texts(
        self, texts: Sequence[str], may_split: Sequence[bool]
    ) -> Iterator[tuple[int, dict[str, list[Any]]]]:
        """Annotates all their lines in one batch, and yields each with the number of its text."""
        lines = [
            (number, line.start(), self._cutter.cut(RawTurn("", 0, line[1], conventions=shown)))
            for number, text in enumerate(texts)
            for shown in [shown_in(text.splitlines())]
            for line in _LINE.finditer(text)
        ]
        cuts, splits = [cut for *_, cut in lines], [may_split[number] for number, *_ in lines]
        for (number, offset, _), record in zip(lines, self._records(cuts, splits), strict=True):
            offsets = [(offset + start, offset + end) for start, end in record["offsets"]]
            yield number, record | {"offsets": offsets}

    def _records(self, cuts: Sequence[Cut], may_split: Sequence[bool]) -> Iterator[dict[str, Any]]:
        turns = [cut.to_annotate(may) for cut, may in zip(cuts, may_split, strict=True)]
        annotated = annotate(self._bundle.predictor, turns, with_confidence=True)
        for cut, _, turn, _ in with_cuts(list(enumerate(cuts)), annotated, self._bundle, False):
            record = _record(turn) | {"words": cut.words, "tokens": cut.token_of_each_word()}
            if any(languages := cut.languages()):
                record["foreign"] = [language or None for language in languages]
            yield record | {"offsets": cut.offsets()}

    @cached_property
    def _cutter(self) -> Cutter:
        marks = self._config.marks if self._config else marks_and_plugins(None)[0]
        return Cutter(self._bundle.defaults.tokeniser, marks)


def _record(turn: Sentence) -> dict[str, list[Any]]:
    confidences = list(turn.confidences)
    return {"words": turn.forms, "tags": turn.tags, "confidences": confidences, **turn.layers}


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
