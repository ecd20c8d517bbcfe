"""Every stage on simulated data, ten times `open-french`, beside that study's own run."""

import measure  # isort: skip

import gzip
import subprocess
import sys
from itertools import islice
from pathlib import Path

import simulate
import yaml

from lexadapt.core.files import files_under, read_pieces, write_lines
from lexadapt.core.project import PROJECT
from lexadapt.corpus.partitions import head
from lexadapt.corpus.sentence import Sentence, load_sentences
from lexadapt.pipeline.config import defaults

TIMES = 10
DECODA_WORDS, DECODA_DIALOGS = 520_000, 1_500


def write_dialogs(real: list[Sentence], words: int, dialogs: int, folder: Path) -> None:
    sentences = head(simulate.speech_copies(real), words)
    for number in range(dialogs):
        own = sentences[
            len(sentences) * number // dialogs : len(sentences) * (number + 1) // dialogs
        ]
        blocks = ("".join(map("{}\t{}\n".format, s.forms, s.tags)) for s in own)
        write_lines(folder / f"{folder.name}-{number:04}.tsv", blocks)


def generate(study: Path, data_dir: Path, folder: Path) -> None:
    pool, test = (load_sentences(study / f"corpus/{name}.jsonl") for name in ("pool", "test"))
    write_dialogs(pool, DECODA_WORDS, DECODA_DIALOGS, folder / "data/train")
    write_dialogs(test, TIMES * sum(len(s.forms) for s in test), 270, folder / "data/test")
    text = "".join(
        line for f in files_under(data_dir / "frwiki") for line in read_pieces(f, "utf8")
    )
    with gzip.open(folder / "data/text.gz", "wt", compresslevel=1, encoding="utf-8") as file:
        file.writelines(islice(simulate.text_copies(text), TIMES))
    simulated = {
        "description": "simulated data",
        "train": "train",
        "test": "test",
        "written": "text.gz",
        "tokeniser": defaults().studies["open-french"].tokeniser.model_dump(),
    }
    config = {"study": "simulated", "partitions": ["Dall"], "seeds": 1, "max_words": "all"}
    (folder / "scale.yaml").write_text(yaml.dump(config | {"studies": {"simulated": simulated}}))


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("--cores", default="2")
    options = parser.parse_args()
    folder = options.out / "scale"
    if not (folder / "scale.yaml").exists():
        generate(options.study, options.data_dir, folder)
    command = [sys.executable, "-m", "snakemake", "-s", PROJECT / "Snakefile", "--rerun-incomplete"]
    command += ["--cores", options.cores, "--configfile", "scale.yaml"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    real = measure.job_usage(options.study)
    print(f"{'job':24}{'CPU s':>8}{'at 10×':>8}{'ratio':>7}{'MB':>7}{'at 10×':>8}")
    for job, (seconds, megabytes) in measure.job_usage(folder / "results/simulated").items():
        before, small = real[job]
        if job.startswith(("train/", "predict/")):  # one job holds all the seeds
            before /= len(files_under(options.study / "runs" / job.partition("/")[2]))
        print(f"{job:24}{before:8.1f}{seconds:8.1f}{seconds / before:7.1f}{small:7}{megabytes:8}")


if __name__ == "__main__":
    main()
