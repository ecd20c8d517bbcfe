"""The numbers of word vectors, as further features of the CRF."""

from collections.abc import Iterable, Iterator

import numpy as np
from pydantic import Field, PositiveFloat

from lexadapt.core.settings import Settings
from lexadapt.paper.crf.features import Features
from lexadapt.paper.crf.settings import REACH
from lexadapt.taggers.base import Tokens
from lexadapt.text.words import normalise
from lexadapt.vectors.space import Space, unit_rows


class VectorFeatures(Settings):
    vector_length: PositiveFloat
    reach: int = Field(ge=0, le=REACH)

    def added_to(
        self, sentences: Iterable[list[Features]], tokens: Tokens, space: Space
    ) -> Iterator[list[Features]]:
        """Takes each token's other features. A word with no vector gets a flag in its place."""
        rows = space.rows(map(normalise, tokens.forms))
        offsets = range(-self.reach, self.reach + 1)
        names = {
            offset: [f"vector{offset}:{dimension}" for dimension in range(space.dimensions)]
            for offset in offsets
        }
        for sentence, rows_of_words in zip(sentences, tokens.split(rows[tokens.ids]), strict=True):
            vectors = self._vectors(space, rows_of_words)
            for position, of_token in enumerate(sentence):
                for offset in offsets:
                    if not 0 <= position + offset < len(vectors):
                        continue
                    if vector := vectors[position + offset]:
                        of_token.update(zip(names[offset], vector, strict=True))
                    else:
                        of_token[f"vector{offset}:none"] = 1
            yield sentence

    def _vectors(self, space: Space, rows: list[int]) -> list[list[float]]:
        known = space.matrix[[row for row in rows if row >= 0]].astype(np.float32)
        scaled = iter((self.vector_length * unit_rows(known)).tolist())
        return [next(scaled) if row >= 0 else [] for row in rows]
