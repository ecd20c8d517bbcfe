"""A time for every turn and word, as tiers need one. Those that the input gives are kept."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from lexadapt.text.words import is_punctuation
from lexadapt.transcripts.cutting import Cut

Span = tuple[float, float]

_SHORTEST = 0.001  # ELAN counts milliseconds
_SECONDS_PER_WORD = 0.3


def turn_spans(cuts: Sequence[Cut]) -> list[Span]:
    """A turn with no start follows the one before. One with no end lasts until the next."""
    spans: list[Span] = []
    for cut, following in pairwise([*cuts, None]):
        assert cut
        timed = list(filter(None, cut.times()))
        start, end = cut.turn.start, cut.turn.end
        start = (spans[-1][1] if spans else 0) if start is None else start
        if end is None:
            later = following.turn.start if following else None
            end = later if later and later > start else start + _SECONDS_PER_WORD * len(cut.words)
        start = round(max(0, min([start, *(span[0] for span in timed)])), 3)
        end = max([end, start + _SHORTEST * len(cut.words), *(span[1] for span in timed)])
        spans.append((start, round(end, 3)))
    return spans


def spans_within_cues(cut: Cut, whole: Span) -> list[Span]:
    """Returns a time for each word of a turn. A word with no given time stays within its cue."""
    spans: list[Span] = []
    known = cut.times()
    for (start, end), group in groupby(cut.cue_times()):
        words = slice(len(spans), len(spans) + len(list(group)))
        is_whole = start is None or end is None or words == slice(0, len(known))
        spans += word_spans(
            cut.words[words], known[words], whole if is_whole else (start or 0, end or 0)
        )
    return _kept_apart(spans, whole)


def word_spans(words: Sequence[str], known: Sequence[Span | None], whole: Span) -> list[Span]:
    """Words with no given time share the time between their neighbours', by their length."""
    groups = [(span, len(list(same))) for span, same in groupby(known)]
    spans: list[Span] = []
    for (span, size), (following, _) in pairwise([*groups, (None, 0)]):
        before = spans[-1][1] if spans else whole[0]
        after = following[0] if following else whole[1]
        spans += _shared(
            words[len(spans) : len(spans) + size], span or (before, max(before, after))
        )
    return _kept_apart(spans, whole)


def _shared(words: Sequence[str], span: Span) -> list[Span]:
    weights = [0 if is_punctuation(word) else len(word) for word in words]
    shares = [share / (sum(weights) or 1) for share in accumulate(weights[:-1])]
    inner = [round(span[0] + share * (span[1] - span[0]), 3) for share in shares]
    return list(pairwise([span[0], *inner, span[1]]))


def _kept_apart(spans: list[Span], whole: Span) -> list[Span]:
    """Returns the spans in order within `whole`, none of them empty."""
    least = min(_SHORTEST, (whole[1] - whole[0]) / len(spans))
    forward, edge = [], whole[0]
    for start, end in spans:
        start = max(start, edge)
        forward.append((start, edge := max(end, round(start + least, 9))))
    backward, edge = [], whole[1]
    for start, end in reversed(forward):
        end = min(end, edge)
        backward.append((edge := max(whole[0], min(start, round(end - least, 9))), end))
    return backward[::-1]
