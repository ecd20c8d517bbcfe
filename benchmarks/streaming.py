"""The memory of `lexadapt tag` on each line-based format, and the share of it that is reading."""

import measure  # isort: skip

import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import simulate

from lexadapt.corpus.sentence import Sentence
from lexadapt.transcripts.marks import Marker
from lexadapt.transcripts.reader import Options, open_transcript

HEADS = {"vtt": "WEBVTT\n\n", "csv": "speaker,start,end,text\n"}
# From a small process, as a child's peak starts at its parent's size.
USAGE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
    "stdout=subprocess.DEVNULL); "
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
    "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
)


def lines(kind: str, real: list[Sentence], words: int) -> Iterator[str]:
    yield HEADS.get(kind, "")
    for at, sentence in enumerate(simulate.speech_copies(real)):
        text, who = " ".join(sentence.forms), "AB"[at % 2]
        times = " --> ".join(
            f"{t // 3600:02}:{t // 60 % 60:02}:{t % 60:02}.000" for t in (at, at + 1)
        )
        if kind == "ctm":
            yield from (f"call {who} {at}.0 0.5 {form}\n" for form in text.split())
        else:
            yield {
                "txt": f"{who}: {text}\n",
                "srt": f"{at + 1}\n{times}\n{text}\n\n",
                "vtt": f"{times}\n<v {who}>{text}\n\n",
                "stm": f"call {who} {who} {at}.0 {at + 1}.0 {text}\n",
                "csv": f'{who},{at},{at + 1},"{text}"\n',
            }[kind]
        if (words := words - len(sentence.forms)) <= 0:
            return


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("formats", nargs="*", default=["txt", "srt", "vtt", "stm", "csv", "ctm"])
    parser.add_argument("--words", type=int, default=1_000_000)
    options = parser.parse_args()
    study = measure.Study("open-french", options)
    with tempfile.TemporaryDirectory() as scratch:
        study.model("D50", "bilstm").save(model := Path(scratch, "model"))
        print(f"{options.words:,} simulated words")
        for kind in options.formats:
            with (path := Path(scratch, f"call.{kind}")).open("w", encoding="utf-8") as file:
                file.writelines(lines(kind, study.sentences("pool"), options.words))
            began = measure.cpu_time()
            with open_transcript(path, Options(), Marker(study.config.marks)) as transcript:
                deque(transcript.turns, 0)
            reading = measure.cpu_time() - began
            command = [sys.executable, "-c", USAGE, measure.LEXADAPT, "tag", model, path]
            command += ["--threads", "1"]
            seconds, megabytes = map(float, subprocess.check_output(command).split())
            added = reading / (seconds - reading)
            print(
                f"{kind}: {megabytes:.0f} MB, {seconds:.0f} s; reading adds {added:.0%}", flush=True
            )
