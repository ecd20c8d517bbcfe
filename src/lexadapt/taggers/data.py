"""What goes into a training, and what comes out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexadapt.corpus.sentence import Sentence
from lexadapt.io.archive import State
from lexadapt.vectors.lexicon import Lexicon


class Trained(NamedTuple):
    """A run holds one seed's weights and labels. The shared word vectors are stored apart."""

    run: State
    lexicon: Lexicon
    collapse: str | None = None  # a message, if it errs on far too many of its training words


class TrainingData(NamedTuple):
    """The sentences to train on, and all else that a system is given."""

    speech: Sequence[Sentence]
    lexicon: Lexicon | None = None
    treebank: Sequence[Sentence] = ()  # where the two corpora differ, the speech wins
    parent: State | None = None  # the run to go on from, as AER does from that of NN+ER
    # The paper's systems take none of the rest.
    start_from: Trained | None = None  # an earlier model
    untagged: Iterable[Sequence[str]] | None = None  # turns, for a teacher to tag
    taught: State | None = None  # or those turns as a teacher has tagged them
    layers: Sequence[str] = ()  # the columns to learn beside the tag
    turns: Sequence[Sentence] = ()  # further speech, with no tags, for the layers of turns
    turns_cover_speech: bool = False  # then those layers learn from `turns` alone
    language: str | None = None
    originals: Sequence[Sentence] = ()  # the sentences as they were, if `speech` is made from them

    @property
    def sentences(self) -> list[Sentence]:
        return [*self.speech, *self.treebank]
