"""From NN+ER to NN+ER+AER: the same trained network, with every other word of V_emb moved."""

from dataclasses import replace
from functools import lru_cache

from lexadapt.io.archive import State
from lexadapt.paper import aer
from lexadapt.paper.window.embedding import Refined
from lexadapt.taggers.base import Dataset
from lexadapt.taggers.system import Trial
from lexadapt.vectors.lexicon import Lexicon
from lexadapt.vectors.space import Space


def carry(dataset: Dataset, lexicon: Lexicon, trial: Trial) -> State:
    assert dataset.parent
    learned, settings = dataset.parent.parts["learned"], trial.settings
    refined = Refined(learned, lexicon.space)
    if settings.method == "ridge":
        initial = refined.initial(refined.anchors)
        arrays = {"ridge": aer.ridge_map(initial, refined.anchor_shifts, settings.ridge_penalty)}
    else:
        anchors = tuple(refined.anchors)
        arrays = _mixture(lexicon.space, anchors, settings.k, trial.accelerator)._asdict()
    return replace(learned, parts={"carried": State(arrays=arrays)})


@lru_cache(maxsize=1)  # the seeds of a partition share it
def _mixture(space: Space, anchors: tuple[str, ...], k: int, accelerator: str) -> aer.Mixture:
    return aer.mix(space.matrix, space.rows(anchors), k, accelerator)
