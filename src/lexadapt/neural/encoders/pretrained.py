"""A frozen pretrained transformer as an encoder, as `export` stored it.

A word's numbers are the mean of its first and its last piece. Each sentence is encoded alone: in
8 bits, its states would depend on whatever shared its batch.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from tokenizers import Tokenizer

from lexadapt.core.machine import allotted_cores
from lexadapt.core.progress import progress
from lexadapt.io.archive import State
from lexadapt.neural.encoders.base import Encoded, WordVectors
from lexadapt.neural.encoders.graphs import open_graph
from lexadapt.taggers.base import Tokens
from lexadapt.text.words import normalise
from lexadapt.vectors.stream import BOUNDARY

INPUT, OUTPUT = "pieces", "states"
Text = tuple[tuple[str, str], ...]  # each word, with the marks that follow it
_LONGEST_WORD = 100  # characters
_TEXTS_PER_BLOCK, _ROWS_PER_BLOCK = 256, 10_000
# Clitics are glued on again, as the transformer has read `don't` and `l'eau`.
_LEANS_LEFT, _LEANS_RIGHT = re.compile(r"\w?'\w{1,2}|[,.;:?!]+"), re.compile(r"\w{1,2}'")


class Transformer:
    def __init__(self, stored: State) -> None:
        self.width, self._most_pieces = int(stored.values["width"]), stored.values["most_pieces"]
        self._embeddings = stored.array("embeddings", None, None, kinds="u")
        self._scales = stored.array("scales", len(self._embeddings))
        self._session = open_graph(stored.arrays["graph"].tobytes())
        try:
            self._tokenizer = Tokenizer.from_buffer(stored.arrays["tokenizer"].tobytes())
            self._tokenizer.no_padding()
            self._tokenizer.no_truncation()
            self((("a", ""),))
        except Exception as error:  # neither library's errors share another base
            raise ValueError("the encoder's tokenizer does not fit its graph") from error

    def __call__(self, text: Text) -> np.ndarray:
        """Returns words × width."""
        spelt, starts, ends = _spelt(text)
        encoding = self._tokenizer.encode(spelt.encode(errors="replace").decode())
        if len(encoding) > self._most_pieces and len(text) > 1:
            return np.vstack([self(text[: len(text) // 2]), self(text[len(text) // 2 :])])
        ids = encoding.ids[: self._most_pieces]
        places = np.flatnonzero(np.array(encoding.special_tokens_mask[: len(ids)]) == 0)
        if not len(places):
            return np.zeros((len(text), self.width), np.float32)
        pieces = (self._embeddings[ids].astype(np.float32) - 128) * self._scales[ids, None]
        [states] = self._session.run([OUTPUT], {INPUT: pieces})
        piece_starts, piece_ends = np.array(encoding.offsets)[places].T
        firsts = np.searchsorted(piece_ends, starts, side="right").clip(max=len(places) - 1)
        lasts = np.maximum(np.searchsorted(piece_starts, ends) - 1, firsts)
        return (states[places[firsts]] + states[places[lasts]]) / 2

    def on_every_core(self, texts: Sequence[Text]) -> Iterator[np.ndarray]:
        with (
            ThreadPoolExecutor(allotted_cores()) as pool,
            progress("encoding", "words", sum(map(len, texts))) as bar,
        ):
            for start in range(0, len(texts), _TEXTS_PER_BLOCK):
                for states in pool.map(self, texts[start : start + _TEXTS_PER_BLOCK]):
                    bar.update(len(states))
                    yield states


def _spelt(text: Text) -> tuple[str, list[int], list[int]]:
    """Returns the text as it would be written, and where each word starts and ends in it."""
    spelt, starts, ends, is_glued = "", [], [], True
    for word, marks in text:
        spelt += "" if is_glued or _LEANS_LEFT.fullmatch(word) else " "
        starts.append(len(spelt))
        spelt += word[:_LONGEST_WORD]
        ends.append(len(spelt))
        spelt += (
            f"{'' if _LEANS_LEFT.match(marks) else ' '}{marks[:_LONGEST_WORD]}" if marks else ""
        )
        is_glued = not marks and bool(_LEANS_RIGHT.fullmatch(word))
    return spelt, starts, ends


class PretrainedEncoder:
    """Before training, it gives the standardised states. After, their trained projection."""

    of_words: WordVectors | None = None

    def __init__(
        self, transformer: Transformer, projection: State | None, is_training: bool
    ) -> None:
        self._encode = transformer.on_every_core if is_training else partial(map, transformer)
        self._reads_marks, self._map = True, None
        self.width = transformer.width
        if projection:
            self._reads_marks = bool(projection.values["reads_marks"])
            self._map = projection.array("weight", None, self.width).T
            self.width = self._map.shape[1]
            self._shift = projection.array("bias", self.width)

    def __call__(self, tokens: Tokens) -> Encoded:
        table = np.zeros((len(tokens.ids) + 1, self.width), np.float16)
        for firsts, states in self._states(tokens):
            rows = states if self._map is None else states @ self._map + self._shift
            for first in firsts:
                table[first : first + len(rows)] = rows
        if self._map is None:
            self._reads_marks = bool(tokens.marks)
            self._standardise(table[:-1])
        words = np.array(list(map(normalise, tokens.forms)), object)[tokens.ids]
        return Encoded(table, np.arange(len(tokens.ids)), [*words, BOUNDARY])

    def _states(self, tokens: Tokens) -> Iterator[tuple[list[int], np.ndarray]]:
        """Yields each distinct sentence's states, with the first tokens of its occurrences."""
        marks, places, first = tokens.marks if self._reads_marks else {}, defaultdict(list), 0
        for words in tokens.sentences():
            text = tuple((word, marks.get(at, "")) for at, word in enumerate(words, first))
            places[text].append(first)
            first += len(words)
        yield from zip(places.values(), self._encode(list(places)), strict=True)

    def _standardise(self, table: np.ndarray) -> None:
        """A few of a transformer's numbers are far larger than the rest."""
        sample = table[:: len(table) // _ROWS_PER_BLOCK + 1].astype(np.float32)
        self._mean, self._spread = sample.mean(axis=0), sample.std(axis=0).clip(min=1e-2)
        for start in range(0, len(table), _ROWS_PER_BLOCK):
            rows = table[start : start + _ROWS_PER_BLOCK]
            rows[:] = (rows - self._mean) / self._spread

    def projection(self, weight: np.ndarray) -> State:
        """Takes the projection that was trained on its rows, and returns it for raw states."""
        weight = weight / self._spread
        arrays = {"weight": weight, "bias": -weight @ self._mean}
        return State({"reads_marks": self._reads_marks}, arrays)
