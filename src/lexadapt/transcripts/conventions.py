"""Which conventions of `conventions.yaml` a file follows, by their signs."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import regex

from lexadapt.core.settings import Settings
from lexadapt.io.yaml_files import read_yaml
from lexadapt.transcripts.chat_codes import decoded
from lexadapt.transcripts.turn import RawTurn, Source

CHAT = "CHAT"
_TURNS_PER_BLOCK = 2000


class Convention(Settings):
    shown_by: str
    drop: list[str] = []
    signs: list[str] = []
    notices: str | None = None
    preamble: bool = False


@cache
def conventions() -> dict[str, Convention]:
    entries = read_yaml(Path(__file__).with_suffix(".yaml"))
    return {name: Convention(**entry) for name, entry in entries.items()}


def shown_in(text: str) -> tuple[str, ...]:
    """Takes turns, one a line, and returns the names of the conventions that they show."""
    entries = conventions().items()
    return tuple(name for name, entry in entries if regex.search(entry.shown_by, text, regex.M))


def by_convention(turns: Iterable[RawTurn], source: Source) -> Iterator[RawTurn]:
    """Yields the turns that somebody said, each with the conventions that the file has shown."""
    names: tuple[str, ...] = ()
    for number, block in enumerate(source.blocks(turns, _TURNS_PER_BLOCK)):
        names = tuple(dict.fromkeys([*names, *shown_in("\n".join(turn.text for turn in block))]))
        for name in names:
            said = _without_notices(block, conventions()[name], is_first=number == 0)
            source.skipped[f"notice(s) of {name}"] += len(block) - len(said)
            block = said
        if CHAT in names:
            yield from (turn for turn in map(decoded, block) if turn.text)
        else:
            yield from (turn._replace(conventions=names) for turn in block) if names else block


def _without_notices(turns: list[RawTurn], convention: Convention, is_first: bool) -> list[RawTurn]:
    if convention.preamble and is_first:
        labelled = (at for at, turn in enumerate(turns) if turn.speaker or turn.start is not None)
        turns = turns[next(labelled, 0) :]
    notices = convention.notices
    return [turn for turn in turns if not (notices and regex.search(notices, turn.text))]
