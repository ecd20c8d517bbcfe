"""The transcripts of one run: which files are read, and a count of what they held."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import filterfalse, islice
from pathlib import Path

from lexadapt.core.progress import progress
from lexadapt.io.files import describe
from lexadapt.io.folders import counted, describe_skipped, from_each, list_files
from lexadapt.text.characters import one_line
from lexadapt.text.words import is_punctuation, straighten
from lexadapt.tokeniser.settings import Marks
from lexadapt.transcripts import copies
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.loops import LoopFinder
from lexadapt.transcripts.marks import Marker
from lexadapt.transcripts.reader import Options, Transcript, open_transcript
from lexadapt.transcripts.turn import RawTurn

logger = logging.getLogger(__name__)

_OUR_OUTPUT = "file(s) of our own output"
_NAMED, _MARKS_COUNTED = 5, 10_000


class Inputs:
    """A file that is named itself is always read. One in a folder is, unless it adds nothing."""

    def __init__(
        self,
        paths: Iterable[Path],
        options: Options,
        marks: Marks,
        being_written: Callable[[list[Path]], list[Path]] = lambda files: [],
    ) -> None:
        self._options, self._marker = options, Marker(marks)
        self.files, self._named, self._skipped = list_files(paths)
        self._turns = self._words = 0
        self._marks, self._in_doubt = Counter[str](), Counter[str]()
        self._notes: dict[str, None] = {}
        self._skip(being_written(self.files), _OUR_OUTPUT)
        # An empty one may be filled while we read, by a pipe from this very run.
        self._skip([f for f in self._found() if not f.stat().st_size], "empty file(s)")
        outputs = list(filter(copies.is_our_output, self._found()))
        if len(outputs) < len(self.files):  # a folder of nothing else was meant to be read
            self._skip(outputs, _OUR_OUTPUT)
        with _without_warnings():
            twins = copies.other_formats(filter(Path.is_file, self.files), self.turns_of)
        self._skip(list(twins - self._named), "file(s) in a second format")
        for file in sorted(twins & self._named)[:1]:
            logger.warning("%s repeats a file of its name, and is read too, as you named it", file)

    def _found(self) -> list[Path]:
        return [file for file in self.files if file not in self._named and file.is_file()]

    def _skip(self, files: list[Path], reason: str) -> None:
        if skipped := set(files):
            self._skipped[reason] += len(skipped)
            self.files = [file for file in self.files if file not in skipped]

    def read_for(self, language: str | None, joins_cues: bool) -> None:
        """From now on, a file of another language is refused, and cues may be joined."""
        self._options = self._options._replace(language=language, joins_cues=joins_cues)

    def check_all(self) -> None:
        """Reads the files once before the long work, to name all that cannot be read."""
        with _without_warnings(), progress("checking", "turns") as bar:
            for _ in from_each(filter(Path.is_file, self.files), self.turns_of):
                bar.update()

    def open(self, file: Path) -> AbstractContextManager[Transcript]:
        return open_transcript(file, self._options, self._marker)

    def turns_of(self, file: Path) -> Iterator[RawTurn]:
        with self.open(file) as transcript:
            yield from transcript.turns

    def cuts(self, cutter: Cutter, files: Iterable[Path] | None = None) -> Iterator[Cut]:
        """Yields the turns of every file, or of these, cut into words."""

        def cuts_of(file: Path) -> Iterator[Cut]:
            with self.open(file) as transcript:
                yield from self.cut(transcript, cutter)

        return from_each(self.files if files is None else files, cuts_of)

    def cut(self, transcript: Transcript, cutter: Cutter) -> Iterator[Cut]:
        """A turn with no word is left out, unless it is lines of CoNLL-U to give back."""
        return (cut for cut in self.cut_all(transcript, cutter) if cut.words or cut.turn.block)

    def cut_all(self, transcript: Transcript, cutter: Cutter) -> Iterator[Cut]:
        turns_before, loops = self._turns, LoopFinder(transcript.source)
        for turn in transcript.turns:
            cut = cutter.cut(turn, transcript.brackets)
            if cut.marks or turn.left_out:
                _count(self._marks, cut.left_out())
                _count(self._in_doubt, cut.kept_in_doubt())
            self._turns += 1 if cut.words else 0
            self._words += len(cut.words) - sum(
                map(is_punctuation, filterfalse(str.isalnum, cut.words))
            )
            loops.add(cut)
            yield cut
        self._skipped.update(+transcript.source.skipped)
        self._notes |= transcript.source.notes
        if self._turns == turns_before:
            logger.warning("%s holds no word", describe(transcript.source.path))

    def spoken_words(self, cutter: Cutter) -> Iterator[list[str]]:
        """Yields each turn's words, as they are learned from; and then reports."""
        yield from (list(map(straighten, cut.words)) for cut in self.cuts(cutter) if cut.words)
        self.report()

    def report(self) -> None:
        """Logs one line, by which a user can see that nothing went missing."""
        counts = (len(self.files), "file(s)"), (self._turns, "turn(s)"), (self._words, "word(s)")
        parts = ["read " + ", ".join(counted(*count) for count in counts)]
        for verb, marks in (("left out", self._marks), ("kept as speech", self._in_doubt)):
            commonest = [pair for pair in marks.most_common(_NAMED + 1) if pair[0]][:_NAMED]
            named = [f"{mark} ({count:,})" for mark, count in commonest]
            if named:
                rest = marks.total() - sum(count for _, count in commonest)
                parts.append(f"{verb} {', '.join(named)}{_more(rest)}")
        if self._skipped:
            named_kinds = Counter(dict(islice(self._skipped.items(), 2 * _NAMED)))
            rest = self._skipped.total() - named_kinds.total()
            parts.append(f"skipped {describe_skipped(named_kinds)}{_more(rest)}")
        if self._notes:
            parts.append("; ".join(islice(self._notes, _NAMED)) + _more(len(self._notes) - _NAMED))
        logger.info("%s", one_line("; ".join(parts)))


def _count(counts: Counter[str], marks: list[str]) -> None:
    """So that memory stays flat, late and rare ones are counted together, under no name."""
    for mark in (mark[:30] for mark in marks):
        counts[mark if mark in counts or len(counts) < _MARKS_COUNTED else ""] += 1


def _more(count: int) -> str:
    return f" and {count:,} more" if count > 0 else ""


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Hides the readers' warnings, which come again when the files are read in earnest."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
