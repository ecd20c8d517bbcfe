"""What the benchmarks share. Import it first: it holds the numerical libraries to one thread."""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lexadapt.config.loading import load_config
from lexadapt.corpus.sentence import Sentence, count_words, load_sentences
from lexadapt.io.outputs import write_lines
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.paper.tables.table import Table, Value
from lexadapt.pipeline.jobs.passed_on import run_of, training_set
from lexadapt.pipeline.jobs.reference import note_commit
from lexadapt.pipeline.plan import Plan
from lexadapt.vectors.lexicon import Lexicon, load_lexicon

LEXADAPT = Path(sys.executable).with_name("lexadapt")
REFERENCES = Path("results/reference")
STARTERS = Path("results/starters")  # where starters.py keeps them
NOTHING = float("nan")  # a table shows it as a dash
STUDIES = ("open-french", "switchboard")


def parser(description: str) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--data-dir", type=Path, default=Path("data"))
    result.add_argument("--save", action="store_true", help="its table, among the references")
    return result


class Study:
    """What a finished run left in `results/`."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.config = load_config(None, {"study": name, "data_dir": options.data_dir})
        self.setup = Plan(self.config, [], Path(".snakemake/lexadapt")).main(name)
        self.written = self.config.results_dir / "written" / self.setup.text

    def built(self, path: Path) -> Path:
        if not path.exists():
            sys.exit(f"First run the study: {path} is missing")
        return path

    def sentences(self, name: str) -> list[Sentence]:
        """Returns the pool, dev, test, or the training set of a size."""
        if name in ("pool", "dev", "test"):
            return load_sentences(self.built(self.setup.folder / f"corpus/{name}.jsonl"))
        return training_set(self.built(self.setup.folder / f"corpus/train/{name}.json"))

    def lexicon(self, system: str) -> Lexicon:
        parts = ["word2vec", "contexts", "encoder"] if system == "bilstm" else ["word2vec"]
        return load_lexicon(*(self.built(self.written / f"{part}.zip") for part in parts))

    def model(self, size: str, system: str, seed: int = 1, variant: str = "") -> Bundle:
        """`variant` names the folder of an experiment that trained it, as in `layers/speech`."""
        plan, name = self.setup.plan, self.setup.name
        setup = plan.variant(name, *variant.split("/")) if variant else self.setup
        run = run_of(self.built(setup.folder / f"trained/{size}/{system}.zip"), seed)
        rules, temperature = self.setup.study.tokeniser, self.config.temperatures.get(system, 1)
        defaults = TaggingDefaults.of(self.sentences(size), rules, temperature)
        return Bundle.of(run, self.lexicon(system), setup.hyperparameters.system(system), defaults)


def starter(language: str) -> Bundle:
    if not (path := STARTERS / f"{language}.model").exists():
        sys.exit(f"First run benchmarks/starters.py: {path} is missing")
    return Bundle.load(path)


def table(
    name: str, columns: str, rows: Iterable[Sequence[Value]], options: argparse.Namespace
) -> None:
    """Prints a table, and saves it among the references if asked to."""
    lines = Table(columns.split(), list(rows), "").tsv_lines()
    print(*lines, sep="\n")
    if options.save:
        write_lines(path := REFERENCES / "benchmarks" / f"{name}.tsv", lines)
        note_commit([path], REFERENCES)


def error(model: Bundle, gold: list[Sentence]) -> float:
    """Returns the share of wrong tags, in %."""
    guessed = (tag for tags in model.predictor.tag([s.forms for s in gold]).tags for tag in tags)
    right = (tag for sentence in gold for tag in sentence.tags)
    return 100 * sum(map(str.__ne__, right, guessed)) / count_words(gold)


def cpu_time() -> float:
    """Returns the CPU time of this process, and of its children that have ended."""
    return sum(os.times()[:4])


def race(
    contenders: dict[str, Callable[[], object]], rounds: int, clock: Callable[[], float] = cpu_time
) -> dict[str, float]:
    """Returns each contender's best time. They take turns, so that a slow spell hurts all alike."""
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
    for name, taken in seconds.items():
        print(f"{name:32}{amount / taken:12,.0f} {unit}/s {first / taken:7.2f}×", flush=True)
