"""Sorting the test words into W1-W4."""

from pathlib import Path

from lexadapt.corpus.sentence import load_sentences, task_vocabulary
from lexadapt.paper.scores.word_lists import write_word_list
from lexadapt.pipeline.jobs.passed_on import training_set
from lexadapt.text.privacy import disguised
from lexadapt.vectors.lexicon import load_lexicon


def categorise(train: Path, test: Path, vectors: Path, categories: Path) -> None:
    """The taggers know a long number or an address by its shape, so it is listed as that."""
    v_task = set(map(disguised, task_vocabulary(training_set(train))))
    v_emb = load_lexicon(vectors).space.index
    forms = (disguised(form) for sentence in load_sentences(test) for form in sentence.forms)
    write_word_list(categories, forms, v_task, v_emb)
