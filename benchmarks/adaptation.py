"""What `--start-from` gains at D10, from a model that knows only the study's written treebank."""

import measure  # isort: skip

from statistics import mean

from lexadapt.corpus.sentence import Sentence, count_words
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import Bundle, TaggingDefaults
from lexadapt.pipeline.jobs.passed_on import training_set
from lexadapt.pipeline.stages.speech import read_treebank
from lexadapt.taggers.training import Material, Trained

SEEDS = (1, 2, 3)


def error(model: Bundle, test: list[Sentence]) -> float:
    guessed = (tag for tags in model.predictor.tag([s.forms for s in test]).tags for tag in tags)
    gold = (tag for sentence in test for tag in sentence.tags)
    return 100 * sum(map(str.__ne__, gold, guessed)) / count_words(test)


def compare(study: measure.Study) -> None:
    recipe, lexicon = study.setup.recipe, study.lexicon("bilstm")
    speech, test = study.sentences("D10"), study.sentences("test")
    written = training_set(study.built(read_treebank(study.setup).file()))
    defaults = TaggingDefaults.of(speech, study.setup.study.tokeniser, 1)
    earlier = fit_model("bilstm", Material(written, lexicon), recipe, defaults, SEEDS[0])
    starts = {
        "from nothing": Material(speech, lexicon),
        "adapted": Material(speech, start_from=Trained(earlier.run, earlier.lexicon)),
    }
    for name, material in starts.items():
        began = measure.cpu_time()
        models = [fit_model("bilstm", material, recipe, defaults, seed) for seed in SEEDS]
        seconds = (measure.cpu_time() - began) / len(SEEDS)
        print(f"  {name}: {mean(error(m, test) for m in models):.2f}, in {seconds:.0f} s a seed")


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("study", help="one whose target `resources` is built")
    options = parser.parse_args()
    compare(measure.Study(options.study, options))
