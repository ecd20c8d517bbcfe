"""What we write, we read back: as it is, and after the edits that people make."""

import json

import pytest
from praatio import textgrid

import lexadapt
from lexadapt.corpus.reader import read_corpus

CALL = """start,end,speaker,text
0,5,Ada,the dogs kicked Bo Lind the cat called the door
5,9,Bo,"Uh, the the clerk painted the lamps. ""The birds helped Kim Ito!"" =x"
9,12,Bo,the ca- the cats uh asked the friend
"""


@pytest.mark.parametrize("kind", ["conllu", "tsv", "jsonl", "vrt", "xlsx", "TextGrid", "eaf"])
def test_a_model_makes_no_error_on_its_own_output(run, write, starter, kind):
    run("tag", starter, write("call.csv", CALL), "-o", f"out.{kind}")
    scores = json.loads(run("evaluate", starter, f"out.{kind}", "--json"))
    errors = {name: layer["error"] for name, layer in scores["layers"].items()}
    assert errors.keys() >= {"lemma", "feats", "las", "sentences", "disfluency"}
    assert scores["All"] == 0 and set(errors.values()) == {0}


@pytest.fixture
def edited(run, write, starter, layout, tmp_path):
    """Changes the intervals of Ada's tiers, and returns her words as `word/lemma/head's word`."""
    run("tag", starter, write("call.csv", CALL), "-o", "out.TextGrid")

    def edited(change, *kinds):
        grid = textgrid.openTextgrid("out.TextGrid", includeEmptyIntervals=False)
        for tier in grid.tiers:
            if tier.name.startswith("Ada-") and (not kinds or tier.name[4:] in kinds):
                entries = change(list(map(tuple, tier.entries)), grid.getTier("Ada-pos").entries)
                changed = tier.new(entries=entries)
                grid.replaceTier(tier.name, changed) if tier.name != "Ada-pos" else last.append(
                    changed
                )
        for tier in last:
            grid.replaceTier(tier.name, tier)
        grid.save("edited.TextGrid", "long_textgrid", includeBlankSpaces=True)
        sentences = [
            s for s in read_corpus([tmp_path / "edited.TextGrid"], layout) if "Ada" in s.name
        ]
        return " | ".join(
            " ".join(
                f"{form}/{lemma}/{'?' if head is None else ['root', *s.forms][head]}"
                for form, lemma, head in zip(
                    s.forms, s.layers["lemma"], s.layers["head"], strict=True
                )
            )
            for s in sentences
        )

    last = []
    return edited


FIRST = "the/the/dogs dogs/dog/kicked kicked/kick/root Bo/Bo/kicked Lind/Lind/Bo"
SECOND = "the/the/cat cat/cat/called called/call/root the/the/door door/door/called"


def without(position):
    return lambda entries, tags: [e for e in entries if e[0] != tags[position].start]


def test_moved_boundaries_change_no_label(edited):
    def move(entries, tags):
        first, second = tags[1].end + 0.1, tags[1].end + 0.2
        return [(0, first, "the"), (first, second, "dogs"), (second, *entries[2][1:]), *entries[3:]]

    assert edited(move, "words") == f"{FIRST} | {SECOND}"


@pytest.mark.parametrize("kinds", [["words"], []])
@pytest.mark.parametrize("position", [0, 5])
def test_a_deleted_word_moves_no_head(edited, kinds, position):
    gone = "the/the/cat " if position else "the/the/dogs "
    assert edited(without(position), *kinds) == f"{FIRST} | {SECOND}".replace(gone, "")


def test_a_head_that_was_deleted_is_named(edited):
    with pytest.raises(
        lexadapt.LexadaptError, match=r"line \d+: at 'the' .* head '2' names no word"
    ):
        edited(without(1))


def test_a_new_sentence_leaves_the_heads_across_it_open(edited):
    found = edited(lambda entries, tags: sorted([*entries, (*tags[3][:2], "x")]), "sentences")
    assert found == f"{FIRST.replace('Bo/Bo/kicked', '| Bo/Bo/?')} | {SECOND}"


def test_two_sentences_that_are_joined_keep_their_heads(edited):
    assert edited(without(5), "sentences") == f"{FIRST} {SECOND.replace('root', '?')}"


@pytest.mark.parametrize("kinds", [["words"], ["words", "pos"]])
def test_a_word_that_is_split_on_some_tiers_is_named(edited, kinds):
    def split(entries, tags):
        start, end, label = entries[2]
        return [*entries[:2], (start, start + 0.3, label), (start + 0.3, end, label), *entries[3:]]

    with pytest.raises(lexadapt.LexadaptError, match=r"at 'kicked' .*tier 'Ada-(pos|lemma)'"):
        edited(split, *kinds)


def test_words_that_are_merged_on_their_tier_alone_are_named(edited):
    def merge(entries, tags):
        return [*entries[:3], (entries[3][0], entries[4][1], "Bo Lind"), *entries[5:]]

    with pytest.raises(lexadapt.LexadaptError, match=r"at 'Bo Lind' .* 1 word\(s\) stand above 2"):
        edited(merge, "words")


def test_json_lines_are_read_back_as_pandas_saves_them(run, write, starter):
    turn = json.loads(run("tag", starter, "--to", "jsonl", stdin="the dogs kicked the cat"))
    turn["head"] = list(map(float, turn["head"]))
    said = run("evaluate", starter, write("a.jsonl", json.dumps(turn, sort_keys=True)))
    assert "(100 - UAS): 0.00% wrong" in said and "sentences: there is none" in said
