"""A model: a run, the lexicon that it needs and a tokeniser, in one file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from lexadapt.core import archive
from lexadapt.core.archive import State
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.categories import category
from lexadapt.corpus.sentence import Sentence
from lexadapt.taggers.run import Predictor
from lexadapt.taggers.systems import SYSTEMS
from lexadapt.taggers.window.embedding import Refined
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space
from lexadapt.written.learned_rules import learn_rules
from lexadapt.written.settings import TokeniserRules


class Bundle:
    def __init__(self, run: State, lexicon: Lexicon, rules: TokeniserRules) -> None:
        self.run, self.lexicon, self.rules = run, lexicon, rules
        self.system: str = run.values["system"]
        self.predictor = Predictor(run, lexicon)

    @classmethod
    def of(
        cls, run: State, lexicon: Lexicon, sentences: Sequence[Sentence], rules: TokeniserRules
    ) -> Self:
        """From a run and the sentences that trained it."""
        space = lexicon.space
        match SYSTEMS[run.values["system"]].section:
            case "crf":  # only the words, for W1-W4
                lexicon = Lexicon(Space(space.words, space.matrix[:, :0]))
            case "window":
                lexicon = Lexicon(space)
            case _:  # the run holds the encoder, fine-tuned
                lexicon = Lexicon(space, lexicon.contexts)
        return cls(run, lexicon, learn_rules(sentences, rules))

    def category(self, form: str) -> str:
        return category(form, self.predictor.v_task, self.lexicon.space.index)

    def spaces(self) -> list[Space]:
        """Φ0, and Φr if training refined it."""
        space, learned = self.lexicon.space, self.run.parts["learned"]
        if not (trained := learned.values.get("refined_words")):
            return [space]
        words = list(dict.fromkeys(space.words + trained))
        refined = Refined(learned, space)
        return [Space(words, refined.initial(words)), Space(words, refined(words))]

    def save(self, path: Path) -> None:
        parts = {"run": self.run, "lexicon": self.lexicon.state()}
        archive.save(State({"tokeniser": self.rules.model_dump()}, parts=parts), path, "model")

    @classmethod
    def load(cls, path: Path) -> Self:
        state = archive.load(path, "model")
        try:
            if (system := state.parts["run"].values["system"]) not in SYSTEMS:
                raise LexadaptError(f"{path}: the system {system!r} needs a newer lexadapt")
            rules = TokeniserRules(**state.values["tokeniser"])
            return cls(state.parts["run"], Lexicon.from_state(state.parts["lexicon"]), rules)
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise LexadaptError(f"{path}: the model is damaged ({error!r})") from error
