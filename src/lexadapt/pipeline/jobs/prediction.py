"""Tagging the test or the dev set. There is a job for each seed, so it loads little: no torch."""

from pathlib import Path
from pkgutil import resolve_name

from lexadapt.corpus.sentence import load_sentences
from lexadapt.paper.categories import categoriser
from lexadapt.paper.scores.predictions import Columns, side_by_side, write_predictions
from lexadapt.paper.scores.word_lists import vocabularies
from lexadapt.paper.tasks import TaskName, relabelled
from lexadapt.pipeline.jobs.passed_on import run_of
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
    frozen: Path | None = None,
) -> None:
    gold, run = relabelled(load_sentences(test), task), run_of(trained, seed)
    model = run, load_lexicon(vectors, contexts, frozen), system, accelerator
    of_layers: Columns = {}
    if run.values["layers"]:
        # By name, so that an edit to a layer counts only for the systems that have layers.
        predictor = resolve_name("lexadapt.layers.annotator:Annotator")(*model)
        tags, of_layers = resolve_name("lexadapt.layers.measures:predict_layers")(predictor, gold)
    else:
        predictor = Predictor(*model)
        tags = predictor.tag([sentence.forms for sentence in gold]).tags
    # V_task comes from the run, as a seed may have another draw, or start from an earlier model.
    _, v_emb = vocabularies(categories)
    columns = side_by_side(gold, tags, categoriser(predictor.v_task, v_emb))
    write_predictions(predictions, columns | of_layers)
