"""Untagged transcripts, as a model learns from them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexadapt.corpus.sentence import Sentence
from lexadapt.tokeniser.settings import Marks, TokeniserRules
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options
from lexadapt.transcripts.utterances import utterances


class Speech(NamedTuple):
    """Untagged transcripts, and how to read them."""

    paths: Sequence[Path] = ()
    options: Options = Options()

    def words(self, rules: TokeniserRules, marks: Marks) -> Iterator[list[str]] | None:
        """Returns the words of each turn, or None if there is no transcript."""
        if not self.paths:
            return None
        return Inputs(self.paths, self.options, marks).spoken_words(Cutter(rules, marks))

    def sentences(self, rules: TokeniserRules, marks: Marks) -> list[Sentence]:
        """Returns the sentences that punctuation or CHAT shows."""
        cuts = Inputs(self.paths, self.options, marks).cuts(Cutter(rules, marks))
        return list(utterances(cuts))
