"""Scoring a model, or any tool's output."""

from pathlib import Path
from typing import Any

from lexadapt.api.arguments import Corpus, StrPath, corpus_parts, sentences_of
from lexadapt.api.model import Model, bundle_of, config_of
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.reader import warn_of_unmet
from lexadapt.corpus.sentence import tag_set
from lexadapt.corpus.settings import Layout
from lexadapt.evaluation.comparison import score_model, score_predictions
from lexadapt.io.files import describe


def evaluate(
    model: Model | StrPath | None = None,
    gold: Corpus = (),
    *,
    predictions: Corpus | None = None,
    config: StrPath | None = None,
) -> dict[str, Any]:
    """The errors of a model, or else of `predictions`, as `lexadapt evaluate --json` gives them."""
    return scored(model, gold, predictions, config_of(config))


def scored(
    model: Model | StrPath | None, gold: Corpus, predictions: Corpus | None, config: Config
) -> dict[str, Any]:
    layout, parts = config.study_defaults.layout, corpus_parts(gold, "gold")
    if not parts:
        raise LexadaptError("there is no gold file or sentence to score on")
    if model is not None and predictions is None:
        bundle = bundle_of(model, config, "model")
        sentences = sentences_of(parts, layout, bundle.predictor.tags)
        return score_model(bundle, sentences, config.resamples)
    if model is not None or predictions is None:
        raise LexadaptError("give either a model or `predictions`")
    # The words to drop help to align the two texts, so they go only afterwards.
    whole = list(sentences_of(parts, layout.model_copy(update={"drop_tags": []}), ()))
    warn_of_unmet(layout.model_copy(update={"boundary_tags": []}), tag_set(whole))
    given = corpus_parts(predictions, "predictions")
    theirs = list(sentences_of(given, Layout.plain(layout.encoding), tag_set(whole)))
    name = ", ".join(describe(p) for p in given if isinstance(p, Path)) or "`predictions`"
    return score_predictions(theirs, name, whole, layout.drop_tags, config.resamples)
