"""A study's figures."""

from lexadapt.pipeline.job import Job
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import prediction, training, written
from lexadapt.pipeline.stages.rows import (
    files_of,
    layout_of,
    main_rows,
    sizes_of,
    systems_of,
    training_sets,
)
from lexadapt.pipeline.stages.sharing import Stage
from lexadapt.pipeline.stages.tables import LIBRARIES, has_aer

_LIBRARIES = (*LIBRARIES, "matplotlib")
_NETWORKS = ("nn", "nn-er", "bilstm", "transformer")  # AER trains nothing


def figure_names(setup: Setup) -> list[str]:
    names = ["learning_curves", "errors_by_category"]
    names += ["word_shifts"] if has_aer(setup) else []
    return names + (["loss_curves"] if _networks(setup) else [])


def _networks(setup: Setup) -> list[str]:
    return [name for name in _NETWORKS if setup.builds(system=name)]


@Stage
def plot_errors(setup: Setup) -> Job:
    rows, sizes = main_rows(setup), sizes_of(setup)
    return Job(
        "figures:plot_errors",
        setup.plan.digests,
        setup.folder / "figures/learning_curves.png",
        inputs={"predictions": files_of(rows), "train": training_sets(setup, sizes)},
        settings={
            "rows": layout_of(rows),
            "sizes": sizes,
            "resamples": setup.plan.config.resamples,
            "study": setup.name,
        },
        libraries=_LIBRARIES,
    )


@Stage
def plot_word_shifts(setup: Setup) -> Job:
    size = sizes_of(setup)[0]
    return Job(
        "figures:plot_word_shifts",
        setup.plan.digests,
        setup.folder / "figures/word_shifts.png",
        inputs={
            "trained": training.train(setup, size, "nn-er-aer").file(),
            "vectors": written.vectors(setup),
            "predictions": prediction.predict(setup, size, "nn-er-aer", 1).file(),
        },
        settings={"title": f"{setup.name}, {size}"},
        libraries=_LIBRARIES,
    )


@Stage
def plot_losses(setup: Setup) -> Job:
    runs = [(size, name) for size in sizes_of(setup) for name in _networks(setup)]
    is_pretrained = "bilstm" in systems_of(setup) and setup.has_text
    pretraining = setup.text_folder / "losses/pretraining"
    return Job(
        "figures:plot_losses",
        setup.plan.digests,
        setup.folder / "figures/loss_curves.png",
        inputs={
            "losses": [
                training.train(setup, size, name).file(setup.folder / f"losses/{size}/{name}")
                for size, name in runs
            ],
            "pretraining": written.pretrain(setup).file(pretraining) if is_pretrained else None,
        },
        settings={
            "runs": [(size, setup.recipe.system(name).label) for size, name in runs],
            "study": setup.name,
        },
        libraries=_LIBRARIES,
    )
