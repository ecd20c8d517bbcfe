"""Fuzzes each parser and the model loader with atheris. Only LexadaptError may come out.

`make fuzz` gives each 5 minutes. An input that fails is saved under results/fuzz/.
"""

import argparse
import io
import logging
import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[1]
CASES, MODELS = ROOT / "tests/cases", ROOT / "tests/fixtures/format2"
OUT = ROOT / "results/fuzz"
TRANSCRIPTS = {
    "auto": "*/*",
    "conllu": "*/*.conllup",
    "dialog": "*/*.txt",
    "whisper": "*/*.json",
    "table": "*/*.csv",
    "textgrid": "*/*.TextGrid",
    "elan": "*/*.eaf",
    **{name: f"*/*.{name}" for name in ("srt", "vtt", "ctm", "stm", "trs")},
}
OTHERS = {"tagged": "faults/*", "dump": "*/*.xml", "config": "*/*.yaml", "vectors": "*/*.vec"}
TARGETS = [*TRANSCRIPTS, *OTHERS, "model", "workbook"]


def readers():
    from lexadapt.config.loading import defaults, load_config
    from lexadapt.corpus.reader import read_corpus
    from lexadapt.models.bundle import Bundle
    from lexadapt.transcripts.destination import Destination
    from lexadapt.transcripts.inputs import Inputs
    from lexadapt.transcripts.reader import Options
    from lexadapt.transcripts.tagging import Tagging
    from lexadapt.vectors.lexicon import open_lexicon
    from lexadapt.written.sources import read_passages
    from lexadapt.written.wikitext import prose

    config, model = defaults(), Bundle.load(MODELS / "crf.model")

    def tag(name, path):
        kind = name if name in ("textgrid", "elan") else "conllu"
        inputs = Inputs([path], Options(name), config.marks)
        output = Destination(Path(os.devnull), kind, is_folder=False)
        Tagging(model, config.marks, inputs, False, None, cores=1).write(output)

    def tagged(path):
        read_corpus([path], config.study_defaults.layout)

    return {name: partial(tag, name) for name in TRANSCRIPTS} | {
        "tagged": tagged,
        "workbook": tagged,
        "dump": lambda path: [prose(text) for text, _ in read_passages([path], "utf-8")],
        "config": load_config,
        "vectors": open_lexicon,
        "model": lambda path: Bundle.load(path).predictor.tag([["the", "Zorb", "?"]], True),
    }


def archives(target, folder):
    if target == "model":
        return sorted(MODELS.parent.glob("format*/*.model"))
    (book := folder / "book.xlsx").unlink(missing_ok=True)
    select = [Path(sys.executable).with_name("lexadapt"), "select", CASES / "transcripts/call.vtt"]
    subprocess.run(
        [*select, "--words", "99", "--model", MODELS / "crf.model", "-o", book], check=True
    )
    return [book]


def patched(sources, data):
    """Bytes written into one member of a good archive, so that its checksums still hold."""
    choice, member, place = (int.from_bytes(data[a:b]) for a, b in ((0, 1), (1, 2), (2, 5)))
    with zipfile.ZipFile(sources[choice % len(sources)]) as old:
        members = {name: old.read(name) for name in old.namelist()}
    name = list(members)[member % len(members)]
    at, patch = place % len(members[name]), data[5:25]
    members[name] = members[name][:at] + patch + members[name][at + len(patch) :]
    with zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
    return content.getvalue()


def fuzz(target, seconds):
    import atheris

    with atheris.instrument_imports(include=["lexadapt"]):
        from lexadapt import LexadaptError

        read = readers()[target]
    logging.disable()
    (corpus := OUT / target / "corpus").mkdir(parents=True, exist_ok=True)
    pattern, path = (TRANSCRIPTS | OTHERS).get(target), corpus.with_name("input")
    for case in CASES.glob(pattern) if pattern else ():
        (corpus / case.name).write_bytes(case.read_bytes())
    sources = None if pattern else archives(target, corpus.parent)

    def one(data):
        path.write_bytes(patched(sources, data) if sources else data)
        with suppress(LexadaptError):
            read(path)

    options = [f"-max_total_time={seconds}", "-timeout=60", f"-artifact_prefix={corpus.parent}/"]
    atheris.Setup([sys.argv[0], *options, str(corpus)], one)
    atheris.Fuzz()


def run(seconds, target):
    command = [sys.executable, __file__, "--seconds", str(seconds), "--here", target]
    result = subprocess.run(command, capture_output=True, errors="replace")
    done = re.search(r"Done \d+ runs.*", result.stderr)
    print(
        f"{target}: {done[0] if done else result.stdout[-2000:] + result.stderr[-600:]}", flush=True
    )
    return result.returncode


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--here", action="store_true", help="fuzz one target in this process")
    given = parser.parse_args()
    if given.here:
        fuzz(given.targets[0], given.seconds)
    with ThreadPoolExecutor(given.jobs) as pool:
        sys.exit(any(list(pool.map(partial(run, given.seconds), given.targets))))
