"""The dev error of each layer, and of the tag on lower-cased input, for `bilstm`."""

import measure  # isort: skip

from statistics import mean

from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.evaluation.tally import score_model
from lexadapt.layers.choice import chosen_layers, without_blank_features
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.pipeline.jobs.passed_on import training_set
from lexadapt.pipeline.stages.speech import read_treebank
from lexadapt.taggers.annotation import annotate
from lexadapt.taggers.training import Material


def figures(model: Bundle, dev: list[Sentence]) -> dict[str, float]:
    scores = score_model(model, dev, resamples=10)
    lowered = [s._replace(forms=[form.lower() for form in s.forms]) for s in dev]
    began = measure.cpu_time()
    annotate(model.predictor, [sentence.forms for sentence in dev])
    return {
        "words/s": count_words(dev) / (measure.cpu_time() - began),
        "tag": scores["All"],
        "tag, lower-cased": score_model(model, lowered, resamples=10)["All"],
        **{name: layer["error"] for name, layer in scores["layers"].items()},
    }


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("study")
    parser.add_argument("size")
    parser.add_argument("--layers", nargs="*", default=[])
    parser.add_argument("--treebank", action="store_true", help="after the target `resources`")
    parser.add_argument("--tags-alone", action="store_true", help="hide the speech's layers")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    study = measure.Study(options.study, options)
    speech, written = without_blank_features(study.sentences(options.size)), []
    if options.tags_alone:
        speech = [sentence._replace(layers={}) for sentence in speech]
    if options.treebank:
        written = training_set(study.built(read_treebank(study.setup).file()))
    layers = chosen_layers(options.layers, speech, written)
    material = Material(speech, study.lexicon("bilstm"), written, layers=layers)
    defaults, runs = TaggingDefaults.of(speech, study.setup.study.tokeniser, 1), []
    for seed in range(1, options.seeds + 1):
        start = measure.cpu_time()
        model = fit_model("bilstm", material, study.setup.recipe, defaults, seed)
        seconds = measure.cpu_time() - start
        runs.append(figures(model, study.sentences("dev")) | {"seconds": seconds})
    print("; ".join(f"{name}: {mean(run[name] for run in runs):.2f}" for name in runs[0]))
