"""The turns of a TextGrid or an ELAN file, from those of its tiers that hold speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.io.files import describe, read_whole
from lexadapt.transcripts.tiers import elan, textgrid
from lexadapt.transcripts.tiers.contents import are_parallel, holds_ids, kind_beside
from lexadapt.transcripts.tiers.tier import TAGS, Tier, word_tiers
from lexadapt.transcripts.turn import Part, RawTurn, Source

# Notes look just like speech. Such a name never drops a tier: it only makes us ask.
_MAY_BE_NOTES = re.compile(r"(?i)\b(comment\w*|notes|noises?|events?|bruits?|transl\w*|gloss\w*)\b")
# What a tier holds, as the end of its name says: `words`, `Ada - words`. `MOT` is a mother.
_KIND = re.compile(
    r"(?:^|[\W_]+)(?!MOT$)(?i:words?|mots?|tokens?(?:align)?|ORT-MAU|ortho|texte?|phrases?"
    r"|transcript(?:ion)?|utterances?|speech|default)$"
)


def read_textgrid(source: Source) -> Iterator[RawTurn]:
    content = read_whole(source.stream, source.path)
    source.document = textgrid.Document(content, source.path, source.encoding)
    yield from _turns(source, source.document.tiers)


def read_elan(source: Source) -> Iterator[RawTurn]:
    source.document = elan.Document(read_whole(source.stream, source.path), source.path)
    yield from _turns(source, source.document.tiers)


def _turns(source: Source, tiers: list[Tier]) -> list[RawTurn]:
    """Returns the turns of the tiers that the user named, or else of speech, in order of time."""
    for absent in sorted(set(source.tiers) - {tier.name for tier in tiers}):
        raise _ambiguous(source, f"there is no tier {shown(absent)}", tiers)
    named = [position for position, tier in enumerate(tiers) if tier.name in source.tiers]
    timed = []
    for position in named or _with_speech(source, tiers):
        tier, known = tiers[position], 0.0
        speaker = tier.participant or _KIND.sub("", tier.name) or None
        for number, (text, start, end, line, *_) in enumerate(tier.annotations):
            known = known if start is None else start  # with no time, it follows the last
            part = Part(0, start, end, (position, number))
            timed.append(
                (known, RawTurn(str(source.path), line, text, speaker, start, end, parts=(part,)))
            )
    return [turn for _, turn in sorted(timed, key=lambda pair: pair[0])]


def _with_speech(source: Source, tiers: list[Tier]) -> list[int]:
    """A tier below another is about that one, unless that is empty or only numbers the turns."""
    ours = {tier.name for x in word_tiers(tiers) for tier in (x.words, *x.layers.values())}
    ours |= {tier.name for tier in tiers if re.search(rf"-{TAGS}\d*$", tier.name)}
    theirs = {at: tier for at, tier in enumerate(tiers) if tier.name not in ours}
    parents = {tier.parent for tier in theirs.values()}
    frames = {
        t.name for t in theirs.values() if t.name in parents and not t.parent and holds_ids(t)
    }
    filled = {
        at: tier for at, tier in theirs.items() if tier.annotations and tier.name not in frames
    }
    likely = {at: tier for at, tier in filled.items() if not tier.parent or tier.parent in frames}
    chosen = []
    for at, tier in filled.items():
        others = (other for position, other in likely.items() if position != at)
        kinds = (kind_beside(tier, other) for other in others)
        if kind := next(filter(None, kinds), "") if at in likely else "notes or codes":
            source.skipped[f"tier(s) of {kind} ({tier.name})"] += 1
        else:
            chosen.append(at)
    has_notes = len(chosen) > 1 and any(_MAY_BE_NOTES.search(tiers[at].name) for at in chosen)
    if has_notes or any(are_parallel(tiers[a], tiers[b]) for a, b in combinations(chosen, 2)):
        raise _ambiguous(source, "its tiers do not all seem to be speakers", tiers)
    return chosen


def _ambiguous(source: Source, cause: str, tiers: Sequence[Tier]) -> LexadaptError:
    choices = ", ".join(shown(tier.name) for tier in tiers[:50])
    return LexadaptError(f"{describe(source.path)}: {cause}. Choose with --tier among {choices}")
