"""A trained run as the self-contained model that a user would get."""

import json
import time
from pathlib import Path

from lexadapt.corpus.sentence import count_words, load_sentences
from lexadapt.io.outputs import scratch_folder, write_text
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.models.disguise import disguised_speech
from lexadapt.pipeline.jobs.passed_on import run_of, training_set
from lexadapt.taggers.predictor import Predictor
from lexadapt.taggers.system import System
from lexadapt.tokeniser.settings import TokeniserRules
from lexadapt.vectors.lexicon import load_lexicon


def export_model(
    system: System,
    seed: int,
    rules: TokeniserRules,
    temperature: float,
    trained: Path,
    train: Path,
    vectors: Path,
    model: Path,
    contexts: Path | None = None,
    frozen: Path | None = None,
) -> None:
    defaults = TaggingDefaults.of(disguised_speech(training_set(train, seed)), rules, temperature)
    Bundle.of(
        run_of(trained, seed), load_lexicon(vectors, contexts, frozen), system, defaults
    ).save(model)


def measure_costs(
    system: System,
    seed: int,
    accelerator: str,
    trained: Path,
    test: Path,
    costs: Path,
    vectors: Path | None = None,
    contexts: Path | None = None,
    frozen: Path | None = None,
) -> None:
    run, lexicon, sentences = (
        run_of(trained, seed),
        load_lexicon(vectors, contexts, frozen),
        load_sentences(test),
    )
    predictor = Predictor(run, lexicon, system, accelerator)
    began = time.process_time()
    predictor.tag([sentence.forms for sentence in sentences])
    speed = count_words(sentences) / max(time.process_time() - began, 1e-6)
    no_rules = TokeniserRules(prefixes=[], suffixes=[], whole=[], contractions={})
    defaults = TaggingDefaults(tokeniser=no_rules, column=4, drop_tags=[], temperature=1)
    with scratch_folder(costs.parent) as scratch:
        Bundle.of(run, lexicon, system, defaults).save(model := Path(scratch, "model"))
        megabytes = model.stat().st_size / 1e6
    write_text(costs, json.dumps({"words_per_second": speed, "megabytes": megabytes}))
