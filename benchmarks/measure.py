"""What the benchmarks share. Import it first: it holds the numerical libraries to one thread."""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lexadapt.config.loading import load_config
from lexadapt.core.outputs import write_lines
from lexadapt.corpus.sentence import Sentence, count_words, load_sentences
from lexadapt.evaluation.table import Table, Value
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.pipeline.job import File
from lexadapt.pipeline.jobs.passed_on import run_of, training_set
from lexadapt.pipeline.jobs.reference import note_commit
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import speech, training, written
from lexadapt.vectors.lexicon import Lexicon, load_lexicon

LEXADAPT = Path(sys.executable).with_name("lexadapt")
REFERENCES = Path("results/reference")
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

    def built(self, file: File) -> Path:
        if not file.path.exists():
            sys.exit(f"First run the study: {file.path} is missing")
        return file.path

    def sentences(self, name: str) -> list[Sentence]:
        """Returns the pool, dev, test, or the training set of a size."""
        if name in ("pool", "dev", "test"):
            return load_sentences(self.built(speech.corpus_file(self.setup, f"{name}.jsonl")))
        return training_set(self.built(speech.split_corpus(self.setup, name).file()))

    def _setup_of(self, variant: str) -> Setup:
        plan, name = self.setup.plan, self.setup.name
        return plan.variant(name, *variant.split("/")) if variant else self.setup

    def lexicon(self, system: str, variant: str = "") -> Lexicon:
        files = written.lexicon(self._setup_of(variant), system) | {
            "vectors": written.vectors(self.setup)
        }
        return load_lexicon(*map(self.built, files.values()))

    def model(self, size: str, system: str, seed: int = 1, variant: str = "") -> Bundle:
        """`variant` names one of an experiment, as in `layers/speech`."""
        setup = self._setup_of(variant)
        run = run_of(self.built(training.train.shared(setup, size, system).file()), seed)
        rules, temperature = self.setup.study.tokeniser, self.config.temperatures.get(system, 1)
        defaults = TaggingDefaults.of(self.sentences(size), rules, temperature)
        return Bundle.of(run, self.lexicon(system, variant), setup.recipe.system(system), defaults)


def table(
    name: str, columns: str, rows: Iterable[Sequence[Value]], options: argparse.Namespace
) -> None:
    """Prints it, and saves it if asked to."""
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
