"""The baseline: a linear-chain CRF over words, their n-grams, affixes and shapes."""

from lexadapt.taggers.system import System

CRF = System(
    "crf",
    "CRF",
    section="crf",
    settings=f"{__name__}.settings:CrfSettings",
    fit=f"{__name__}.fit:fit",
    tagger=f"{__name__}.tagger:CrfTagger",
    takes=("treebank",),
    seeded=False,
)
CRF_WITH_VECTORS = CRF._replace(
    name="crf-vectors",
    label="CRF+vectors",
    section="crf_vectors",
    settings=f"{__name__}.settings:CrfVectorsSettings",
    needs=("space",),
    takes=(),
)
SYSTEMS = [CRF, CRF_WITH_VECTORS]
