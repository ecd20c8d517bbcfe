"""How sentences lie in a batch."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch


class Batch(NamedTuple):
    """A grid of positions × sentences. A sentence lies between two boundaries, then is padded.

    Wherever a tensor has a row for each word, the words are in the order of `words`.
    """

    tokens: torch.Tensor  # the number of the token at each place, or -1
    lengths: torch.Tensor  # with the two boundaries

    def words(self) -> torch.Tensor:
        """Returns the numbers of the tokens."""
        return self.tokens[self.tokens >= 0]

    def places(self) -> torch.Tensor:
        """Returns where the words are, once the grid is flattened."""
        return (self.tokens >= 0).flatten().nonzero()[:, 0]

    def mirror(self) -> torch.Tensor:
        """Returns the places that reverse each sentence, so that padding never comes first."""
        positions, sentences = self.tokens.shape
        step = torch.arange(positions, device=self.tokens.device)[:, None]
        mirror = torch.where(step < self.lengths, self.lengths - 1 - step, step) * sentences
        return (mirror + torch.arange(sentences, device=self.tokens.device)).flatten()

    def on_grid(self, words: torch.Tensor) -> torch.Tensor:
        """Returns a row for each place of the flattened grid, with zeros where there is no word."""
        grid = words.new_zeros(self.tokens.numel(), words.shape[1])
        return grid.index_copy(0, self.places(), words)


def batches_of(lengths: np.ndarray, groups: Iterable[np.ndarray]) -> Iterator[Batch]:
    """Takes the lengths of all sentences, and the numbers of each batch's."""
    starts = lengths.cumsum() - lengths
    for group in groups:
        positions = np.arange(-1, lengths[group].max() + 1)[:, None]
        is_word = (positions >= 0) & (positions < lengths[group])
        tokens = np.where(is_word, starts[group] + positions, -1)
        yield Batch(torch.from_numpy(tokens), torch.from_numpy(lengths[group] + 2))
