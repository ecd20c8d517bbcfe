from itertools import pairwise

import pytest
from helpers import own_study, sentence
from hypothesis import given
from hypothesis import strategies as st
from one_process import snakemake

from lexadapt import LexadaptError
from lexadapt.corpus.selection import choose, draw_sentences
from lexadapt.corpus.sentence import (
    Sentence,
    by_dialog,
    count_words,
    load_sentences,
    task_vocabulary,
)
from lexadapt.corpus.settings import Draw
from lexadapt.paper.categories import category
from lexadapt.paper.partitions import partition, split

forms = st.lists(
    st.sampled_from(["a", "A", "l'", "l’", "é", "e\u0301", "b", "c"]), min_size=1, max_size=6
)
sentences = st.builds(
    lambda dialog, words: Sentence(dialog, "1", words, ["X"] * len(words), []),
    st.sampled_from("pqrstuv"),
    forms,
)
corpora = st.lists(sentences, min_size=1, max_size=25)


@given(corpora, st.sampled_from(["words", "dialogs"]), st.data())
def test_partitions_are_nested_and_just_large_enough(corpus, unit, data):
    pool = split([corpus], [], [], interleave=False).pool
    measure = count_words if unit == "words" else lambda part: len(by_dialog(part))
    sizes = sorted(data.draw(st.lists(st.integers(1, measure(pool)), min_size=3, max_size=3)))
    parts = [partition(pool, "D", size, unit) for size in [*sizes, None]]
    assert all(larger[: len(smaller)] == smaller for smaller, larger in pairwise(parts))
    for size, part in zip(sizes, parts, strict=False):
        assert measure(part) >= size
        assert measure(part[:-1]) < size if unit == "words" else measure(part) == size


named = corpora.map(lambda corpus: [s._replace(forms=[s.dialog] * len(s.forms)) for s in corpus])


@given(named, named, named, named, st.booleans())
def test_only_tested_dialogs_leave_the_pool(first, second, dev, test, interleave):
    sides = split([first, second], dev, test, interleave)
    tested = {s.dialog for s in test}
    assert sorted(sides.pool) == sorted(s for s in first + second + dev if s.dialog not in tested)
    assert not {s.dialog for s in sides.dev} & {s.dialog for s in first + second + test}


def test_sources_take_turns_and_a_shared_dialog_is_named(caplog):
    a1, a2, a3, b1, shared = (
        sentence(f"{name}/X", name) for name in ["a1", "a2", "a3", "b1", "both"]
    )
    assert split([[a1, a2, a3], [b1]], [shared], [shared], True).pool == [a1, b1, a2, a3]
    assert "dialog both is in the test set too" in caplog.text


def test_a_partition_larger_than_the_corpus():
    with pytest.raises(LexadaptError, match=r"D50 asks for 50 dialogs.* hold 1"):
        partition([sentence("x/X")], "D50", 50, "dialogs")


def test_table_1_of_the_paper():
    kinds = [
        category(form, {"l'", "euh"}, {"l'", "été"}) for form in ["L’", "E\u0301TÉ", "euh", "z"]
    ]
    assert kinds == ["W1", "W2", "W3", "W4"]


@given(corpora, corpora, forms)
def test_more_training_only_turns_w2_into_w1_and_w4_into_w3(small, extra, test):
    before, after = set(task_vocabulary(small)), set(task_vocabulary(small + extra))
    for form in test:
        move = category(form, before, {"a", "é"}), category(form, after, {"a", "é"})
        assert move[0] == move[1] or move in [("W2", "W1"), ("W4", "W3")]


@given(st.lists(forms), st.integers(1, 30))
def test_selection_keeps_to_its_budget(turns, budget):
    chosen = choose(turns, budget)
    assert sum(len(turns[i]) for i in chosen) <= budget
    assert len({tuple(turns[i]) for i in chosen}) == len(chosen)


def test_selection_prefers_frequent_words_not_yet_covered():
    turns = [["a", "b"], ["b", "a"], ["b", "a"], ["x", "y"], ["c", "d"], ["c", "d"]]
    assert choose(turns, 4) == [0, 4]


def test_selection_reads_no_tag(calls):
    blank = [s._replace(tags=[]) for s in calls]
    draw = Draw(method="chosen", seed=None)
    ours, blind = (draw_sentences(pool, 300, draw) for pool in (calls, blank))
    assert [s.forms for s in ours] == [s.forms for s in blind]
    assert len(task_vocabulary(ours)) > len(task_vocabulary(partition(calls, "D", 300, "words")))


def test_a_copy_of_a_test_dialog_leaves_training_under_any_name(calls, caplog):
    first, second, third = by_dialog(calls)[:3]
    copy = [s._replace(dialog="copy", forms=[f.upper() for f in s.forms]) for s in second]
    assert split([first + copy + third], [], second, False).pool == first + third
    assert "dialog copy repeats" in caplog.text


def test_files_of_one_name_are_different_dialogs(write, tmp_path):
    names = ["train/jan/001.tsv", "train/feb/001.tsv", "train/002.tsv", "test/002.tsv"]
    for number, name in enumerate(names):
        write(name, f"word{number}\tX\n")
    options = own_study(tmp_path, train=names[:3], test=names[3])
    snakemake(tmp_path, "results/own/conllu/test.conllu", *options)
    pool = load_sentences(tmp_path / "results/own/corpus/pool.jsonl")
    assert [s.dialog for s in pool] == ["jan/001", "feb/001", "train/002"]
