"""A run of the pipeline as a self-contained model."""

from pathlib import Path

from lexadapt.core import archive
from lexadapt.corpus.sentence import load_sentences
from lexadapt.models.bundle import Bundle
from lexadapt.vectors.lexicon import load_lexicon
from lexadapt.written.settings import TokeniserRules


def export(run: Path, lexicon: list[Path], train: Path, model: Path, rules: TokeniserRules) -> None:
    trained = archive.load(run, "run")
    Bundle.of(trained, load_lexicon(*lexicon), load_sentences(train), rules).save(model)
