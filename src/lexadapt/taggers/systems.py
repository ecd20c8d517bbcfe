"""The register of systems. Their code is named, not imported, as some of it loads slowly."""

from typing import NamedTuple


class System(NamedTuple):
    label: str  # in tables
    section: str  # of the config
    fit: str
    tagger: str
    seeded: bool = True
    refines: str | None = None  # the system whose trained runs AER is applied to


_WINDOW = "lexadapt.taggers.window.tagger:WindowTagger"
_ER = "lexadapt.taggers.window.fit:fit_refining"

SYSTEMS = {
    "crf": System(
        "CRF", "crf", "lexadapt.taggers.crf:fit", "lexadapt.taggers.crf:CrfTagger", seeded=False
    ),
    "nn": System("NN", "window", "lexadapt.taggers.window.fit:fit_frozen", _WINDOW),
    "nn-er": System("NN+ER", "window", _ER, _WINDOW),
    "nn-er-aer": System("NN+ER+AER", "window", _ER, _WINDOW, refines="nn-er"),
    "bilstm": System(
        "BiLSTM",
        "bilstm",
        "lexadapt.taggers.bilstm.fit:fit",
        "lexadapt.taggers.bilstm.tagger:BilstmTagger",
    ),
}
BEST = "bilstm"
