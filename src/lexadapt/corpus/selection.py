"""Choosing the sentences most worth tagging, from their words alone."""

import heapq
import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

from lexadapt.corpus.sentence import Sentence, by_dialog, head
from lexadapt.corpus.settings import Draw
from lexadapt.text.words import normalise

# What a word is still worth after each chosen sentence that holds it.
_WORTH_AGAIN = 0.1
# Choosing by value per word would favour one-word turns, which show no syntax.
_COST_OF_A_SENTENCE = 2


def choose(
    sentences: Sequence[Sequence[str]], budget: int, tagged: Sequence[Sequence[str]] = ()
) -> list[int]:
    """Greedily, the sentences richest for their length in frequent words not yet covered.

    Returns their positions, best first. Together they hold at most `budget` words. The choice
    goes on from the sentences already `tagged`.
    """
    key = cache(normalise)  # which also shares the strings
    words = [tuple(map(key, sentence)) for sentence in sentences]
    worth = {word: float(count) for word, count in Counter(chain(*words)).items()}

    def value(position: int) -> float:
        gain = sum(worth[word] for word in dict.fromkeys(words[position]))
        return gain / (len(words[position]) + _COST_OF_A_SENTENCE)

    def cover(sentence: tuple[str, ...]) -> None:
        for word in worth.keys() & sentence:
            worth[word] *= _WORTH_AGAIN

    distinct = {words[i]: i for i in reversed(range(len(words))) if words[i]}
    for sentence in tagged:
        cover(done := tuple(map(key, sentence)))
        distinct.pop(done, None)
    queue = sorted((-value(position), position) for position in distinct.values())
    chosen = []
    while queue and budget:
        _, position = heapq.heappop(queue)
        if len(words[position]) > budget:
            continue
        # Values only fall, so a sentence that still leads once recomputed is the best.
        if queue and (entry := (-value(position), position)) > queue[0]:
            heapq.heappush(queue, entry)
            continue
        chosen.append(position)
        budget -= len(words[position])
        cover(words[position])
    return chosen


def draw_sentences(pool: list[Sentence], words: int, draw: Draw) -> list[Sentence]:
    generator = random.Random(draw.seed)
    match draw.method:
        case "shuffled-dialogs":
            dialogs = by_dialog(pool)
            return head(chain(*generator.sample(dialogs, len(dialogs))), words)
        case "random-sentences":
            return head(generator.sample(pool, len(pool)), words)
        case "chosen":
            return [pool[i] for i in sorted(choose([sentence.forms for sentence in pool], words))]
    return head(pool, words)
