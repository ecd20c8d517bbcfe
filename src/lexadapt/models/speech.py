"""Untagged speech, as the words of its turns."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexadapt.core.files import describe, expand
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
