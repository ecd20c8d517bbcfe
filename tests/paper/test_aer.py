import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lexadapt
from lexadapt.paper import aer

# Three anchors, at cosines 0.6, 0.8 and -0.6 from the fourth word.
INITIAL = np.array([[2, 0], [0, 1], [-1, 0], [3, 4]], float)
REFINED = np.array([[9, 0], [0, 15], [-1, 100], [3, 4]], float)


def test_the_equation_on_a_case_worked_by_hand():
    # α = (0.6, 0.8) / 1.4, so the shift is 3/7 × (7, 0) + 4/7 × (0, 14) = (3, 8).
    adapted = lexadapt.adapt(INITIAL, REFINED, k=2)
    np.testing.assert_allclose(adapted[3], [6, 12], rtol=1e-6)
    assert (adapted[:3] == REFINED[:3]).all()
    np.testing.assert_allclose(lexadapt.adapt(INITIAL, REFINED, k=1)[3], [3, 18])


def test_fewer_anchors_than_k_and_an_opposite_one():
    np.testing.assert_allclose(lexadapt.adapt(INITIAL, REFINED, k=50)[3], [6, 12], rtol=1e-6)


@pytest.mark.parametrize("vector", [[0, -1], [0, 0]], ids=["no-positive-cosine", "zero"])
def test_a_word_with_no_neighbour_stays(vector):
    initial, refined = (np.vstack([matrix[:3], vector]) for matrix in (INITIAL, REFINED))
    assert lexadapt.adapt(initial, refined)[3].tolist() == vector


def test_a_zero_anchor_lends_nothing():
    initial = np.array([[0.0, 0], [1, 0], [1, 1]])
    refined = np.array([[50.0, 50], [2, 0], [1, 1]])
    assert lexadapt.adapt(initial, refined, k=2)[2].tolist() == [2, 1]


@given(arrays(np.int8, (12, 3), elements=st.integers(-3, 3)), st.integers(1, 6))
def test_weights_are_positive_and_sum_to_one(matrix, k):
    weights = aer.mix(matrix.astype(np.float32), np.arange(4), k).weights
    has_neighbour = (matrix.astype(int) @ matrix[:4].T > 0).any(axis=1)
    assert (weights >= 0).all()
    np.testing.assert_allclose(weights.sum(axis=1)[has_neighbour], 1, rtol=1e-5)


def test_blocks_find_what_gensim_finds(monkeypatch):
    monkeypatch.setattr(aer, "_COSINES_PER_BLOCK", 1)
    matrix = np.random.default_rng(0).normal(size=(200, 8)).astype(np.float32)
    anchors = KeyedVectors(8)
    anchors.add_vectors([str(row) for row in range(40)], matrix[:40])
    expected = [[int(word) for word, _ in anchors.most_similar([v], topn=3)] for v in matrix]
    assert aer.mix(matrix, np.arange(40), 3).anchors.tolist() == expected


def test_gensim_vectors_with_other_vocabularies():
    initial, refined = KeyedVectors(2), KeyedVectors(2)
    initial.add_vectors(["a", "b", "c", "t"], INITIAL)
    refined.add_vectors(["new", "b", "a"], [[5, 5], REFINED[1], REFINED[0]])
    adapted = lexadapt.adapt(initial, refined, k=2)
    assert adapted.index_to_key == ["a", "b", "c", "t", "new"]
    np.testing.assert_allclose(adapted["t"], [6, 12], rtol=1e-6)
    assert initial["t"].tolist() == [3, 4]


@pytest.mark.parametrize("config, expected", [("{}", [6, 12]), ("aer: {k: 1}", [3, 18])])
def test_the_command_takes_three_neighbours_unless_told_otherwise(run, write, config, expected):
    for name, matrix in ("initial", INITIAL), ("refined", REFINED):
        write(name, "".join(f"w{row} {x} {y}\n" for row, (x, y) in enumerate(matrix)))
    run("adapt", "initial", "refined", "-o", "out.txt", "--config", write("my.yaml", config))
    np.testing.assert_allclose(KeyedVectors.load_word2vec_format("out.txt")["w3"], expected, 1e-5)


def test_weight_decay_needs_the_seen_words():
    decayed = REFINED * [[1], [1], [1], [0.9]]
    with pytest.raises(lexadapt.LexadaptError, match="every vector has moved"):
        lexadapt.adapt(INITIAL, decayed)
    for seen in ([0, 1], [True, True, False, False]):
        np.testing.assert_allclose(lexadapt.adapt(INITIAL, decayed, seen=seen)[3], [6, 12], 1e-6)


@pytest.mark.parametrize(
    "refined, message",
    [(INITIAL, "no word was refined"), (REFINED[:2], "one shape"), (REFINED * np.nan, "NaN")],
)
def test_bad_arrays(refined, message):
    with pytest.raises(lexadapt.LexadaptError, match=message):
        lexadapt.adapt(INITIAL, refined)


def test_the_ridge_map_recovers_a_linear_shift():
    initial = np.random.default_rng(0).normal(size=(300, 4))
    shifts = aer.ridge_inputs(initial) @ np.arange(20).reshape(5, 4)
    learned = aer.ridge_map(initial, shifts, 1e-6)
    np.testing.assert_allclose(learned, np.arange(20).reshape(5, 4), atol=1e-3)
