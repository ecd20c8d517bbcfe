"""Tagging the test or the dev set with trained runs."""

import json
import time
from itertools import chain
from pathlib import Path

from lexadapt.core.outputs import write_text
from lexadapt.corpus.sentence import count_words, load_sentences
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.pipeline.jobs.folders import lexicon_of, notes_of, run_of
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import System


def predict(
    out: Path,
    system: System,
    trained: Path,
    seeds: list[int],
    lexicon: list[Path],
    corpus: Path,
    scored_on: str,
    vocabulary: Path,
    accelerator: str,
) -> None:
    sentences, loaded = load_sentences(corpus / f"{scored_on}.jsonl"), lexicon_of(lexicon)
    v_emb = (loaded if vocabulary in lexicon else lexicon_of([vocabulary])).space.index
    inherited = {key: value for folder in lexicon for key, value in notes_of(folder).items()}
    for seed in seeds:
        predictor = Predictor(run_of(trained, seed), loaded, system, accelerator)
        began = time.process_time()
        tags = predictor.tag([sentence.forms for sentence in sentences]).tags
        speed = count_words(sentences) / max(time.process_time() - began, 1e-6)
        write_predictions(out / f"seed{seed}.tsv", sentences, chain(*tags), predictor.v_task, v_emb)
        notes = inherited | notes_of(trained, seed) | {"words_per_second": speed}
        write_text(out / f"seed{seed}.json", json.dumps(notes))
