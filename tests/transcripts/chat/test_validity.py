"""Our CHAT, by TalkBank's own validator."""

import csv
import re

import batchalign
import pytest
from helpers import CASES
from hypothesis import given, settings
from hypothesis import strategies as st

from lexadapt.models.bundle import Bundle
from lexadapt.transcripts.chat.writer import pieces
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options

CHAT = CASES / "chat"
HEADER = "".join((CHAT / "en-code-switch.cha").read_text().splitlines(keepends=True)[:6])


@pytest.fixture(scope="module")
def as_chat(starter, config):
    model = Bundle.load(starter)
    cutter = Cutter(model.defaults.tokeniser, config.marks)

    def as_chat(path):
        inputs = Inputs([path], Options(joins_cues=True), config.marks)
        text = b"".join(pieces(path, inputs, cutter, model, "call")).decode()
        batchalign.CHATFile.parse(text)  # which raises
        return text

    return as_chat


def lines_of(text, opening):
    return [line.partition("\t")[2] for line in text.splitlines() if line.startswith(opening)]


def test_the_validator_can_fail():
    with pytest.raises(Exception, match="E705"):
        batchalign.CHATFile.parse(f"{HEADER}*CHI:\tmore milk .\n%mor:\tadj|more .\n@End\n")


@pytest.mark.parametrize("name", ["overlap.srt", "self-overlap.srt"])
def test_bullets_start_in_order_and_no_speaker_overlaps_itself(as_chat, name):
    text = as_chat(CHAT / name)
    assert len(re.findall("\x15\\d+_\\d+\x15", text)) == len(lines_of(text, "*")) > 1


@pytest.mark.parametrize(
    "name, counts",
    [("morphemes.cha", [3, 4, 4, 4]), ("replacement.cha", [4]), ("excluded.cha", [2])],
)
def test_each_word_that_counts_has_an_item(as_chat, name, counts):
    assert [len(line.split()) - 1 for line in lines_of(as_chat(CHAT / name), "%mor")] == counts


def test_a_main_line_says_what_was_said(as_chat):
    def said(name):
        return re.sub(r"\[/+\] |[<>]|&[-+]", "", " ".join(lines_of(as_chat(CHAT / name), "*")))

    assert said("en-numbers-chat.txt") == (
        "It cost forty-three thousand dollars . We paid twelve point five percent on March third ."
    )
    assert said("signs.txt") == "We need part B_one for the kids' bikes . I think xxx is there ."
    assert "~part|s " in as_chat(CHAT / "signs.txt")


def test_another_language_is_marked_in_every_output_and_not_analysed(as_chat, run, tagged, starter):
    path = CHAT / "en-code-switch.cha"
    assert [line.count("L2|xxx") for line in lines_of(as_chat(path), "%mor")] == [1, 4, 1, 0]
    first = tagged(path, model=starter)[0]
    assert [first[key][3] for key in ("foreign", "upos", "lemma")] == ["spa", "X", "_"]
    for kind, mark in ("conllu", "Lang=es"), ("tsv", "\tspa\t"), ("vrt", "\tspa\n"):
        assert run("tag", starter, path, "--to", kind).count(mark) >= 6


def test_a_token_stays_as_it_was_spoken(run, tagged, starter):
    expected = ["I'm", "I'm", "gonna", "gonna", "go", "."]
    assert tagged(CHAT / "replacement.cha", model=starter)[0]["tokens"] == expected
    table = run("tag", starter, "--to", "tsv", stdin="I'm gonna go.").splitlines()
    assert [row["token"] for row in csv.DictReader(table, delimiter="\t")] == expected
    assert run("tag", starter, "--to", "vrt", stdin="I'm gonna go.").count("\tgonna\t") == 2


WORDS = [
    "the",
    "the the",
    "dogs",
    "kicked",
    "Bo",
    "uh",
    "ca-",
    "don't",
    "kids'",
    "'so'",
    "B-1",
    "x",
]
WORDS += [
    "$4.50",
    "3rd",
    "10:05",
    "0",
    "1,000",
    "½",
    "3₹",
    "xxx",
    "XXX",
    "www",
    "[inaudible]",
    "a_b",
    "日本",
]
WORDS += [
    "a@b.c",
    "&",
    "+...",
    "[/]",
    "%",
    "-",
    "--",
    ",",
    ".",
    "?",
    "...",
    '"',
    "(",
    "é",
    "😀",
    "ˈ",
]
SPEAKERS = ["Ada", "Adam", "ADA", "田中", ""]


@settings(max_examples=80)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(SPEAKERS),
            st.one_of(st.none(), st.integers(0, 9)),
            st.sampled_from([0, 0.002, 1, 6]),
            st.lists(st.sampled_from(WORDS), min_size=1, max_size=9),
            st.sampled_from([" ", " ", " ", ""]),
        ),
        min_size=1,
        max_size=6,
    )
)
def test_any_dialog_gives_valid_chat_that_comes_back_valid(as_chat, tmp_path_factory, turns):
    path = tmp_path_factory.getbasetemp() / "dialog.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerow(["speaker", "start", "duration", "text"])
        csv.writer(file).writerows([*turn, space.join(words)] for *turn, words, space in turns)
    path.with_suffix(".cha").write_text(as_chat(path))
    as_chat(path.with_suffix(".cha"))


CODED = ["the", "dogs", "&-um", "&+ca", "xxx", "0is", "(be)cause", "ice+cream", "thank_you", "it's"]
CODED += ["the [/] the", "<the , dog> [//] a", "dunno [: don't know]", "goed [: went] [*]", "no ,"]
CODED += ["<you want> [e]", "leche@s", "wawa@c", "(.) so", "&=laughs so", "xxx [: dog]", "Mom ‡ go"]
CODED += ["“go home”", "a [?]", "b@l", "&*MOT:yes so", "dont [: don't]", "teeter-totter's", "we:ll"]


@settings(max_examples=80)
@given(
    st.lists(st.sampled_from(CODED), min_size=1, max_size=6), st.sampled_from([".", "+...", '+"/.'])
)
def test_valid_chat_comes_back_valid(as_chat, tmp_path_factory, words, terminator):
    text = f"{HEADER}*CHI:\t{' '.join(words)} dogs {terminator}\n@End\n"
    batchalign.CHATFile.parse(text)
    (path := tmp_path_factory.getbasetemp() / "valid.cha").write_text(text)
    assert "%mor:" in as_chat(path)
