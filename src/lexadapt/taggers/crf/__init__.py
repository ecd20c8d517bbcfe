"""The baseline: a linear-chain CRF over words, their n-grams, affixes and shapes."""

from lexadapt.taggers.system import System

SYSTEMS = [
    System(
        "crf",
        "CRF",
        section="crf",
        settings=f"{__name__}.settings:CrfSettings",
        fit=f"{__name__}.fit:fit",
        tagger=f"{__name__}.tagger:CrfTagger",
        takes=("treebank",),
        seeded=False,
        libraries=("python-crfsuite", "sklearn-crfsuite"),
    )
]
