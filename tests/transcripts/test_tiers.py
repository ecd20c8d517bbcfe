"""The tiers that `tag` adds to ELAN and TextGrid, as other tools and we read them back."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pympi
import pytest
from helpers import CASES, FIXTURES, MODEL
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid

import lexadapt
from lexadapt.corpus.reader import read_corpus
from lexadapt.transcripts.writers.timing import word_spans

CALLS, LAYERED = CASES / "transcripts", FIXTURES / "format3/layers.model"
each_format = pytest.mark.parametrize("output", ["out.eaf", "out.TextGrid"])


def labels(path, tier):
    """Returns a tier's start, end and text, as pympi or praatio reads them."""
    if not path.endswith(".eaf"):
        grid = textgrid.openTextgrid(path, includeEmptyIntervals=False, reportingMode="error")
        assert textgrid.openTextgrid(path, includeEmptyIntervals=True).validate("error")
        return list(map(tuple, grid.getTier(tier).entries))
    annotations = pympi.Elan.Eaf(path).get_annotation_data_for_tier(tier)
    return [(start / 1000, end / 1000, text) for start, end, text, *_ in annotations]


@pytest.mark.parametrize("name", ["call.TextGrid", "call.eaf"])
def test_tiers_are_added_and_all_else_is_kept(run, name):
    run("tag", MODEL, CALLS / name, "-o", name)
    before, after = (lexadapt.read_turns(path) for path in (CALLS / name, name))
    assert [turn[1:] for turn in after] == [turn[1:] for turn in before]
    if name.endswith(".eaf"):
        old, new = (ElementTree.parse(path).iter() for path in (CALLS / name, name))
        assert {(e.tag, *e.items()) for e in old} < {(e.tag, *e.items()) for e in new}
    else:
        words, tags = (labels(name, f"Client-{kind}") for kind in ("words", "pos"))
        assert [(w[2], t[2]) for w, t in zip(words, tags, strict=True)][:2] == [
            ("uh", "INTJ"),
            ("my", "PRON"),
        ]
        assert (words[0][0], words[-1][1]) == (2.4, 5)


@each_format
def test_a_recognisers_words_keep_their_times(run, output):
    run("tag", MODEL, CALLS / "call.ctm", "-o", output)
    assert labels(output, "A-words")[0][:2] == labels(output, "A-pos")[0][:2] == (0.5, 0.8)
    assert {turn.speaker for turn in lexadapt.read_turns(output)} == {"A", "B"}


@each_format
@pytest.mark.parametrize(
    "source",
    [*(CALLS / f"call.{x}" for x in ("ctm", "srt", "eaf", "TextGrid")), CALLS / "whisper.json"]
    + [CASES / "kinds" / x for x in ("aligner.TextGrid", "chronological.TextGrid", "otter.txt")],
    ids=lambda path: path.name,
)
def test_a_round_trip_gives_back_every_layer(run, layout, source, output):
    for name in (output, "out.conllu"):
        run("tag", LAYERED, source, "-o", name)
    ours, expected = (read_corpus([Path(name)], layout) for name in (output, "out.conllu"))
    for sentence in expected:
        del sentence.layers["upos"]
    assert sorted((s.forms, s.tags, sorted(s.layers.items())) for s in ours) == sorted(
        (s.forms, s.tags, sorted(s.layers.items())) for s in expected
    )
    assert len(lexadapt.read_turns(output)) == len(lexadapt.read_turns(source))


def test_corrections_made_in_other_tools_are_scored_and_trained_on(run):
    run("tag", MODEL, CALLS / "call.srt", "-o", "a.TextGrid")
    run("tag", MODEL, CALLS / "call.ctm", "-o", "a.eaf")
    grid = textgrid.openTextgrid("a.TextGrid", includeEmptyIntervals=False)
    tier = grid.getTier(next(name for name in grid.tierNames if name.endswith("-pos")))
    tier.insertEntry((*tier.entries[0][:2], "SYM"), "replace", "silence")
    grid.save("a.TextGrid", "short_textgrid", includeBlankSpaces=True)
    document = pympi.Elan.Eaf("a.eaf")
    references = document.tiers["A-pos"][1]
    key, (parent, _, *rest) = next(iter(references.items()))
    references[key] = (parent, "SYM", *rest)
    document.to_file("b.eaf")
    for name in ("a.TextGrid", "b.eaf"):
        [confusion] = json.loads(run("evaluate", MODEL, name, "--json"))["confusions"]
        assert (confusion["gold"], confusion["errors"]) == ("SYM", 1)
    run("train", "a.TextGrid", "b.eaf", "--system", "crf", "-o", "m")
    assert json.loads(run("evaluate", "m", "b.eaf", "--json"))["training_error"]


@each_format
def test_turns_that_overlap_their_own_speaker_lose_no_word(run, write, layout, output):
    write("a.csv", "speaker,start,end,text\nAda,1,3,my bus\nAda,2,2,oh yes\nAda,3,4,no\n")
    run("tag", MODEL, "a.csv", "-o", output)
    assert [s.forms for s in read_corpus([Path(output)], layout)] == [
        ["my", "bus"],
        ["oh", "yes"],
        ["no"],
    ]
    assert labels(output, "Ada") == [(1, 3, "my bus"), (3, 4, "no")]


def test_what_cannot_be_done_is_refused_with_its_cause(run):
    assert "no turn with a time" in run("tag", MODEL, "--to", "elan", stdin="yes", fails=True)
    assert "no tiers such as" in run("evaluate", MODEL, CALLS / "call.eaf", fails=True)
    run("tag", MODEL, CALLS / "call.eaf", "-o", "once.eaf")
    run("tag", MODEL, "once.eaf", "-o", "twice.eaf")
    assert "was tagged 2 times" in run("evaluate", MODEL, "twice.eaf", fails=True)


times = st.integers(0, 30).map(lambda number: number / 10)


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "word", ","]), st.none() | st.tuples(times, times)),
        min_size=1,
    )
)
def test_any_words_get_intervals_in_order_within_their_turn(timed):
    spans = word_spans(*zip(*timed, strict=True), (1, 2))
    edges = [1, *(edge for span in spans for edge in span), 2]
    assert len(spans) == len(timed) and edges == sorted(edges) and all(a < b for a, b in spans)
