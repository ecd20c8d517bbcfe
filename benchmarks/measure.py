"""What the benchmarks share. Import it first: it holds the numerical libraries to one thread."""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import re
from collections.abc import Callable
from pathlib import Path


def parser(description: str) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--study", type=Path, default=Path("results/open-french"))
    result.add_argument("--data-dir", type=Path, default=Path("data"))
    result.add_argument("--out", type=Path, default=Path("results/benchmarks"))
    return result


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


def job_usage(study: Path) -> dict[str, tuple[float, int]]:
    """The CPU seconds and peak MB that each job of a run logged."""
    usage = {}
    for log in sorted((study / "logs").rglob("*.log")):
        if found := re.search(r"finished after (\S+) s .* with (\d+) MB", log.read_text()):
            name = str(log.relative_to(study / "logs").with_suffix(""))
            usage[name] = float(found[1]), int(found[2])
    return usage
