"""How alike each word is to those around it. A repair mostly says the same again, or nearly."""

import numpy as np

from lexadapt.layers.disfluency import is_filled_pause
from lexadapt.neural.bilstm import repeats
from lexadapt.neural.encoders.base import Encoded
from lexadapt.taggers.base import Tokens
from lexadapt.text.words import is_cut_off, is_punctuation, normalise
from lexadapt.vectors.space import unit_rows

_REACH = 10  # words, to each side
_LONGEST_COMPARED = 20  # letters
_SCALE = 2  # so that these few inputs are learned as fast as the many states beside them
# For each distance: 3 measures towards each side. Then whether the word is cut off, and whether it
# starts one of the next two.
_OF_PAIRS = 6 * _REACH + 3
WIDTH = _OF_PAIRS + repeats.WIDTH


def likeness(tokens: Tokens, encoded: Encoded) -> np.ndarray:
    """Returns tokens × WIDTH."""
    # NumPy gives every string the room of the longest, so a very long word is cut.
    spellings = [normalise(form)[-_LONGEST_COMPARED:] for form in tokens.forms]
    words, of_form = np.unique(spellings, return_inverse=True)
    ids, turn = of_form[tokens.ids], tokens.sentence_of_token()
    result = np.zeros((len(ids), WIDTH), np.float32)
    vectors = unit_rows(encoded.table.astype(np.float32))[encoded.rows]
    _compare_pairs(words, ids, turn, vectors, result[:, :_OF_PAIRS])
    # A copy may have an `uh` or a comma in it.
    is_skipped = [bool(is_filled_pause(word)) or is_punctuation(word) for word in words.tolist()]
    kept = ~np.array(is_skipped, bool)[ids]
    result[kept, _OF_PAIRS:] = repeats.repeats(ids[kept], turn[kept])
    result *= _SCALE
    return result


def _compare_pairs(
    words: np.ndarray, ids: np.ndarray, turn: np.ndarray, vectors: np.ndarray, result: np.ndarray
) -> None:
    """Fills `result`, of tokens × _OF_PAIRS. Each token has a vector of length 1."""
    for distance in range(1, min(_REACH, len(ids) - 1) + 1):
        earlier, later = slice(None, -distance), slice(distance, None)
        is_in_turn = turn[earlier] == turn[later]
        is_same = is_in_turn & (ids[earlier] == ids[later])
        cosines = is_in_turn * np.einsum("tw,tw->t", vectors[earlier], vectors[later])
        has_same_neighbour = np.pad(is_same[1:], (0, 1)) | np.pad(is_same[:-1], (1, 0))
        measures = np.stack([is_same, cosines, is_same & has_same_neighbour], axis=1)
        column = 6 * (distance - 1)
        result[earlier, column : column + 3] = result[later, column + 3 : column + 6] = measures
        if distance <= 2:
            stems = np.strings.rstrip(words, "-~")[ids[earlier]]
            is_start = np.strings.startswith(words[ids[later]], stems)
            result[earlier, -distance] = is_in_turn & is_start & ~is_same
    result[:, -3] = np.array(list(map(is_cut_off, words.tolist())))[ids]
