"""AER for anyone's vectors."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from lexadapt.api.arguments import listed
from lexadapt.config.loading import defaults
from lexadapt.core.errors import LexadaptError, shown
from lexadapt.paper.adaptation import adapt_matrix, adapt_space
from lexadapt.vectors.space import Space, check_numbers

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@overload
def adapt(
    initial: np.ndarray,
    refined: np.ndarray,
    *,
    k: int | None = None,
    seen: Iterable[int] | Iterable[bool] | None = None,
) -> np.ndarray: ...


@overload
def adapt(
    initial: "KeyedVectors",
    refined: "KeyedVectors",
    *,
    k: int | None = None,
    seen: Iterable[str] | None = None,
) -> "KeyedVectors": ...


def adapt(
    initial: Any, refined: Any, *, k: int | None = None, seen: Iterable[Any] | None = None
) -> Any:
    """AER: move each word that fine-tuning never saw as its `k` nearest seen words moved.

    Takes two arrays with a word a row, or two gensim KeyedVectors, and returns a new one. `seen`
    gives the trained rows or words; by default they are those whose vector changed.
    """
    k = defaults().aer.k if k is None else k
    named = None if seen is None else listed(seen, "`seen`")
    if hasattr(initial, "index_to_key"):
        before = space_of(initial)
        for word in named or ():
            if not isinstance(word, str) and word not in before.index:
                raise LexadaptError(f"with KeyedVectors, `seen` lists words, not {shown(word)}")
        return adapt_space(before, space_of(refined), named, k).keyed()
    matrix = _matrix(initial, "initial")
    rows = None if named is None else _rows(named, len(matrix))
    return adapt_matrix(matrix, _matrix(refined, "refined"), rows, k)


def _matrix(value: Any, name: str) -> np.ndarray:
    if hasattr(value, "index_to_key"):
        raise LexadaptError("give two arrays or two KeyedVectors, not one of each")
    try:
        return np.atleast_1d(np.asarray(value))
    except (ValueError, TypeError, RuntimeError) as error:
        raise LexadaptError(f"`{name}` is no matrix: {error}") from error


def _rows(seen: list[Any], count: int) -> np.ndarray:
    try:
        given = np.asarray(seen) if seen else np.zeros(0, int)
        rows = np.unique(np.arange(count)[given])
    except (IndexError, ValueError) as error:
        raise LexadaptError(f"`seen` must be row numbers or a mask of rows: {error}") from error
    if given.dtype != bool and len(given) == count > 2 and set(given.flat) <= {0, 1}:
        raise LexadaptError("`seen` may be a mask or row numbers: give a mask as True and False")
    return rows


def space_of(keyed: Any, only_words: bool = False) -> Space:
    if not hasattr(keyed, "index_to_key"):
        raise LexadaptError(f"expected gensim KeyedVectors, not {type(keyed).__name__}")
    rows = [row for row, word in enumerate(keyed.index_to_key) if word is not None]
    space = Space([keyed.index_to_key[row] for row in rows], keyed.vectors[rows])
    check_numbers(space.matrix, "the vectors")
    if only_words and not all(isinstance(word, str) for word in space.words):
        raise LexadaptError("the keys of the vectors must be words")
    return space
