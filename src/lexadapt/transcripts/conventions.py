"""Which conventions of `conventions.yaml` a file follows, by their signs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import regex

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.settings import Settings
from lexadapt.io.yaml_files import read_yaml
from lexadapt.transcripts.chat.codes import decoded
from lexadapt.transcripts.turn import RawTurn, Source

CHAT = "CHAT"
_TURNS_PER_BLOCK = 2000
_MANY, _LEAST_SHARE = 4, 0.02


class Convention(Settings):
    shown_by: str
    drop: list[str] = []
    signs: list[str] = []
    notices: str | None = None
    enough: int | None = None

    def is_shown_in(self, texts: Sequence[str]) -> bool:
        """A stray sign is no evidence: it takes two kinds or many of one, in several turns."""
        pattern = regex.compile(self.shown_by)
        by_turn = [found for text in texts if (found := pattern.findall(text))]
        signs = [sign for found in by_turn for sign in found]
        if self.enough:
            return len(signs) >= self.enough
        kinds = {regex.sub(r"[\w\s]+", "w", sign) for sign in signs}
        is_spread = len(by_turn) >= max(min(2, len(texts)), _LEAST_SHARE * len(texts))
        return is_spread and (len(kinds) > 1 or len(signs) >= _MANY)


@cache
def conventions() -> dict[str, Convention]:
    entries = read_yaml(Path(__file__).with_suffix(".yaml"))
    return {name: Convention(**entry) for name, entry in entries.items()}


def shown_in(texts: Sequence[str]) -> tuple[str, ...]:
    """Takes turns, and returns the names of the conventions that they show."""
    return tuple(name for name, entry in conventions().items() if entry.is_shown_in(texts))


def named(choice: str) -> tuple[str, ...] | None:
    """Returns the conventions that a user chose, or None if the file is to show them."""
    choices = {"auto": None, "none": (), **{name.lower(): (name,) for name in conventions()}}
    if choice.lower() not in choices:
        known = ", ".join(["auto", "none", *conventions()])
        raise LexadaptError(f"unknown convention {shown(choice)}: choose from {known}")
    return choices[choice.lower()]


def by_convention(
    turns: Iterable[RawTurn], source: Source, chosen: tuple[str, ...] | None
) -> Iterator[RawTurn]:
    """Yields the turns that somebody said, each with the conventions of its file."""
    names = chosen or ()
    for block in source.blocks(turns, _TURNS_PER_BLOCK):
        if chosen is None:
            names = tuple(dict.fromkeys([*names, *shown_in([turn.text for turn in block])]))
        for name in names:
            source.notes[f"the --convention is {name}"] = None
            if notices := conventions()[name].notices:
                said = [turn for turn in block if not regex.search(notices, turn.text)]
                source.skipped[f"notice(s) of {name}"] += len(block) - len(said)
                block = said
        for turn in map(decoded, block) if CHAT in names else block:
            yield turn._replace(conventions=names) if names else turn
