"""The stages that make a lexicon. The workflow runs each as a job, and `embed` all in a row."""

from typing import NamedTuple


class Stage(NamedTuple):
    part: str  # of the lexicon
    section: str  # of the config
    doing: str
    settings: str
    learn: str  # (texts, lexicon, settings, accelerator, threads) -> State
    reads: tuple[str, ...] = ()  # earlier parts


STAGES = {
    stage.part: stage
    for stage in (
        Stage(
            "space",
            "vectors",
            "training word vectors",
            "lexadapt.vectors.settings:VectorSettings",
            "lexadapt.vectors.learn:learn_vectors",
        ),
        Stage(
            "contexts",
            "contexts",
            "counting contexts",
            "lexadapt.vectors.settings:ContextSettings",
            "lexadapt.vectors.counting:learn_contexts",
        ),
        Stage(
            "encoder",
            "pretraining",
            "pretraining the encoder",
            "lexadapt.taggers.bilstm.settings:PretrainingSettings",
            "lexadapt.taggers.bilstm.pretrain:pretrain",
            reads=("space", "contexts"),
        ),
    )
}
