"""Where each word stands towards a run of words that is said twice.

    i want to | go uh | i want to | stay
    first copy  between  second copy

These inputs are the same however far apart the copies are, so a few repairs teach them.
"""

import numpy as np

_REACH = 13  # words, from the start of one copy to that of the other
_ROLES = 4  # in the first copy, between the two, in the second, and at its start
_LENGTHS = 3  # of a copy: one word, two, or more
# For each number of words between the copies, its class.
_GAP_CLASSES = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6])
_SHAPE = (_ROLES, _LENGTHS, _GAP_CLASSES.max() + 1)
WIDTH = int(np.prod(_SHAPE))


def repeats(words: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """Takes the number of each token's word and of its turn. Returns tokens × WIDTH flags."""
    flags = np.zeros((len(words), *_SHAPE), bool)
    for distance in range(1, min(_REACH, len(words) - 1) + 1):
        earlier, later = slice(None, -distance), slice(distance, None)
        comes_again = (words[earlier] == words[later]) & (turns[earlier] == turns[later])
        # Each run of such words is a first copy. A run starts and ends where the value changes.
        edges = np.flatnonzero(np.diff(comes_again, prepend=False, append=False))
        firsts, ends = edges[::2], edges[1::2]
        seconds = firsts + distance
        length_classes = np.minimum(ends - firsts, _LENGTHS) - 1
        gap_classes = _GAP_CLASSES[np.maximum(seconds - ends, 0)]
        spans = (firsts, ends), (ends, seconds), (seconds, ends + distance), (seconds, seconds + 1)
        for role, (starts, stops) in enumerate(spans):
            tokens, runs = _spread(starts, stops)
            flags[tokens, role, length_classes[runs], gap_classes[runs]] = True
    return flags.reshape(len(words), WIDTH)


def _spread(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns every position within these spans, and the number of each one's span."""
    sizes = np.maximum(stops - starts, 0)
    spans = np.repeat(np.arange(len(sizes)), sizes)
    return starts[spans] + np.arange(len(spans)) - (sizes.cumsum() - sizes)[spans], spans
