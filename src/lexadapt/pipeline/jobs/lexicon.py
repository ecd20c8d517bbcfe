"""One part of a lexicon."""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lexadapt.core.outputs import write_text
from lexadapt.models.stages import STAGES
from lexadapt.pipeline.jobs.folders import LEXICON, NOTES, lexicon_of
from lexadapt.vectors.lexicon import open_lexicon, save_parts
from lexadapt.vectors.stream import Texts


def learn(
    out: Path,
    part: str,
    written: Path | None,
    speech: Path | None,
    lexicon: list[Path],
    settings: dict[str, Any],
    accelerator: str,
    threads: int,
) -> None:
    stage = STAGES[part]
    texts = Texts(*(folder and folder / "tokens.txt" for folder in (written, speech)))
    own = resolve_name(stage.settings)(**settings)
    learned = resolve_name(stage.learn)(texts, lexicon_of(lexicon), own, accelerator, threads)
    save_parts(out / LEXICON, **{part: learned})
    write_text(out / NOTES, json.dumps(learned.values.get("notes", {})))


def convert(out: Path, ready: Path) -> None:
    save_parts(out / LEXICON, **open_lexicon(ready).state().parts)
