"""The peak memory of `lexadapt tag` for each output, on one long recording, under a cap.

A usual corpus has 20,000 words in a recording. The default is ten times that, with every layer.
"""

import measure  # isort: skip

import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import raw_turns
import starter_scores
from streaming import USAGE

from lexadapt.transcripts.destination import SUFFIXES

CAP_MB = 1000

if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("--words", type=int, default=200_000)
    options, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        lines, words = ["start\tend\tspeaker\ttext"], 0
        for at, sentence in enumerate(cycle(starter_scores.gold_of("GUM", options.data_dir))):
            lines.append(f"{5 * at}\t{5 * at + 4}\t{'AB'[at % 2]}\t{raw_turns.text_of([sentence])}")
            if (words := words + len(sentence.words)) >= options.words:
                break
        (source := Path(scratch, "call.tsv")).write_text("\n".join(lines), encoding="utf-8")
        for kind, suffix in SUFFIXES.items():
            command = [
                measure.LEXADAPT,
                "tag",
                measure.STARTERS / "en.model",
                source,
                "--threads",
                "1",
            ]
            command += ["-o", Path(scratch, f"out{suffix}")]
            seconds, megabytes = subprocess.check_output(
                [sys.executable, "-c", USAGE, *command]
            ).split()
            rows.append([kind, round(float(seconds)), round(float(megabytes))])
    measure.table("outputs", "output seconds MB", rows, options)
    if over := [kind for kind, _, megabytes in rows if megabytes > CAP_MB]:
        sys.exit(f"over {CAP_MB} MB: {', '.join(over)}")
