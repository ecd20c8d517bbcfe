"""Another tool's tags, as a prediction file."""

from itertools import islice
from pathlib import Path

from lexadapt.corpus.alignment import same_words
from lexadapt.corpus.reader import read_like
from lexadapt.corpus.sentence import load_sentences, tag_set
from lexadapt.corpus.tags import refuse_other_tagset
from lexadapt.paper.categories import categoriser
from lexadapt.paper.scores.predictions import side_by_side, write_predictions
from lexadapt.paper.scores.word_lists import vocabularies


def read_outside(files: list[Path], test: Path, categories: Path, predictions: Path) -> None:
    gold = load_sentences(test)
    tags, name = tag_set(gold), ", ".join(map(str, files))
    theirs = [sentence for path in files for sentence in read_like(path, "utf-8", tags)]
    predicted = same_words(gold, theirs, name)
    refuse_other_tagset(tags, set(predicted), name, "a heading such as `tag`")
    remaining = iter(predicted)
    tags_of = [list(islice(remaining, len(sentence.forms))) for sentence in gold]
    columns = side_by_side(gold, tags_of, categoriser(*vocabularies(categories)))
    write_predictions(predictions, columns)
