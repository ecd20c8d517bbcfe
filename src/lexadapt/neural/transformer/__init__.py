"""A fine-tuned Hugging Face encoder: the teacher of `bilstm`, and its peer. An optional extra."""

from lexadapt.taggers.system import System

SYSTEMS = [
    System(
        "transformer",
        "Transformer",
        section="teacher",
        settings=f"{__name__}.settings:TeacherSettings",
        fit=f"{__name__}.fit:fit",
        tagger=f"{__name__}.tagger:TransformerTagger",
        takes=("treebank",),
        gpu=True,
        tags_on_gpu=True,
        memory_mb=8000,
    )
]
TEACHER = SYSTEMS[0]
TEACHER_SEED = 1  # a teacher is slow to train, so one serves students of every seed
