"""Nearest words and analogies."""

from collections.abc import Sequence

import numpy as np

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.text.words import normalise
from lexadapt.vectors.space import Space, unit_rows


def nearest(
    space: Space, plus: Sequence[str], minus: Sequence[str], count: int
) -> list[tuple[str, float]]:
    """The words closest in cosine to the sum of `plus` less that of `minus`, themselves apart."""
    added, taken = ([row_of(space, word) for word in words] for words in (plus, minus))
    vectors = unit_rows(space.matrix)
    query = unit_rows((vectors[added].sum(axis=0) - vectors[taken].sum(axis=0))[None])[0]
    if not query.any():
        raise LexadaptError("the vector asked for is zero, so it has no neighbours")
    cosines = vectors @ query
    asked = added + taken
    best = np.argsort(-cosines, kind="stable")[: count + len(asked)]
    return [(space.words[row], float(cosines[row])) for row in best if row not in asked][:count]


def row_of(space: Space, word: str) -> int:
    row = space.index.get(word, space.index.get(normalise(word)))
    if row is None:
        raise LexadaptError(f"the word {shown(word)} has no vector")
    return row
