"""From NN+ER to NN+ER+AER: the same trained network, with every other word of V_emb moved."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lexadapt.core.archive import State
from lexadapt.taggers.window.embedding import Refined
from lexadapt.vectors import aer
from lexadapt.vectors.settings import AerSettings
from lexadapt.vectors.space import Space


def carry(
    runs: Iterable[State], space: Space, settings: AerSettings, accelerator: str
) -> Iterator[State]:
    mixtures: dict[tuple[str, ...], aer.Mixture] = {}  # the seeds of a partition share one
    for run in runs:
        learned = run.parts["learned"]
        refined = Refined(learned, space)
        if settings.method == "ridge":
            initial = refined.initial(refined.anchors)
            arrays = {
                "ridge": aer.ridge_map(initial, refined.anchor_shifts, settings.ridge_penalty)
            }
        else:
            if (anchors := tuple(refined.anchors)) not in mixtures:
                rows = refined.initial.rows(anchors)
                mixtures[anchors] = aer.mix(space.matrix, rows, settings.k, accelerator)
            arrays = mixtures[anchors]._asdict()
        yield State(
            run.values | {"system": "nn-er-aer"},
            parts={"learned": replace(learned, parts={"carried": State(arrays=arrays)})},
        )
