"""The public API. docs/api.md describes it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from lexadapt.core.errors import LexadaptError
from lexadapt.core.words import clean
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import Sentence
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import Bundle
from lexadapt.pipeline.config import defaults, load_config
from lexadapt.taggers.systems import BEST
from lexadapt.vectors.adaptation import adapt_matrix, adapt_space
from lexadapt.vectors.lexicon import Lexicon, open_lexicon
from lexadapt.vectors.space import Space

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

StrPath = str | os.PathLike[str]


class Model:
    """A trained tagger, as `load` and `train` return it."""

    def __init__(self, _bundle: Bundle) -> None:
        self._bundle = _bundle

    @property
    def system(self) -> str:
        return self._bundle.system

    def tag(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """A list of tags for each list of words."""
        listed = list(sentences)
        if any(isinstance(sentence, str) for sentence in listed):
            raise LexadaptError("each sentence must be a list of words, as in [['bon', 'ben']]")
        return self._bundle.predictor.tag(listed).tags

    def save(self, path: StrPath) -> None:
        self._bundle.save(Path(path))


def load(path: StrPath) -> Model:
    """Open a model file. Nothing in it is unpickled."""
    return Model(Bundle.load(Path(path)))


def train(
    corpus: StrPath | Iterable[StrPath | Sequence[tuple[str, str]]],
    vectors: "StrPath | KeyedVectors | None" = None,
    *,
    system: str = BEST,
    seed: int = 1,
    config: StrPath | None = None,
) -> Model:
    """Train on tagged files, or on sentences given as lists of (word, tag) pairs."""
    settings = load_config(Path(config) if config else None)
    sentences = []
    for number, item in enumerate([corpus] if isinstance(corpus, str | os.PathLike) else corpus, 1):
        if isinstance(item, str | os.PathLike):
            sentences += read_corpus([Path(item)], settings.study_defaults.layout)
        elif item:
            sentences.append(_sentence(number, item))
    lexicon: Lexicon | None
    if isinstance(vectors, str | os.PathLike):
        lexicon = open_lexicon(Path(vectors))
    else:
        lexicon = None if vectors is None else Lexicon(_space(vectors).normalised())
    return Model(fit_model(system, sentences, lexicon, settings, seed))


def _sentence(number: int, pairs: Sequence[tuple[str, str]]) -> Sentence:
    for pair in pairs:
        if (
            isinstance(pair, str)
            or len(pair) != 2
            or not all(x and isinstance(x, str) for x in pair)
        ):
            raise LexadaptError(f"sentence {number}: {pair!r} is not a (word, tag) pair")
    return Sentence("", str(number), [clean(form) for form, _ in pairs], [t for _, t in pairs], [])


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
    if not hasattr(initial, "index_to_key"):
        before = np.asarray(initial)
        try:
            rows = None if seen is None else np.unique(np.arange(len(before))[list(seen)])
        except IndexError as error:
            raise LexadaptError(f"`seen` must be row numbers or a mask of rows: {error}") from error
        return adapt_matrix(before, np.asarray(refined), rows, k)
    from gensim.models import KeyedVectors

    space = adapt_space(_space(initial), _space(refined), seen, k)
    adapted = KeyedVectors(space.dimensions)
    adapted.add_vectors(space.words, space.matrix)
    return adapted


def _space(keyed: "KeyedVectors") -> Space:
    if not hasattr(keyed, "index_to_key"):
        raise LexadaptError(f"expected gensim KeyedVectors, not {type(keyed).__name__}")
    rows = [row for row, word in enumerate(keyed.index_to_key) if word is not None]
    return Space([keyed.index_to_key[row] for row in rows], keyed.vectors[rows])
