"""What `--start-from` gains at D10, from a model that knows only the study's written treebank."""

import measure  # isort: skip

from statistics import mean

from lexadapt.corpus.sentence import Sentence, count_words, load_sentences
from lexadapt.models.build import Extras, fit_model
from lexadapt.models.bundle import Bundle, Memory
from lexadapt.pipeline.jobs.folders import lexicon_of

SEEDS = (1, 2, 3)


def error(model: Bundle, test: list[Sentence]) -> float:
    guessed = (tag for tags in model.predictor.tag([s.forms for s in test]).tags for tag in tags)
    gold = (tag for sentence in test for tag in sentence.tags)
    return 100 * sum(map(str.__ne__, gold, guessed)) / count_words(test)


def compare(study: measure.Study) -> None:
    inputs, recipe = study.runs.inputs, study.runs.usual
    parts = inputs.lexicon(recipe, recipe.system("bilstm").needs)
    lexicon = lexicon_of(list(map(study.folder, parts)))
    speech, test = study.sentences("D10"), study.sentences("test")
    written = load_sentences(study.folder(inputs.treebank) / "train.jsonl")
    memory = Memory.of(speech, inputs.study.tokeniser, 1)
    earlier = fit_model("bilstm", written, lexicon, recipe, memory, SEEDS[0])
    starts = {"from nothing": (lexicon, Extras()), "adapted": (None, Extras(start_from=earlier))}
    for name, (vectors, extras) in starts.items():
        began = measure.cpu_time()
        models = [fit_model("bilstm", speech, vectors, recipe, memory, s, extras) for s in SEEDS]
        seconds = (measure.cpu_time() - began) / len(SEEDS)
        print(f"  {name}: {mean(error(m, test) for m in models):.2f}, in {seconds:.0f} s a seed")


if __name__ == "__main__":
    parser = measure.parser(__doc__)
    parser.add_argument("study", help="one whose target `resources` is built")
    options = parser.parse_args()
    compare(measure.Study(options.study, options))
