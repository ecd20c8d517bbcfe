"""Trees, edit scripts and spans, apart from any network."""

from itertools import product

import numpy as np
import pytest
from helpers import sentence
from hypothesis import given
from hypothesis import strategies as st

from lexadapt.layers import edit_scripts, spans, tree_decoding
from lexadapt.layers.kinds import new_layer
from lexadapt.layers.layer import TaggedWords
from lexadapt.taggers.data import TrainingData


def is_tree(heads):
    def reaches_the_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return not word

    return list(heads).count(0) == 1 and all(map(reaches_the_root, range(1, len(heads) + 1)))


@given(st.integers(1, 5), st.integers(0, 999))
def test_the_decoder_finds_the_best_tree_with_one_root(words, seed):
    scores = np.random.default_rng(seed).normal(size=(words, words))
    best = max(
        filter(is_tree, product(range(words + 1), repeat=words)),
        key=lambda heads: sum(scores[i, (head or i + 1) - 1] for i, head in enumerate(heads)),
    )
    assert tree_decoding.best_tree(scores) == list(best)


def test_marks_hang_from_the_dependent_phrase_beside_them():
    # "well , he came , I think ."
    is_spoken = [True, False, True, True, False, True, True, False]
    heads = new_layer("head", []).with_marks([3, 3, 0, 5, 3], ["x"] * 8, is_spoken)
    assert heads == [4, 1, 4, 0, 7, 7, 4, 4]


def test_heads_are_numbered_anew_when_words_go():
    whole = sentence("a/X b/X c/X d/X")._replace(layers={"head": [2, 4, None, 0]})
    assert whole.only([True, False, True, True]).layers == {"head": [3, None, 0]}


@given(*[st.text("abABßİé -", min_size=1)] * 2)
def test_an_edit_script_gives_back_the_lemma(form, lemma):
    assert edit_scripts.apply_script(edit_scripts.script_of(form, lemma), form) == lemma


@pytest.mark.parametrize("form, lemma", [("Cries", "cry"), ("is", None), ("ties", "ty")])
def test_an_edit_script_carries_over_to_words_with_its_ending(form, lemma):
    assert edit_scripts.apply_script(edit_scripts.script_of("tries", "try"), form) == lemma


def test_no_edit_script_spells_a_number():
    said = sentence("00.00.00.00/NUM")._replace(layers={"lemma": ["06123456"]})
    assert new_layer("lemma", []).learning(TrainingData([said])).labels == [edit_scripts.UNCHANGED]


def test_a_span_opens_with_b():
    assert spans.made_valid(["I-A", "I-A", "I-B", "O", "I-B"]) == ["B-A", "I-A", "B-B", "O", "B-B"]
    assert spans.are_valid_bio([["B-A", "I-A", "O"]]) and not spans.are_valid_bio([["O", "I-A"]])


def test_a_word_that_is_its_own_lemma_teaches_no_capitals():
    assert edit_scripts.apply_script(edit_scripts.script_of("MH", "MH"), "mh") == "mh"
    assert edit_scripts.apply_script(edit_scripts.script_of("i", "I"), "i") == "I"


def test_the_other_tagset_agrees_with_the_tag():
    speech = sentence("to/TO Ada/NNP")._replace(layers={"upos": ["PART", "PROPN"]})
    layer = new_layer("upos", []).learning(TrainingData([speech]))
    prefers_propn = np.array([[0, 9], [0, 9]])
    assert layer.decode(prefers_propn, TaggedWords(["to", "x"], ["TO", "new"])) == ["PART", "PROPN"]
