"""The paper's network: NN, NN+ER and NN+ER+AER."""

from lexadapt.taggers.system import System

_NN = System(
    "nn",
    "NN",
    section="window",
    settings=f"{__name__}.settings:FrozenSettings",
    fit=f"{__name__}.fit:fit_frozen",
    tagger=f"{__name__}.tagger:WindowTagger",
    needs=("space",),
    gpu=True,
    libraries=("torch", "pytorch-lightning", "scipy"),
)
_ER = _NN._replace(
    name="nn-er",
    label="NN+ER",
    settings=f"{__name__}.settings:WindowSettings",
    fit=f"{__name__}.fit:fit_refining",
)
_AER = _NN._replace(
    name="nn-er-aer",
    label="NN+ER+AER",
    section="aer",
    settings="lexadapt.vectors.settings:AerSettings",
    fit=f"{__name__}.carry:carry",
    parent=_ER.name,
    seeds_share_work=True,
)
SYSTEMS = [_NN, _ER, _AER]
