"""word2vec and fastText, by gensim."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from threadpoolctl import threadpool_limits

from lexadapt.core.errors import LexadaptError
from lexadapt.core.machine import allotted_cores
from lexadapt.core.progress import progress
from lexadapt.io.native_paths import in_ascii
from lexadapt.io.outputs import scratch_folder
from lexadapt.vectors.settings import VectorSettings
from lexadapt.vectors.space import Space

# gensim trains on no more of a line than this, and says nothing of the rest.
_LONGEST_LINE = 10_000
_WORDS_PER_PIECE = 1_000


class _Epochs(CallbackAny2Vec):
    def __init__(self, bar: Any) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update()


def train_word2vec(files: Sequence[Path], settings: VectorSettings, threads: int) -> Space:
    model, files = untrained_model(settings, threads), [file.absolute() for file in files]
    with (
        scratch_folder(files[0].parent) as folder,
        in_ascii(folder / "text") as lowered,  # a str: a Path hangs gensim
        threadpool_limits(1),  # gensim's workers each call BLAS
        progress(settings.method, "epochs", settings.epochs) as bar,
    ):
        with open(lowered, "w", encoding="utf-8") as copy:
            for file in files:
                with file.open(encoding="utf-8") as lines:
                    copy.writelines(_short_lines(map(str.lower, lines)))
        try:
            model.build_vocab(corpus_file=lowered)
        except IndexError:  # the Huffman tree of an empty vocabulary
            model.wv.index_to_key = []
        if len(model.wv.index_to_key) < 2:
            raise LexadaptError(
                f"too little written text: fewer than two words occur min_count = "
                f"{settings.min_count} times"
            )
        model.train(
            corpus_file=lowered,
            total_examples=model.corpus_count,
            total_words=model.corpus_total_words,
            epochs=settings.epochs,
            callbacks=[_Epochs(bar)],
        )
    words, matrix = list(model.wv.index_to_key), model.wv.vectors
    if settings.method == "fasttext":
        return Space(words, matrix, model.wv.vectors_ngrams, [model.wv.min_n, model.wv.max_n])
    return Space(words, matrix)


def _short_lines(lines: Iterable[str]) -> Iterator[str]:
    """Yields the lines, with one that is too long for gensim cut into pieces."""
    for line in lines:
        if line.count(" ") < _LONGEST_LINE:
            yield line
            continue
        words = line.split()
        for start in range(0, len(words), _WORDS_PER_PIECE):
            yield " ".join(words[start : start + _WORDS_PER_PIECE]) + "\n"


def untrained_model(settings: VectorSettings, threads: int) -> Word2Vec:
    hierarchical = settings.loss == "hierarchical"
    shared = {
        "vector_size": settings.dimensions,
        "sg": int(settings.method != "cbow"),
        "hs": int(hierarchical),
        "negative": 0 if hierarchical else settings.negatives,
        "window": settings.window,
        "min_count": settings.min_count,
        "seed": settings.seed,
        # Workers race to update the same rows, so only one alone repeats itself.
        "workers": 1 if settings.repeatable else min(threads, allotted_cores()),
    }
    if settings.method == "fasttext":
        grams = settings.fasttext
        return FastText(**shared, min_n=grams.min_n, max_n=grams.max_n, bucket=grams.buckets)
    return Word2Vec(**shared)
