"""Another tool's tags, as prediction files."""

from pathlib import Path

from lexadapt.corpus.alignment import same_words
from lexadapt.corpus.reader import read_like
from lexadapt.corpus.sentence import load_sentences, tag_set, task_vocabulary
from lexadapt.corpus.tags import warn_of_other_tagset
from lexadapt.evaluation.predictions import write_predictions
from lexadapt.pipeline.jobs.folders import lexicon_of


def read(out: Path, files: list[list[Path]], corpus: Path, speech: Path, vocabulary: Path) -> None:
    test = load_sentences(corpus / "test.jsonl")
    tags = tag_set(test)
    v_task = set(task_vocabulary(load_sentences(speech / "train.jsonl")))
    v_emb = lexicon_of([vocabulary]).space.index
    for seed, paths in enumerate(files, 1):
        name = ", ".join(map(str, paths))
        predicted = same_words(
            test, [s for path in paths for s in read_like(path, "utf-8", tags)], name
        )
        warn_of_other_tagset(tags, set(predicted), name)
        write_predictions(out / f"seed{seed}.tsv", test, predicted, v_task, v_emb)
