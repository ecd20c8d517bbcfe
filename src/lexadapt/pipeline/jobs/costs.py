"""Predictions, with the size of the model that a user would get."""

import json
from pathlib import Path

from lexadapt.core.outputs import write_text
from lexadapt.models.bundle import Bundle, Memory
from lexadapt.pipeline.jobs.folders import lexicon_of, notes_of, run_of
from lexadapt.pipeline.jobs.predict import predict
from lexadapt.taggers.system import System
from lexadapt.written.settings import TokeniserRules


def measure(
    out: Path,
    system: System,
    trained: Path,
    seeds: list[int],
    lexicon: list[Path],
    corpus: Path,
    scored_on: str,
    vocabulary: Path,
    accelerator: str,
) -> None:
    predict(out, system, trained, seeds, lexicon, corpus, scored_on, vocabulary, accelerator)
    memory = Memory(tokeniser=TokeniserRules(prefixes=[], suffixes=[], whole=[], contractions={}))
    Bundle.of(run_of(trained, seeds[0]), lexicon_of(lexicon), system, memory).save(
        model := out / "model"
    )
    size = {"megabytes": model.stat().st_size / 1e6}
    model.unlink()
    for seed in seeds:
        write_text(out / f"seed{seed}.json", json.dumps(notes_of(out, seed) | size))
