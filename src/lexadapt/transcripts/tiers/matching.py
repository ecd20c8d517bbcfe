"""Which label belongs to which word, in tiers that people have edited.

In a TextGrid nothing but time ties a label to its word, and each tier can be changed alone.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.transcripts.tiers.tier import Annotation, Tier

Matches = list[Annotation | None]  # one for each word
Refusal = Callable[[Annotation, str], LexadaptError]

_MOSTLY = 0.75  # of a label's time: so much of it lies within its word


def _span(annotation: Annotation) -> tuple[float, float]:
    return round(annotation.start or 0, 8), round(annotation.end or 0, 8)


def match_tags(words: Sequence[Annotation], tier: Tier, refuse: Refusal) -> Matches:
    """Every word has a tag. Those with equal times belong together, and those between, in order."""
    tags = sorted(tier.annotations, key=_span)
    by_span = {_span(tag): at for at, tag in enumerate(tags)}
    anchors = [(at, by_span[_span(w)]) for at, w in enumerate(words) if _span(w) in by_span]
    matches: Matches = []
    for (word, tag), (next_word, next_tag) in pairwise(
        [(-1, -1), *anchors, (len(words), len(tags))]
    ):
        between, labels = words[word + 1 : next_word], tags[tag + 1 : next_tag]
        if len(between) == len(labels):
            matches += labels
        elif not labels:
            matches += [None] * len(between)
        elif between:  # with no word, they are those of deleted words
            raise refuse(
                between[0],
                f"here {len(between)} word(s) stand above {len(labels)} label(s) of the tier "
                f"{shown(tier.name)}. Split, merge or delete a word on all of its tiers",
            )
        matches += tags[next_tag : next_tag + 1]
    return matches


def match_layer(
    words: Sequence[Annotation], tags: Matches, tag_tier: Tier, tier: Tier, refuse: Refusal
) -> tuple[Matches, list[Annotation]]:
    """Returns each word's label, and those of deleted words. A word may have none.

    A label goes with the tag or the word that has its very times, or else the word that it lies in.
    """
    by_span = {_span(word): at for at, word in enumerate(words)}
    by_span |= {_span(tag): at for at, tag in enumerate(tags) if tag}
    deleted = set(map(_span, tag_tier.annotations)) - by_span.keys()
    matches: Matches = [None] * len(words)
    orphans, ends = [], [_span(word)[1] for word in words]
    for label in tier.annotations:
        start, end = _span(label)
        overlaps = {
            at: min(end, ends[at]) - max(start, _span(words[at])[0])
            for at in range(bisect_left(ends, start), min(bisect_left(ends, end) + 1, len(words)))
        }
        at = by_span.get((start, end), max(overlaps, key=overlaps.__getitem__, default=None))
        is_exact = (start, end) in by_span
        if at is None or (start, end) in deleted or (not is_exact and overlaps[at] <= 0):
            orphans.append(label)
            continue
        in_others = sum(time for other, time in overlaps.items() if other != at and time > 0)
        if matches[at] or (not is_exact and in_others > (1 - _MOSTLY) * (end - start)):
            raise refuse(
                words[at],
                f"it is not clear which word has the label {shown(label.text)} of the tier "
                f"{shown(tier.name)}. Give each word one interval there, with the word's times",
            )
        matches[at] = label
    return matches, orphans
