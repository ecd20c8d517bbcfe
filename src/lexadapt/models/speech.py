"""Untagged speech, as the words of its turns."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import describe, expand
from lexadapt.core.outputs import write_lines
from lexadapt.core.words import straighten
from lexadapt.corpus.transcripts.reader import Options, open_transcript, warn_of_twins
from lexadapt.models.cutting import Cut, Cutter

logger = logging.getLogger(__name__)


def cut_files(paths: Iterable[Path], options: Options, cutter: Cutter) -> Iterator[Cut]:
    warn_of_twins(files := expand(paths))
    for path in files:
        with open_transcript(path, options) as transcript:
            cuts = cutter.cut_all(transcript)
            if first := next(cuts, None):
                yield from chain([first], cuts)
            else:
                logger.warning("%s holds no word", describe(path))


def spoken_words(paths: Iterable[Path], options: Options, cutter: Cutter) -> Iterator[list[str]]:
    return (
        list(map(straighten, cut.words)) for cut in cut_files(paths, options, cutter) if cut.words
    )


def write_speech(turns: Iterable[Sequence[str]], path: Path) -> None:
    """As tokenised text, where spaces part words and so no word holds one."""
    write_lines(path, (" ".join(["".join(word.split()) for word in turn]) for turn in turns))
    if not path.stat().st_size:
        raise LexadaptError("the untagged transcripts hold no word")


def first_words(turns: Iterable[Sequence[str]], words: int) -> list[Sequence[str]]:
    """Of the distinct turns: `yeah` need not be tagged a thousand times."""
    taken: dict[Sequence[str], None] = {}
    for turn in map(tuple, turns):
        words -= len(turn) * (turn not in taken)
        taken[turn] = None
        if words <= 0:
            break
    return list(taken)
