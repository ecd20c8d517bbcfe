"""The heads on a tier, once people have deleted or merged words, or moved a sentence's start."""

from collections.abc import Sequence
from itertools import pairwise

from lexadapt.core.errors import shown
from lexadapt.corpus.heads import find_cycle
from lexadapt.transcripts.tiers.matching import Refusal
from lexadapt.transcripts.tiers.tier import Annotation


def heads_by_position(
    words: Sequence[Annotation],
    heads: list[str],
    numbers: list[str] | None,
    starts: list[int],
    refuse: Refusal,
) -> list[str]:
    """Returns each head as its word's position in the sentence, or empty if it lies in another.

    A head names a word by its number on the tier `id`. A file without that tier counts its words.
    """
    sentences = [range(first, end) for first, end in pairwise([*starts, len(words)])]
    is_counted = numbers is None
    numbers = numbers or [str(at - sentence[0] + 1) for sentence in sentences for at in sentence]
    places, result = _places(numbers), []
    for sentence in sentences:
        found: list[int | None] = []
        for at in sentence:
            if heads[at] in ("", "_", "0"):
                is_root = heads[at] == "0" and (is_counted or 0 not in found)
                found.append(0 if is_root else None)
            elif (head := places[at].get(heads[at])) is None:
                cause = f"its head {shown(heads[at])} names no word. Correct it, or leave it empty"
                raise refuse(words[at], cause)
            else:
                found.append(head - sentence[0] + 1 if head in sentence else None)
        if cycle := find_cycle([0, *(head or 0 for head in found)]):
            raise refuse(
                words[sentence[cycle[0] - 1]], "the heads lead back to this word. Correct them"
            )
        if is_counted and None not in found and found.count(0) != 1:
            raise refuse(words[sentence[0]], "this sentence needs just one word with the head 0")
        result += ["" if head is None else str(head) for head in found]
    return result


def _places(numbers: list[str]) -> list[dict[str, int]]:
    """Returns for each word where the numbers of its run stand. A run ends where they fall."""
    places: list[dict[str, int]] = []
    run: dict[str, int] = {}
    last = 0
    for at, number in enumerate(numbers):
        if number.isdecimal():
            if int(number) <= last:
                run = {}
            run[number], last = at, int(number)
        places.append(run)
    return places
