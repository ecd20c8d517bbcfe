"""The time and the peak memory of `lexadapt tag` for each output, and for awkward inputs.

Each input is tagged at its usual size, and at ten times that. The model is a toy with every layer,
so that what is measured is the reading and the writing.
"""

import measure  # isort: skip

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from streaming import USAGE

from lexadapt.core.project import PROJECT
from lexadapt.transcripts.destination import SUFFIXES

MODEL = PROJECT / "tests/fixtures/format5/starter.model"
SENTENCE = 'The dogs kicked the "cat", uh, called {} zebras.'  # ten words, with its number
CAP_MB, MOST_GROWTH = 1000, 12


def recording(kind: str, folder: Path, times: int, speakers: int = 2) -> list[str | Path]:
    rows = (
        f"{5 * at}\t{5 * at + 4}\tS{at % speakers}\t{SENTENCE.format(at)}\n"
        for at in range(1000 * times)
    )
    (folder / "a.tsv").write_text("start\tend\tspeaker\ttext\n" + "".join(rows))
    return [folder / "a.tsv", "-o", folder / f"out{SUFFIXES[kind]}"]


def one_turn(kind: str, folder: Path, times: int) -> list[str | Path]:
    (folder / "a.txt").write_text(" ".join(map(SENTENCE.format, range(200 * times))))
    return [folder / "a.txt", "-o", folder / f"out{SUFFIXES[kind]}"]


def files_beside_their_outputs(folder: Path, times: int) -> list[str | Path]:
    for at in range(100 * times):
        (folder / f"{at}.txt").write_text(SENTENCE.format(at))
    usage(arguments := [folder, "-o", folder])
    return arguments


def usage(arguments: list[str | Path]) -> list[float]:
    command = [sys.executable, "-c", USAGE, measure.LEXADAPT, "tag", MODEL, "--threads", "1"]
    return list(map(float, subprocess.check_output([*command, *arguments]).split()))


CASES: dict[str, Callable[[Path, int], list[str | Path]]] = {
    **{f"10,000 words as {kind}": partial(recording, kind) for kind in SUFFIXES},
    **{f"a turn of 2,000 words as {kind}": partial(one_turn, kind) for kind in ("conllu", "chat")},
    "1,000 speakers as chat": partial(recording, "chat", speakers=10_000),
    "100 files beside their outputs": files_beside_their_outputs,
}


def rows() -> Iterator[tuple[str, float, float, int]]:
    for name, prepare in CASES.items():
        figures = []
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as scratch:
                figures.append(usage(prepare(Path(scratch), times)))
        yield name, figures[0][0], figures[1][0], round(figures[1][1])


if __name__ == "__main__":
    options, found = measure.parser(__doc__).parse_args(), list(rows())
    measure.table("outputs", "input seconds tenfold_seconds tenfold_MB", found, options)
    if over := [name for name, a, b, mb in found if mb > CAP_MB or b > MOST_GROWTH * a]:
        sys.exit(f"too large or too slow: {', '.join(over)}")
