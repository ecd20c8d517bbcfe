"""What a tier holds, judged by its annotations. When in doubt, it is speech."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from statistics import mean

from lexadapt.transcripts.tiers.tier import Annotation, Tier

_NEARLY_ALL = 0.9
SILENCE = re.compile(r"sil|sp|spn|[_#+]|<p:>")  # what aligners write between words
_LONGEST_SOUND_S = 0.35  # on average; a syllable is shorter


def holds_ids(tier: Tier) -> bool:
    """Tells whether a tier is empty, or only numbers the turns, as `ref.001` does."""
    texts = [annotation.text for annotation in tier.annotations]
    are_ids = all(re.fullmatch(r"\S*[1-9]\S*", text[:99]) for text in texts)
    return are_ids and len(set(texts)) == len(texts)


def are_parallel(first: Tier, second: Tier) -> bool:
    """Two speakers may often overlap, but only a translation or a gloss has all the same times."""
    ours, theirs = _spans(first), _spans(second)
    return len(ours & theirs) >= _NEARLY_ALL * len(ours | theirs)


def kind_beside(tier: Tier, other: Tier) -> str | None:
    """Returns `words`, `sounds` or `codes` if the tier only says more about the other."""
    said = [annotation for annotation in tier.annotations if not SILENCE.fullmatch(annotation.text)]
    hosts = hosts_of(said, other)
    if not said or len(hosts) - hosts.count(None) < _NEARLY_ALL * len(said):
        return None
    texts, other_texts = ([a.text for a in x] for x in (said, other.annotations))
    if are_parallel(tier, other) or _spans(tier) <= _spans(other):
        if _are_codes(texts) and not _are_codes(other_texts):
            return "codes"
        is_spelt_out = _are_spaced_sounds(texts) and not _are_spaced_sounds(other_texts)
        return "sounds" if is_spelt_out and are_parallel(tier, other) else None
    is_finer = len(said) > len(set(hosts)) and mean(len(text.split()) for text in texts) < 1.2
    spelt = [
        host and _letters(a.text) in _letters(host.text)
        for a, host in zip(said, hosts, strict=True)
    ]
    letters, other_letters = (len(_letters("".join(x))) for x in (texts, other_texts))
    if is_finer and spelt.count(True) >= 0.8 * len(said) and 2 * letters > other_letters:
        return "words" if mean(map(len, texts)) > 2 else "sounds"
    time, other_time = (
        sum((a.end or 0) - (a.start or 0) for a in x) for x in (said, {*filter(None, hosts)})
    )
    is_brief = time < _LONGEST_SOUND_S * len(said) or mean(map(len, texts)) <= 2.5
    return "sounds" if is_finer and is_brief and time > 0.6 * other_time else None


def _spans(tier: Tier) -> set[tuple[float | None, float | None]]:
    return {(a.start, a.end) for a in tier.annotations if not SILENCE.fullmatch(a.text)}


def hosts_of(annotations: Sequence[Annotation], tier: Tier) -> list[Annotation | None]:
    """Returns for each annotation the tier's that it lies in, if any."""
    ordered = sorted(tier.annotations, key=lambda host: host.start or 0)
    starts, hosts = [host.start or 0 for host in ordered], list[Annotation | None]()
    for annotation in annotations:
        middle = ((annotation.start or 0) + (annotation.end or 0)) / 2
        after = bisect_right(starts, middle)
        hosts.append(
            ordered[after - 1] if after and middle <= (ordered[after - 1].end or 0) else None
        )
    return hosts


def _are_codes(texts: list[str]) -> bool:
    """Codes are letters, or a few values in capitals or digits that repeat."""
    are_marks = all(re.fullmatch(r"[^\sa-zà-ÿ]{1,8}", text) and text.isascii() for text in texts)
    return are_marks and (1 < len(set(texts)) <= len(texts) / 2 or max(map(len, texts)) == 1)


def _are_spaced_sounds(texts: list[str]) -> bool:
    """Tells whether the texts are sounds with spaces between them, such as `h @ l @U`."""
    items = [item for text in texts for item in text.split()]
    return mean(map(len, items)) < 1.6 and "".join(items).isascii()


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
