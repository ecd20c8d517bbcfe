"""The test error of `--start-from` at D10, from a model that knows only the written treebank."""

import measure  # isort: skip

from statistics import mean

from lexadapt.corpus.reader import read_like
from lexadapt.corpus.sentence import tag_set
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import TaggingDefaults
from lexadapt.taggers.data import Trained, TrainingData


def adapted_error(study: measure.Study) -> float:
    recipe, speech, test = (
        study.setup.hyperparameters,
        study.sentences("D10"),
        study.sentences("test"),
    )
    files = study.setup.files(*study.setup.study.treebanks)
    written = [s for file in files for s in read_like(file.path, "utf-8", tag_set(speech))]
    defaults = TaggingDefaults.of(speech, study.setup.study.tokeniser, 1)
    earlier = fit_model(
        "bilstm", TrainingData(written, study.lexicon("bilstm")), recipe, defaults, 1
    )
    material = TrainingData(speech, start_from=Trained(earlier.run, earlier.lexicon))
    models = (fit_model("bilstm", material, recipe, defaults, seed) for seed in study.setup.seeds)
    return mean(measure.error(model, test) for model in models)


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    rows = ([name, adapted_error(measure.Study(name, options))] for name in measure.STUDIES)
    measure.table("adaptation", "study error", rows, options)
