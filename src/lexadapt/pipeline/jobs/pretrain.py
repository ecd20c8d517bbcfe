"""The encoder that `bilstm` starts from."""

from pathlib import Path

from lexadapt.taggers.bilstm.pretrain import pretrain
from lexadapt.taggers.settings import PretrainingSettings
from lexadapt.vectors.lexicon import load_lexicon, save_parts


def train(
    text: Path, lexicon: list[Path], encoder: Path, settings: PretrainingSettings, accelerator: str
) -> None:
    save_parts(encoder, encoder=pretrain(text, load_lexicon(*lexicon), settings, accelerator))
