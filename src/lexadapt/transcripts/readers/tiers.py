"""The turns of a TextGrid or an ELAN file, from those of its tiers that hold speech."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import describe, read_whole
from lexadapt.tiers import elan, textgrid
from lexadapt.tiers.tier import TAGS, Tier, word_tiers
from lexadapt.transcripts.turn import Source, Turn

_IDENTIFIER = re.compile(r"\S*\d\S*")
_NO_SPEECH = re.compile(
    r"(?<![a-z])(phone(me)?s?|syll(able)?s?|comment\w*|notes?|noises?|events?|transl\w*|trad\w*|gloss\w*"
    r"|gestures?|pos|tags?|lemmas?|tones?|bruits?|ft)(?![a-z])",
    re.IGNORECASE,
)

# What a tier holds, as the end of its name says: `words`, `Ada - words`, `KAN-MAU`.
_KIND = r"(?i)(?P<speaker>.*?)(?:^|[\W_]+)(?:{})"
_OF_SOUNDS = re.compile(
    _KIND.format(r"phon(?:e|eme|ème)?s?|phonalign|syll(?:able|abe)?s?|(?<!ORT-)MAU")
)
_OF_WORDS = re.compile(_KIND.format(r"words?|mots?|tokens?(?:align)?|ORT-MAU"))
_OF_TURNS = re.compile(_KIND.format(r"ortho|texte?|transcript(?:ion)?|utterances?|speech|default"))


def speaker_of(tier: str) -> str | None:
    """Returns the tier's name, less the part that says what it holds."""
    found = _OF_WORDS.fullmatch(tier) or _OF_TURNS.fullmatch(tier)
    return (found["speaker"] if found else tier) or None


def read_textgrid(source: Source) -> Iterator[Turn]:
    content = read_whole(source.stream, source.path)
    source.document = textgrid.Document(content, source.path, source.encoding)
    tiers = source.document.tiers
    yield from _chosen_turns(source, tiers, range(len(tiers)))


def read_elan(source: Source) -> Iterator[Turn]:
    source.document = elan.Document(read_whole(source.stream, source.path), source.path)
    tiers = source.document.tiers
    yield from _chosen_turns(source, tiers, _top_tiers(tiers))


def _top_tiers(tiers: list[Tier]) -> list[int]:
    """For one that is empty or holds identifiers, its children take its place."""
    ours, likely = _added_by_us(tiers), []
    for position, tier in enumerate(tiers):
        if not tier.parent:
            children = [
                i for i, t in enumerate(tiers) if t.parent == tier.name and t.name not in ours
            ]
            has_ids = all(_IDENTIFIER.fullmatch(own.text[:99]) for own in tier.annotations)
            likely += children if children and has_ids else [position]
    return likely


def _added_by_us(tiers: list[Tier]) -> set[str]:
    sets = word_tiers(tiers)
    added = {tier.name for own in sets for tier in (own.words, *own.layers.values())}
    return added | {tier.name for tier in tiers if re.search(rf"-{TAGS}\d*$", tier.name)}


def _turns(source: Source, tier: Tier, position: int) -> list[Turn]:
    file, speaker = str(source.path), tier.participant or speaker_of(tier.name)
    return [
        Turn(file, own.line, own.text, speaker, own.start, own.end, origin=(position, number))
        for number, own in enumerate(tier.annotations)
    ]


def _chosen_turns(source: Source, document: list[Tier], likely: Sequence[int]) -> list[Turn]:
    """The turns of the tiers that the user named, or else the `likely` ones, in order of time."""
    tiers = [(tier.name, _turns(source, tier, position)) for position, tier in enumerate(document)]
    names, ours = [name for name, _ in tiers], _added_by_us(document)
    if source.tiers:
        chosen = [i for i, name in enumerate(names) if name in source.tiers]
        for absent in sorted(set(source.tiers) - set(names)):
            raise _ambiguous(source, f"there is no tier {shown(absent)}", names)
    else:
        chosen = [i for i in likely if tiers[i][1] and names[i] not in ours]
        chosen = _without_finer_tiers(chosen, names)
        if len(chosen) > 1 and not _are_speakers({i: tiers[i] for i in chosen}):
            raise _ambiguous(source, "its tiers do not all seem to be speakers", names)
    return [
        turn
        for _, turn in sorted(
            (pair for i in chosen for pair in _timed(tiers[i][1])), key=lambda pair: pair[0]
        )
    ]


def _without_finer_tiers(chosen: list[int], names: list[str]) -> list[int]:
    """An aligner's phones repeat its words, and those repeat a tier of the speaker's turns."""
    spoken = [i for i in chosen if not _OF_SOUNDS.fullmatch(names[i])] or chosen
    with_turns = {speaker_of(names[i]) for i in spoken if not _OF_WORDS.fullmatch(names[i])}
    return [
        i
        for i in spoken
        if not _OF_WORDS.fullmatch(names[i]) or speaker_of(names[i]) not in with_turns
    ]


def _timed(turns: list[Turn]) -> Iterator[tuple[float, Turn]]:
    """A turn with no time of its own follows the one before it."""
    known = 0.0
    for turn in turns:
        known = known if turn.start is None else turn.start
        yield known, turn


def _are_speakers(tiers: Mapping[int, tuple[str, list[Turn]]]) -> bool:
    """Two people seldom start to speak at the very same time; words and their phones always do."""
    names = [name for name, _ in tiers.values()]
    if any(map(_NO_SPEECH.search, names)) or len({bool(_OF_WORDS.fullmatch(n)) for n in names}) > 1:
        return False
    starts = [{turn.start for turn in turns} for _, turns in tiers.values()]
    return not any(2 * len(a & b) > min(len(a), len(b)) for a, b in combinations(starts, 2))


def _ambiguous(source: Source, cause: str, names: list[str]) -> LexadaptError:
    choices = ", ".join(map(shown, names[:50]))
    return LexadaptError(f"{describe(source.path)}: {cause}. Choose with --tier among {choices}")
