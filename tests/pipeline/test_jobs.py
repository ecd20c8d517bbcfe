"""The rules' functions, called without Snakemake."""

from helpers import TINY, sentence

import lexadapt
from lexadapt.models.bundle import Bundle
from lexadapt.pipeline.jobs.passed_on import EVERY_SEED, run_of, save_training_sets
from lexadapt.pipeline.jobs.seeds import Housekeeping
from lexadapt.pipeline.jobs.systems import bilstm, crf

ONE_SEED = {"task": "tag", "seeds": [1], "housekeeping": Housekeeping(), "threads": 1}


def test_the_crf_is_trained_from_paths_and_settings(tmp_path, calls, config, models):
    train, runs = tmp_path / "train.json", tmp_path / "crf.zip"
    save_training_sets({EVERY_SEED: calls[:400]}, train)
    crf.train(train, runs, config.crf, **ONE_SEED)
    weights = (
        run.parts["learned"].arrays["crfsuite"] for run in (run_of(runs, 1), models["crf"].run)
    )
    assert next(weights).tobytes() == next(weights).tobytes()


def test_the_workflow_and_the_api_leave_out_what_an_earlier_model_did(tmp_path, config, models):
    model, earlier = models["bilstm"], tmp_path / "earlier.model"
    defaults = model.defaults.model_copy(update={"drop_tags": ["PAUSE"]})
    Bundle(model.run, model.lexicon, model.system, defaults).save(earlier)
    speech = [sentence("the/DET +/PAUSE printer/NOUN")] * 3
    train, runs = tmp_path / "train.json", tmp_path / "bilstm.zip"
    save_training_sets({EVERY_SEED: speech}, train)
    more = {"accelerator": "cpu", "layers": [], "hides_layers": False, "start_from": earlier}
    bilstm.train(train, runs, tmp_path / "losses", config.bilstm, **ONE_SEED, **more)
    pairs = [list(zip(s.forms, s.tags, strict=True)) for s in speech]
    lexadapt.train(pairs, start_from=earlier, config=TINY).save(tmp_path / "api.model")
    tags = Bundle.load(tmp_path / "api.model").run.values["tags"]
    assert run_of(runs, 1).values["tags"] == tags and "PAUSE" not in tags
