"""The transcripts of one run: which files are read, and a count of what they held."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path

from lexadapt.core.progress import progress
from lexadapt.io.files import describe
from lexadapt.io.folders import counted, describe_skipped, from_each, list_files
from lexadapt.text.characters import one_line
from lexadapt.text.words import is_punctuation, straighten
from lexadapt.tokeniser.settings import Marks
from lexadapt.transcripts import copies
from lexadapt.transcripts.cutting import Cut, Cutter
from lexadapt.transcripts.reader import Options, Transcript, open_transcript
from lexadapt.transcripts.turn import RawTurn

logger = logging.getLogger(__name__)

_OUR_OUTPUT = "file(s) of our own output"
_MARKS_NAMED, _MARKS_COUNTED = 5, 10_000


class Inputs:
    """A file that is named itself is always read. One in a folder is, unless it adds nothing."""

    def __init__(
        self,
        paths: Iterable[Path],
        options: Options,
        marks: Marks,
        is_being_written: Callable[[Path, list[Path]], bool] = lambda file, inputs: False,
    ) -> None:
        self._options, self._events = options, tuple(marks.events)
        self.files, self._named, self._skipped = list_files(paths)
        self._left_out: dict[Path, set[str | None]] = {}  # recordings that other inputs hold
        self._turns = self._words = 0
        self._marks, self._in_doubt = Counter[str](), Counter[str]()
        self._skip([f for f in self.files if is_being_written(f, self.files)], _OUR_OUTPUT)
        # An empty one may be filled while we read, by a pipe from this very run.
        self._skip([f for f in self._found() if not f.stat().st_size], "empty file(s)")
        self._skip_outputs()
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

    def _skip_outputs(self) -> None:
        outputs = list(filter(copies.is_our_output, self._found()))
        sources = sorted(set(filter(Path.is_file, self.files)) - set(outputs))
        verdicts = copies.repeated_parts(outputs, sources, self.turns_of) if outputs else {}
        self._skip([file for file, parts in verdicts.items() if all(parts.values())], _OUR_OUTPUT)
        for file, parts in verdicts.items():
            self._left_out[file] = {part for part, is_repeated in parts.items() if is_repeated}

    def join_cues(self) -> None:
        """From now on, a cue that ends in mid-sentence goes on in the next."""
        self._options = self._options._replace(joins_cues=True)

    def check_all(self) -> None:
        """Reads the files once before the long work, to name all that cannot be read."""
        with _without_warnings(), progress("checking", "turns") as bar:
            for _ in from_each(filter(Path.is_file, self.files), self.turns_of):
                bar.update()

    @contextmanager
    def open(self, file: Path) -> Iterator[Transcript]:
        with open_transcript(file, self._options, self._events) as transcript:
            left_out = self._left_out.get(file, ())
            yield transcript._replace(
                turns=(t for t in transcript.turns if t.recording not in left_out)
            )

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
        turns_before, brackets = self._turns, transcript.brackets
        for turn in transcript.turns:
            cut = cutter.cut(turn, brackets)
            if cut.marks and len(self._marks) + len(self._in_doubt) < _MARKS_COUNTED:
                self._marks.update(mark[:30] for mark in cut.left_out())
                self._in_doubt.update(bracket[:30] for bracket in cut.kept_in_doubt())
            self._turns += 1 if cut.words else 0
            self._words += len(cut.words) - sum(
                map(is_punctuation, filterfalse(str.isalnum, cut.words))
            )
            if cut.words or turn.block:
                yield cut
        self._skipped += transcript.source.skipped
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
            if commonest := marks.most_common(_MARKS_NAMED):
                parts.append(f"{verb} " + ", ".join(f"{mark} ({n:,})" for mark, n in commonest))
        if self._skipped:
            parts.append(f"skipped {describe_skipped(self._skipped)}")
        logger.info("%s", one_line("; ".join(parts)))


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Hides the readers' warnings, which come again when the files are read in earnest."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
