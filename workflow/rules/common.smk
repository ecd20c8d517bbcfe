# The checked config, the chosen study, and the helpers of all rules.

import re
import sys
import time
from pathlib import Path

from snakemake.utils import min_version

from lexadapt.pipeline import messages
from lexadapt.pipeline.config import check_config
from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PROJECT
from lexadapt.pipeline.sources import source_digest
from lexadapt.pipeline.study import choose_study
from lexadapt.taggers.systems import SYSTEMS

min_version("9.27")

STARTED = time.time()
try:
    CONFIG = check_config(config, [DEFAULTS_FILE, *map(Path, workflow.overwrite_configfiles)])
    INPUTS = choose_study(CONFIG)
except LexadaptError as error:
    sys.exit(f"Error: {error}")
if workflow.is_main_process:
    print(f"Study: {INPUTS.name} ({INPUTS.reason})", file=sys.stderr)

STUDY = INPUTS.study
OUT = CONFIG.results_dir / INPUTS.name
SIZES = [size for size in ("D10", "D50", "D100", "Dall") if size in CONFIG.partitions]
CHOSEN = [system for system in SYSTEMS if system in CONFIG.systems]
SEEDS = CONFIG.seeds or STUDY.seeds
MAX_WORDS = None if CONFIG.max_words == "all" else CONFIG.max_words
CORPUS_FILES = [file for files in (*INPUTS.train, INPUTS.dev, *INPUTS.test) for file in files]
HAS_TEXT = bool(INPUTS.written or INPUTS.streams)
SOURCE = f"Study {INPUTS.name}: {STUDY.description}. {STUDY.caveat or ''}".strip()
GPUS = int(CONFIG.accelerator == "gpu")
ENV = str(PROJECT / "envs" / "lexadapt.yaml")
JOB = str(PROJECT / "workflow" / "scripts" / "job.py")


wildcard_constraints:
    train="D10|D50|D100|Dall",
    system="|".join(SYSTEMS),
    experiment="[^/]+",
    variant="[^/]+",


def job(function, *modules, only=None):
    """A function of lexadapt.pipeline.jobs, with a digest of its source: an edit reruns what it affects.

    `modules` are those that it loads by name. `only` narrows what counts, for costly downloads.
    """
    digest = source_digest(only or f"lexadapt.pipeline.jobs.{function}", *modules)
    return f"{function}@{digest}"


def literal(value):
    """A param in which Snakemake must not look for wildcards."""
    return lambda wildcards: value


def size_mb(files):
    """Of those that exist: with `input.size_mb`, a job fed by its group would ask for nothing."""
    return sum(path.stat().st_size for path in map(Path, files) if path.exists()) / 2**20


def grows(base, per_input_mb=0):
    """A request that grows with the input, and with each retry."""
    return lambda wildcards, input, attempt: round((base + per_input_mb * size_mb(input)) * attempt)


def seed_files(folder, train, system, suffix, seeds=SEEDS, seeded=False):
    count = seeds if seeded or SYSTEMS[system].seeded else 1
    return [f"{folder}/{train}/{system}/seed{seed}.{suffix}" for seed in range(1, count + 1)]


def run_files(train, system):
    return seed_files(OUT / "runs", train, system, "zip")


def prediction_files(train, system):
    return seed_files(OUT / "predictions", train, system, "tsv")


def partition_files(sizes):
    return [f"{OUT}/corpus/{size}.jsonl" for size in sizes]


def lexicon_files(system):
    """What a system takes from written text."""
    parts = ["vectors", "contexts", "encoder"] if system == "bilstm" and HAS_TEXT else ["vectors"]
    return [f"{OUT}/lexicon/{part}.zip" for part in parts]


def table_files(names):
    return [f"{OUT}/tables/{name}.{suffix}" for name in names for suffix in ("tsv", "tex")]


def reported(path, category, caption):
    name = Path(path).stem
    return report(path, f"../report/{caption}.rst", category=category, labels={"name": name})


def vector_threads(settings):
    return 1 if settings.repeatable or settings.method in ("nnlm", "none") else 8


def vector_accelerator(settings):
    return CONFIG.accelerator if settings.method == "nnlm" else "cpu"


def size_group(wildcards):
    """On a cluster, the short jobs of one training size are submitted together."""
    return wildcards.train


def training_minutes(wildcards, input, attempt):
    return round((5 + SEEDS * (2 + size_mb([input.train]))) * attempt)


def test_names():
    """A short, distinct name for each entry of the study's `test`."""
    names = [re.sub(r"\W+", "_", Path(e).name.split(".")[0]).strip("_") for e in STUDY.test]
    distinct = len({*names, "", "pm"}) == len(names) + 2
    return names if distinct else [f"{name}{number}" for number, name in enumerate(names, 1)]
