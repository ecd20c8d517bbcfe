"""Tagging the test or the dev set. There is a job for each seed, so it loads little: no torch."""

from itertools import chain
from pathlib import Path

from lexadapt.corpus.sentence import load_sentences
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.evaluation.word_lists import vocabularies
from lexadapt.layers.choice import without_blank_features
from lexadapt.layers.measures import layer_columns
from lexadapt.layers.tasks import TaskName, relabelled
from lexadapt.pipeline.jobs.passed_on import run_of
from lexadapt.taggers.annotation import annotate
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import System
from lexadapt.vectors.lexicon import load_lexicon


def predict(
    system: System,
    seed: int,
    accelerator: str,
    task: TaskName,
    trained: Path,
    test: Path,
    categories: Path,
    predictions: Path,
    vectors: Path | None = None,
    contexts: Path | None = None,
) -> None:
    sentences = without_blank_features(relabelled(load_sentences(test), task))
    predictor = Predictor(
        run_of(trained, seed), load_lexicon(vectors, contexts), system, accelerator
    )
    tagged = annotate(predictor, [sentence.forms for sentence in sentences])
    # V_task is the run's own, as a seed may have its own draw, or start from an earlier model.
    _, v_emb = vocabularies(categories)
    layers = layer_columns(sentences, tagged.layers) if tagged.layers else {}
    write_predictions(predictions, sentences, chain(*tagged.tags), predictor.v_task, v_emb, layers)
