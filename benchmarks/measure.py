"""What the benchmarks share. Import it first: it holds the numerical libraries to one thread."""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from lexadapt.corpus.sentence import Sentence, load_sentences
from lexadapt.models.bundle import Bundle, Memory
from lexadapt.pipeline.config import load_config
from lexadapt.pipeline.jobs.folders import lexicon_of, run_of
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.store import Step

LEXADAPT = Path(sys.executable).with_name("lexadapt")


def parser(description: str) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--data-dir", type=Path, default=Path("data"))
    return result


class Study:
    """What a finished run with repeatable vectors left in the store."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        changes = {"study": name, "data_dir": options.data_dir, "vectors": {"repeatable": True}}
        self.config = load_config(None, changes)
        self.runs = Plan(self.config, [], Path(".snakemake/lexadapt")).study(name).runs

    def folder(self, step: Step) -> Path:
        if not step.done.exists():
            sys.exit(f"First run the study with 'vectors={{repeatable: true}}' ({step.about})")
        return step.folder

    def sentences(self, name: str) -> list[Sentence]:
        """The pool, dev, test, or a size."""
        if name in ("pool", "dev", "test"):
            return load_sentences(self.folder(self.runs.inputs.corpus) / f"{name}.jsonl")
        partition = self.runs.partition(self.runs.main(name, "crf"))
        return load_sentences(self.folder(partition) / "train.jsonl")

    def model(self, size: str, system: str) -> Bundle:
        """Of the first seed."""
        run = self.runs.main(size, system)
        step, rules = (
            self.runs.train(run, self.runs.batches(run)[0]),
            self.runs.inputs.study.tokeniser,
        )
        memory = Memory.of(self.sentences(size), rules, self.config.temperatures[system])
        lexicon = lexicon_of(list(map(self.folder, step.arguments["lexicon"])))
        return Bundle.of(run_of(self.folder(step), 1), lexicon, run.system, memory)


def cpu_time() -> float:
    """Of this process, and of its children that have ended."""
    return sum(os.times()[:4])


def race(
    contenders: dict[str, Callable[[], object]], rounds: int, clock: Callable[[], float] = cpu_time
) -> dict[str, float]:
    """Each one's best time. They take turns, so that a slow spell hurts all alike."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, work in contenders.items():
            start = clock()
            work()
            best[name] = min(best[name], clock() - start)
    return best


def report(seconds: dict[str, float], amount: int, unit: str) -> None:
    """Rates, and their ratios to the first."""
    first = next(iter(seconds.values()))
    for name, own in seconds.items():
        print(f"{name:32}{amount / own:12,.0f} {unit}/s {first / own:7.2f}×", flush=True)
