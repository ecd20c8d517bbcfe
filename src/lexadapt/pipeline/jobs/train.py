"""Training. No job here is given the test set."""

import json
import logging
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lexadapt.core import archive
from lexadapt.core.outputs import write_text
from lexadapt.corpus.sentence import load_sentences
from lexadapt.models.bundle import Bundle
from lexadapt.pipeline.jobs.folders import lexicon_of, notes_of, run_of
from lexadapt.taggers.base import Spec
from lexadapt.taggers.run import Material, fit
from lexadapt.taggers.system import System
from lexadapt.taggers.teaching import as_task

logger = logging.getLogger(__name__)


def train(
    out: Path,
    system: System,
    settings: dict[str, Any],
    seeds: list[int],
    accelerator: str,
    speech: Path,
    lexicon: list[Path],
    threads: int,
    parent: Path | None = None,
    treebank: Path | None = None,
    taught: Path | None = None,
    earlier: Path | None = None,
) -> None:
    spec = Spec(system, resolve_name(system.settings)(**settings), 0, accelerator)
    work = partial(_train, out, spec, speech, lexicon, parent, treebank, taught, earlier)
    resolve_name(system.fit)  # once, for the workers to inherit
    if (workers := min(threads // system.threads, len(seeds))) < 2:
        work(seeds)
        return
    with ProcessPoolExecutor(workers) as pool:
        list(pool.map(work, [seeds[start::workers] for start in range(workers)]))


def _train(
    out: Path,
    spec: Spec,
    speech: Path,
    parts: list[Path],
    parent: Path | None,
    treebank: Path | None,
    taught: Path | None,
    earlier: Path | None,
    seeds: list[int],
) -> None:
    material = Material(
        load_sentences(speech / "train.jsonl"),
        load_sentences(treebank / "train.jsonl") if treebank else (),
        as_task(archive.load(taught / "taught.zip", "run")) if taught else None,
    )
    lexicon, start = lexicon_of(parts), None
    if earlier:
        model = Bundle.load(earlier).as_start_of(spec.system)
        lexicon, start = model.lexicon, model.run
    for seed in seeds:
        began = time.process_time()
        run = fit(
            spec._replace(seed=seed), material, lexicon, run_of(parent, seed) if parent else start
        )
        before = notes_of(parent, seed) if parent else notes_of(taught) if taught else {}
        seconds = time.process_time() - began + before.get("seconds", 0)
        notes = run.parts["learned"].values.get("notes", {}) | {"seconds": seconds}
        archive.save(run, out / f"seed{seed}.zip", "run")
        write_text(out / f"seed{seed}.json", json.dumps(notes))
        logger.info("trained seed %d", seed)
