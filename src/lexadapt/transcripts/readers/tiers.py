"""Which tiers of a TextGrid or an ELAN file hold the speech."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import describe
from lexadapt.transcripts.turn import Source, Turn

TAG_TIER = "-pos"  # ends the name of a tier that we add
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


def chosen_turns(
    source: Source, tiers: Sequence[tuple[str, list[Turn]]], likely: Sequence[int]
) -> list[Turn]:
    """The turns of the tiers that the user named, or else the `likely` ones, in order of time."""
    names = [name for name, _ in tiers]
    if source.tiers:
        chosen = [i for i, name in enumerate(names) if name in source.tiers]
        for absent in sorted(set(source.tiers) - set(names)):
            raise _ambiguous(source, f"there is no tier {shown(absent)}", names)
    else:
        chosen = [i for i in likely if tiers[i][1] and not re.search(rf"{TAG_TIER}\d*$", names[i])]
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


def new_name(tier: str, taken: set[str]) -> str:
    candidates = (
        f"{tier}{TAG_TIER}{number if number > 1 else ''}" for number in range(1, len(taken) + 2)
    )
    taken.add(name := next(name for name in candidates if name not in taken))
    return name
