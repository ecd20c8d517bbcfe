"""A trained LSTM, run in NumPy on many sentences at once."""

import numpy as np

from lexadapt.io.archive import State

SIDES = ("rightward", "leftward")


class Direction:
    """One LSTM. As sigmoid(x) = (1 + tanh(x / 2)) / 2, one tanh serves all four gates."""

    def __init__(self, learned: State, name: str, width: int, hidden: int) -> None:
        def gates(part: str, *shape: int) -> np.ndarray:
            array = learned.array(f"{name}.{part}_l0", 4 * hidden, *shape)
            enter, forget, cell, leave = np.split(array, 4)
            return np.concatenate([enter / 2, forget / 2, leave / 2, cell]).T.astype(np.float32)

        self.size = hidden
        self.bias = gates("bias_ih") + gates("bias_hh")
        self.from_input = gates("weight_ih", width)
        self._from_state = np.ascontiguousarray(gates("weight_hh", hidden))

    def read(
        self, shares: np.ndarray, types: np.ndarray, steps: list[np.ndarray], out: np.ndarray
    ) -> None:
        """Write each token's state, and the one before it. `steps` lists tokens, and shrinks.

        `shares` has what each type adds to the gates. The last of `types` is the boundary's.
        """
        state, cell = np.zeros((2, 1, self.size), np.float32)
        state = self._step(shares[types[-1:]], state, cell)  # the boundary opens every sentence
        state, cell = (array.repeat(len(steps[0]), axis=0) for array in (state, cell))
        for tokens in steps:
            out[tokens, 1] = state = state[: len(tokens)]
            out[tokens, 0] = state = self._step(shares[types[tokens]], state, cell[: len(tokens)])

    def _step(self, gates: np.ndarray, state: np.ndarray, cell: np.ndarray) -> np.ndarray:
        """Takes sentences × 4 size, and twice sentences × size. Changes `cell` in place."""
        gates += state @ self._from_state
        np.tanh(gates, out=gates)
        size = state.shape[1]
        opened = gates[:, : 3 * size] + 1  # twice the gates to enter, to forget and to leave
        cell *= opened[:, size : 2 * size]
        cell += opened[:, :size] * gates[:, 3 * size :]
        cell *= 0.5
        state = np.tanh(cell)
        state *= opened[:, 2 * size :]
        state *= 0.5
        return state


def read_both_ways(
    directions: list[Direction], shares: list[np.ndarray], types: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """Returns tokens × sides × (at the token, before it) × size. Sentences come longest first."""
    states = np.empty((lengths.sum(), 2, 2, directions[0].size), np.float32)
    ends = lengths.cumsum()
    firsts, lasts = ends - lengths, ends - 1
    # For each position, how many sentences are long enough to have it.
    going = list(enumerate(np.searchsorted(-lengths, -np.arange(lengths[0])).tolist()))
    orders = [firsts[:n] + t for t, n in going], [lasts[:n] - t for t, n in going]
    for side, direction in enumerate(directions):
        direction.read(shares[side], types, orders[side], states[:, side])
    return states
