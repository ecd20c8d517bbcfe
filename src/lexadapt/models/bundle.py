"""A model: a run, what it needs of the lexicon, and the habits of its corpus."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from pydantic import Field

from lexadapt.core.errors import LexadaptError
from lexadapt.core.settings import Settings
from lexadapt.corpus.conllu import UPOS, XPOS
from lexadapt.corpus.sentence import Sentence
from lexadapt.io import archive
from lexadapt.io.archive import State
from lexadapt.io.files import describe
from lexadapt.layers.annotator import Annotator
from lexadapt.models.upgrade import upgrade
from lexadapt.paper.categories import category
from lexadapt.taggers.registry import find_system
from lexadapt.taggers.system import System
from lexadapt.tokeniser.learned_cuts import learn_classifier
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space

# Those of CoNLL-U's columns, from 1, that can hold a tag: not a word, nor its place in the tree.
TAG_COLUMNS = (3, 4, 5, 6, 8, 10)


class TaggingDefaults(Settings):
    """How a model cuts words and writes tags, as its training corpus did."""

    tokeniser: TokeniserRules
    column: int = Field(ge=3, le=10)
    drop_tags: list[str]
    temperature: float = Field(ge=0.01, le=100)

    @classmethod
    def of(
        cls,
        speech: Sequence[Sentence],
        rules: TokeniserRules,
        temperature: float,
        treebank: Sequence[Sentence] = (),
        known: Container[str] = (),
    ) -> Self:
        """`rules` and `known` words may be those of an earlier model."""
        [(column, _)] = Counter(sentence.column or UPOS for sentence in speech).most_common(1)
        rules = learn_rules(speech, rules, known)
        classifier = learn_classifier(speech, treebank, rules)
        return cls(
            tokeniser=rules.model_copy(update={"classifier": classifier}),
            column=column if column in TAG_COLUMNS else XPOS,
            drop_tags=sorted({tag for sentence in speech for _, tag in sentence.dropped}),
            temperature=temperature,
        )


class Bundle:
    def __init__(
        self, run: State, lexicon: Lexicon, system: System, defaults: TaggingDefaults
    ) -> None:
        self.run, self.lexicon, self.system, self.defaults = run, lexicon, system, defaults
        self.predictor = Annotator(run, lexicon, system)
        self.predictor.temperature = defaults.temperature

    @classmethod
    def of(cls, run: State, lexicon: Lexicon, system: System, defaults: TaggingDefaults) -> Self:
        """Keeps only what tagging needs. Of vectors that it does not, the words: for W1-W4."""
        if system.fold:
            learned = resolve_name(system.fold)(run.parts["learned"], lexicon)
            run = replace(run, parts={"learned": learned})
        space = lexicon.space
        if system.fold or "space" not in system.needs:
            space = Space(space.words, space.matrix[:, :0])
        return cls(
            run,
            Lexicon(space, pretrained=lexicon.pretrained if system.fold else None),
            system,
            defaults,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles what a model file holds. The tagger is built again, with its locks and files."""
        return Bundle, (self.run, self.lexicon, self.system, self.defaults)

    @property
    def drop_tags(self) -> list[str]:
        return self.defaults.drop_tags

    def category(self, form: str) -> str:
        predictor = self.predictor
        return category(predictor.spelling(form), predictor.v_task, self.lexicon.space.index)

    def spaces(self) -> list[Space]:
        """The vectors before training, and after it if it moved them; none if it has none."""
        return self.predictor.spaces(self.lexicon.space.words)

    def state(self) -> State:
        parts = {"run": self.run, "lexicon": self.lexicon.state()}
        return State(self.defaults.model_dump(), parts=parts)

    def save(self, path: Path) -> None:
        archive.save(self.state(), path, "model")

    @classmethod
    def load(cls, path: Path, plugins: Mapping[str, str] | None = None) -> Self:
        return cls.from_state(archive.load(path, "model"), path, plugins)

    @classmethod
    def from_state(cls, state: State, path: Path, plugins: Mapping[str, str] | None = None) -> Self:
        """A file names its system, never its code: a plug-in must be known by other means."""
        with archive.damage_reported(path, "model"):
            upgrade(state)
            run = state.parts["run"]
            try:
                system = find_system(run.values["system"], plugins)
            except LexadaptError as error:
                raise LexadaptError(
                    f"{describe(path)}: {error}, or needs a newer lexadapt"
                ) from None
            defaults = TaggingDefaults(**state.values)
            bundle = cls(run, Lexicon.from_state(state.parts["lexicon"]), system, defaults)
            if not system.plugin:  # whatever its sizes leave unchecked fails here, not later
                bundle.predictor.tag([["a", "Zq1-"]], with_confidence=True)
            return bundle
