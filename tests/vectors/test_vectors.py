import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors

from lexadapt import LexadaptError
from lexadapt.vectors.counting import count_contexts
from lexadapt.vectors.formats import write_word2vec
from lexadapt.vectors.learn import learn_vectors
from lexadapt.vectors.lexicon import open_lexicon, open_vectors
from lexadapt.vectors.space import Space
from lexadapt.vectors.stream import Texts

GLOVE = "été 1 0.5\nNew York -2 0.25\n"


@pytest.mark.parametrize(
    "name, content",
    [
        ("glove.txt", GLOVE.encode()),
        ("fasttext.vec", ("2 2\n" + GLOVE).replace("\n", " \n").encode()),
        ("windows.txt", ("\ufeff2 2\n" + GLOVE + "\n").replace("\n", "\r\n").encode()),
        ("glove.txt.gz", gzip.compress((GLOVE + "été 9 9\n").encode())),
    ],
)
def test_text_formats(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    space = open_vectors(tmp_path / name)
    assert (space.words, space.matrix.tolist()) == (["été", "New York"], [[1, 0.5], [-2, 0.25]])


@pytest.mark.parametrize("binary", [False, True])
def test_we_and_gensim_read_each_other(tmp_path, binary):
    space = Space(["a", "é", "c"], np.random.default_rng(0).normal(size=(3, 20)).astype("f4"))
    write_word2vec(space, tmp_path / "ours", binary)
    keyed = KeyedVectors.load_word2vec_format(str(tmp_path / "ours"), binary=binary)
    keyed.save_word2vec_format(str(tmp_path / "theirs"), binary=binary)
    again = open_vectors(tmp_path / "theirs")
    assert again.words == space.words
    assert np.array_equal(again.matrix, space.matrix)


def test_ready_vectors_are_keyed_as_the_taggers_look_words_up(tmp_path):
    (tmp_path / "v").write_bytes("L’ 1 1\nl' 2 2\n".encode() + b"caf\xc3 3 3\n")
    space = open_lexicon(tmp_path / "v").space
    assert (space.words, space.matrix[:, 0].tolist()) == (["l'", "caf\ufffd"], [1, 3])


@pytest.mark.parametrize(
    "content, message",
    [
        ("3 2\n" + GLOVE, "truncated: 2 vectors of 3"),
        (GLOVE + "x 1\n", "line 3: .* a word and 2 numbers"),
        (GLOVE + "x 0.1 0.2 0.3\n", "line 3"),
        (GLOVE + "x nan 1\n", "'x' holds NaN"),
        ("a 1 2\nb 1 2 3\n", "line 2"),
        (GLOVE + "x 1e39 1\n", "beyond the limit"),
        (f"{10**20} 2\n" + GLOVE, "truncated: 2 vectors"),
        (f"2 {10**20}\n" + GLOVE, "limit of 20,000 dimensions"),
        ("", "no vector"),
    ],
)
def test_bad_vector_files(tmp_path, content, message):
    (tmp_path / "v").write_text(content)
    with pytest.raises(LexadaptError, match=message):
        open_vectors(tmp_path / "v")


def test_every_method_gives_its_own_repeatable_vectors(written, config):
    small = {"epochs": 2, "fasttext": {"buckets": 500}, "nnlm": {"batch_size": 32, "hidden": 16}}
    changes = [{"method": m} for m in ("skipgram", "cbow", "fasttext", "nnlm")]
    matrices = set()
    for change in [*changes, {"loss": "hierarchical"}, {"window": 5}]:
        settings = config.hyperparameters({"vectors": small | change}).vectors
        (space, perplexity), (second, _) = (
            learn_vectors(Texts(written), settings, "cpu", 2) for _ in range(2)
        )
        assert np.array_equal(space.matrix, second.matrix)
        assert ("i" in space.index, "I" in space.index) == (True, False)
        assert (space.spell("reprinting") is not None) == (settings.method == "fasttext")
        if settings.method == "nnlm":
            assert 1 < perplexity < len(space.words) / 2
        matrices.add(space.matrix.tobytes())
    assert len(matrices) == 6


def test_every_word_of_a_very_long_line_is_trained(tmp_path, config):
    """An untrained vector keeps its first norm, which is below 0.3."""
    filler = [f"w{number % 300}" for number in range(15_000)]
    (tmp_path / "t").write_text(" ".join([*filler, *[f"late{n % 30}" for n in range(3000)]]) + "\n")
    space, _ = learn_vectors(Texts(tmp_path / "t"), config.vectors, "cpu", 1)
    late = space.matrix[space.rows(f"late{n}" for n in range(30))]
    assert np.linalg.norm(late, axis=1).min() > 0.5


def test_too_little_text(tmp_path, config):
    (tmp_path / "t").write_text("one line\n")
    with pytest.raises(LexadaptError, match="too little written text"):
        learn_vectors(Texts(tmp_path / "t"), config.vectors, "cpu", 1)


def test_count_vectors_tell_left_from_right(tmp_path, config):
    (tmp_path / "t").write_text("the cat\nthe Dog\nthe dog\nbird the\n")
    contexts = count_contexts([tmp_path / "t"], config.contexts)
    cat, dog, bird = (contexts.words.index[word] for word in ("cat", "dog", "bird"))
    matrix = contexts.words.matrix.astype(float)
    assert matrix[cat] @ matrix[dog] > 0.8 > 0.3 > matrix[cat] @ matrix[bird]
    assert contexts.usage[[cat, dog], 1].tolist() == [0, 0.5]


def test_vectors_that_are_all_alike_warn_a_system_that_reads_them(run, write):
    write("v", "".join(f"w{n} 100 {n / 50}\n" for n in range(50)))
    for system, is_warned in ("nn", True), ("crf", False):
        run("train", write("a", "w1/A w2/B"), "--vectors", "v", "--system", system, "-o", "m")
        assert ("nearly all alike" in run.said) == is_warned


def test_tiny_and_huge_vectors_keep_their_cosines(run, write):
    write("v", "a 1e-30 0\nb 1e14 1e14\nc 0 1\n")
    assert run("neighbours", "v", "a", "-n", 1).split()[2:] == ["b", "0.707"]
