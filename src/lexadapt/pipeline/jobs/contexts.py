"""The count vectors."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from lexadapt.vectors.counting import count_contexts
from lexadapt.vectors.lexicon import save_parts
from lexadapt.vectors.settings import ContextSettings


def count(text: Path, contexts: Path, settings: ContextSettings) -> None:
    with threadpool_limits(1):
        save_parts(contexts, contexts=count_contexts(text, settings).state())
