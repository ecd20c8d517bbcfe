"""Tagging the test or the dev set. There is a job for each seed, so it loads little: no torch."""

from pathlib import Path

from lexadapt.corpus.sentence import as_one_sentence, load_sentences
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.evaluation.word_lists import vocabularies
from lexadapt.layers.choice import with_true_layers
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
    sentences = with_true_layers(relabelled(load_sentences(test), task))
    predictor = Predictor(
        run_of(trained, seed), load_lexicon(vectors, contexts), system, accelerator
    )
    predicted = annotate(predictor, [as_one_sentence(sentence.forms) for sentence in sentences])
    # V_task comes from the run, as a seed may have another draw, or start from an earlier model.
    _, v_emb = vocabularies(categories)
    layers = predictor.layers.values()
    write_predictions(predictions, sentences, predicted, layers, predictor.v_task, v_emb)
