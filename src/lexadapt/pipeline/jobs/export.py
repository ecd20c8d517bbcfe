"""A run of the pipeline as a self-contained model."""

from pathlib import Path

from lexadapt.corpus.sentence import load_sentences
from lexadapt.models.bundle import Bundle, Memory
from lexadapt.pipeline.jobs.folders import lexicon_of, run_of
from lexadapt.taggers.system import System
from lexadapt.written.settings import TokeniserRules


def export(
    out: Path,
    system: System,
    trained: Path,
    seed: int,
    lexicon: list[Path],
    speech: Path,
    rules: TokeniserRules,
    temperature: float,
) -> None:
    memory = Memory.of(load_sentences(speech / "train.jsonl"), rules, temperature)
    Bundle.of(run_of(trained, seed), lexicon_of(lexicon), system, memory).save(out / "model")
