"""The network's input, apart from the vectors: windows, flags and character pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexadapt.taggers.base import Tokens
from lexadapt.text.words import normalise, shape_flags


def character_pairs(word: str) -> Counter[str]:
    """Every ordered pair, adjacent or not: "boat" has bo, ba, bt, oa, ot and at."""
    pairs: Counter[str] = Counter()
    before: Counter[str] = Counter()
    for second in word:
        pairs.update({first + second: count for first, count in before.items()})
        before[second] += 1
    return pairs


def common_pairs(word_counts: Mapping[str, int], coverage: float) -> list[str]:
    """The fewest pairs that make up `coverage` of all occurrences of pairs."""
    counts: Counter[str] = Counter()
    for word, uses in word_counts.items():
        counts.update({pair: uses * count for pair, count in character_pairs(word).items()})
    pairs, missing = [], coverage * counts.total()
    for pair in sorted(counts, key=lambda pair: (-counts[pair], pair)):
        if missing <= 0:
            break
        pairs.append(pair)
        missing -= counts[pair]
    return pairs


def morphology(forms: Sequence[str], pairs: Sequence[str]) -> np.ndarray:
    """Returns forms × features: three flags, then whether the form holds each pair of letters."""
    letters = sorted(set("".join(pairs)))
    words = list(map(normalise, forms))
    # A word holds `ab` when its first a comes before its last b.
    first = np.array([list(map(word.find, letters)) for word in words], np.int32)
    last = np.array([list(map(word.rfind, letters)) for word in words], np.int32)
    a = first[:, [letters.index(pair[0]) for pair in pairs]]
    b = last[:, [letters.index(pair[1]) for pair in pairs]]
    return np.hstack([list(map(shape_flags, forms)), (a >= 0) & (a < b)], dtype=np.float32)


def windows(tokens: Tokens, width: int) -> np.ndarray:
    """Returns tokens × width form numbers. `len(tokens.forms)` stands beyond a sentence's ends."""
    reach = width // 2
    starts = np.arange(len(tokens.ids)) + reach * tokens.sentence_of_token()
    padded = np.full(starts[-1] + width, len(tokens.forms))
    padded[starts + reach] = tokens.ids
    return np.lib.stride_tricks.sliding_window_view(padded, width)[starts]
