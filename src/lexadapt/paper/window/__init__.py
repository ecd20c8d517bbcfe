"""The paper's network: NN, NN+ER and NN+ER+AER."""

from lexadapt.taggers.system import System

NN = System(
    "nn",
    "NN",
    section="window",
    settings=f"{__name__}.settings:WindowSettings",
    fit=f"{__name__}.fit:fit_frozen",
    tagger=f"{__name__}.tagger:WindowTagger",
    needs=("space",),
    gpu=True,
)
ER = NN._replace(
    name="nn-er",
    label="NN+ER",
    fit=f"{__name__}.fit:fit_refining",
)
AER = NN._replace(
    name="nn-er-aer",
    label="NN+ER+AER",
    section="aer",
    settings=f"{__name__}.settings:AerSettings",
    fit=f"{__name__}.carry:carry",
    parent=ER.name,
    seeds_share_work=True,
)
SYSTEMS = [NN, ER, AER]
