"""Tagging the test or the dev set. There is a job for each seed, so it loads little: no torch."""

from itertools import chain
from pathlib import Path

from lexadapt.corpus.sentence import load_sentences
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.evaluation.word_lists import vocabularies
from lexadapt.pipeline.jobs.passed_on import run_of
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import System
from lexadapt.vectors.lexicon import load_lexicon


def predict(
    system: System,
    seed: int,
    accelerator: str,
    trained: Path,
    test: Path,
    categories: Path,
    predictions: Path,
    vectors: Path | None = None,
    contexts: Path | None = None,
) -> None:
    sentences = load_sentences(test)
    predictor = Predictor(
        run_of(trained, seed), load_lexicon(vectors, contexts), system, accelerator
    )
    tags = predictor.tag([sentence.forms for sentence in sentences]).tags
    # V_task is the run's own, as a seed may have its own draw, or start from an earlier model.
    _, v_emb = vocabularies(categories)
    write_predictions(predictions, sentences, chain(*tags), predictor.v_task, v_emb)
