"""The best tagger: a bidirectional LSTM, pretrained on untagged text."""

from lexadapt.taggers.system import System

BILSTM = System(
    "bilstm",
    "BiLSTM",
    section="bilstm",
    settings=f"{__name__}.settings:BilstmSettings",
    fit=f"{__name__}.fit:fit",
    tagger=f"{__name__}.tagger:BilstmTagger",
    needs=("space", "contexts", "encoder"),
    takes=("treebank", "teacher", "start_from", "layers"),
    fold=f"{__name__}.tagger:fold",
    gpu=True,
)
SYSTEMS = [BILSTM]
