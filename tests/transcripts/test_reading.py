"""`lexadapt read`, and the general rules by which a transcript is read and checked."""

# ruff: noqa: E501 (a case reads best on one line)

import csv
import io
import json
from collections import Counter

import openpyxl
import pytest
from helpers import CASES, MODEL
from hypothesis import given, settings
from hypothesis import strategies as st
from test_any_dialog import LAYOUTS, Turn
from test_speech_and_labels import spoken

from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options

READING = CASES / "reading"
ASKING = {
    "gesture-tier.eaf": "Ada",
    "translation-tier.eaf": "tx@A",
    "speaker-tier.TextGrid": "ortho",
}
READABLE = [
    path
    for folder in ("reading", "turns", "transcripts", "chat", "speech", "kinds")
    for path in sorted((CASES / folder).iterdir())
    if path.is_file() and path.name not in {*ASKING, "same-id.eaf", "private.tsv", "label.csv"}
]


def table_of(printed):
    return list(csv.DictReader(io.StringIO(printed), delimiter="\t"))


@pytest.mark.parametrize(
    "name, expected",
    [
        ("one-code.txt", "Ada: I paid $ 20 for it at 10:30 , I think it was 0 degrees . | Bob: write to ada@example.com or call 0612 345 678 , it is 1,000 miles | Ada: ok | Bob: ok"),
        ("one-sign-flips-file.txt", "ADA: Did you ring them ? They close at five . | BEN: I did , twice . PAR nobody answered PAR so I wrote . | ADA: Good . Will they reply ? | BEN: I hope so ."),
        ("latching.TextGrid", "A: we walked to the STAtion and then it RAINED | A: oh NO | B: WELL you had a COAT | A: it was eNORmous"),
        ("overlap-across-turns.trs", "L1: on est partis le matin et après on a | L2: ah oui vous avez pris le , les train | L1: oui le premier | L2: le premier d' accord"),
        ("du-bois.trn", "ADA: So you sold the horse , | ADA: last year ? | BEN: Yeah , | BEN: I had to . | ADA: Poor Daisy ."),
        ("event-in-chat.cha", "ADA: I dropped the whole tray . | ADA: it is not funny ."),
        ("starred-events.srt", "That was close . Let 's try again . | I give up ."),
        ("bracketed-fillers.json", "UM I went to the UH to the chemist and UM it was closed ."),
        ("font-first.cex", "ADA: have you seen the new one ? | BEN: not yet . | ADA: it is much bigger ."),
        ("transcript.xlsx", "T: Which of these is bigger ? | S: I think the red one is . | T: Tell me why you think so ."),
        ("unusual-headings.csv", "Tutor: Okay , can you see my screen ? | Student: Yes I can . | Tutor: Then read the first question aloud ."),
        ("meet-export.txt", "Ada Moreau: Shall we begin ? | Ben Osei: Yes , go ahead . | Ada Moreau: The shed needs a roof . | Ben Osei: I can get a quote . | Ada Moreau: Thank you ."),
        ("markdown.md", "Ada Moreau: Welcome back to the show . | Ben Osei: Thanks for having me . | Ada Moreau: Where did you grow up ? | Ben Osei: On a farm ."),
    ],
)  # fmt: skip
def test_who_says_what(tagged, name, expected):
    assert spoken(tagged(READING / name)) == expected


@pytest.mark.parametrize(
    "name, speaker, starts",
    [
        ("coraal-columns.txt", "TWN_int_01", [0.4, 2.4, 6.4]),
        ("dropped-columns.csv", None, [1.2, 3.6, 5.3]),
        ("pandas-times.tsv", "Ada", [None, 12, 15]),
        ("font-first.cex", "ADA", [1, 2.6, 3.2]),
        ("meet-export.txt", "Ada Moreau", [0, None, None]),
    ],
)
def test_when(tagged, name, speaker, starts):
    turns = tagged(READING / name)
    assert (turns[0]["speaker"], [turn["start"] for turn in turns[:3]]) == (speaker, starts)


@pytest.mark.parametrize(
    "name, expected",
    [
        ("one-code.txt", "&=laughs (1)"),
        ("pause-signs.txt", "left out + (5)"),
        ("latching.TextGrid", " more; the --convention is GAT"),
        ("dropped-columns.csv", "unused columns: 'N'"),
        ("meet-export.txt", "4 lines of titles or notices ('Jan 12, 2026')"),
        ("loop.json", "a loop from 30 s: 'i will see you at the station' comes 14 times"),
    ],
)
def test_the_closing_line(run, name, expected):
    run("read", READING / name)
    assert expected in run.said


@pytest.mark.parametrize("name, tier", ASKING.items())
def test_a_tier_that_may_be_no_speech_is_asked_about(run, name, tier):
    assert "Name those that are speech with --tier" in run("read", READING / name, fails=True)
    rows = table_of(run("read", READING / name, "--tier", tier))
    assert len({row["speaker"] for row in rows}) == 1


def test_so_is_a_speaker_of_a_table_but_not_a_listener(run, write):
    def table(*replies):
        rows = (f"Ada,then we saw house {n}\nBo,{replies[n % 2]}\n" for n in range(8))
        return write("a.csv", "speaker,text\n" + "".join(rows))

    assert "with --speaker, among 'Ada', 'Bo'" in run("read", table("nod", "point"), fails=True)
    assert len(table_of(run("read", "a.csv", "--speaker", "Ada"))) == 8
    assert len(table_of(run("read", table("mhm", "really")))) == 16


@pytest.mark.parametrize("declared", ["fr", "french"])
def test_a_file_of_another_language_is_refused(run, write, starter, declared):
    text = (READING / "wrong-language.json").read_text().replace('"fr"', f'"{declared}"')
    said = run("tag", starter, write("a.json", text), fails=True)
    assert "its language is fr, and the model's is en" in said and "--any-language" in said
    assert "Alors" in run("tag", starter, "a.json", "--any-language")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("yes+no a*b c|d e^f g=h i>j 😀k", "yes no a b c d e f g h i j k"),
        ("$20, 5 €, 12%, 20°C, 9 ℃, n°5 and 2 + 2", "$ 20 , 5 € , 12 % , 20 ° C , 9 ℃ , n ° 5 and 2 + 2"),
        ("AT&T and/or dis~ www.a.org/b?c=d", "AT&T and / or dis~ www.a.org/b?c=d"),
        ("a _laughs_ b /cough/ c 【music】 d (sighs loudly) e #noise#", "a b c d e"),
        ("a (uh) b <um> c {er} d ((mhm))", "a uh b um c er d mhm"),
        ("the $5 &=laughs\nit is 0 &=coughs\nok &=sighs\n[I mean] &=laughs", "the $ 5 | it is 0 | ok | I mean"),
    ],
)  # fmt: skip
def test_a_token_is_a_word_a_number_or_punctuation(tagged, text, expected):
    assert spoken(tagged(stdin=text)) == expected


def test_the_user_may_settle_the_convention(run, tagged):
    text = "well <<p> oh NO;>"
    assert spoken(tagged("--convention", "gat", stdin=text)) == "well oh NO"
    assert "RAINED ." in spoken(tagged(READING / "latching.TextGrid", "--convention", "none"))
    assert "choose from auto, none, CHAT" in run(
        "read", "--convention", "x", stdin=text, fails=True
    )


def test_a_users_marks_add_to_ours(tagged, write):
    config = write("c.yaml", "marks: {events: [beep], keep: ['&']}")
    assert spoken(tagged("--config", config, stdin="a [beep] & [noise] b")) == "a & b"


def test_columns_can_be_named(tagged, write):
    write("a.csv", "a,b,c,d\n7,Ada,9,hello there\n")
    options = [
        "--text-column",
        "d",
        "--speaker-column",
        2,
        "--start-column",
        "a",
        "--end-column",
        "c",
    ]
    [turn] = tagged("a.csv", *options)
    assert (turn["speaker"], turn["start"], turn["end"]) == ("Ada", 7, 9)


def test_each_sheet_is_a_recording(run, tmp_path):
    book = openpyxl.Workbook()
    for name in ("first", "second"):
        sheet = book.create_sheet(name)
        sheet.append(["Speaker", "Text"])
        sheet.append(["Ada", f'the "{name}"\ncall'])
    book.save(tmp_path / "a.xlsx")
    assert [(row["recording"], row["text"]) for row in table_of(run("read", "a.xlsx"))] == [
        *[("first", 'the "first" call'), ("second", 'the "second" call')]
    ]


def test_our_own_table_is_known_however_it_was_saved_or_sorted(run, starter):
    run("train", READING / "output-saved-as.csv", "--system", "crf", "-o", "m")
    assert "\tNNS\t" in run("tag", "m", stdin="the dogs kicked")
    scores = json.loads(run("evaluate", starter, READING / "output-sorted.xlsx", "--json"))
    assert scores["All"] == 0


@pytest.mark.parametrize("path", READABLE, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_table_of_read_gives_the_same_turns_as_its_source(run, tagged, starter, path):
    def essentials(*arguments):
        turns = tagged(*arguments, "--any-language", model=starter)
        return [(t["speaker"], t["start"], t["end"], t["words"]) for t in turns]

    table = "table.xlsx" if len(path.name) % 4 == 0 else "table.tsv"
    run("read", path, "-o", table)
    assert essentials(table) == essentials(path)


def test_a_mended_table_is_tagged_as_it_stands_and_is_never_replaced(run, tagged, tmp_path):
    run("read", READING / "starred-events.srt", "-o", table := tmp_path / "a.tsv")
    table.write_text(table.read_text().replace("I give up.", "I & you"))
    assert tagged(table, model=MODEL)[-1]["words"] == ["I", "&", "you"]
    assert "--force" in run("read", READING / "starred-events.srt", "-o", table, fails=True)


PIECES = [
    "we",
    "went",
    "Été",
    "20",
    "0",
    "uh",
    "noise",
    "$",
    "%",
    "&=",
    "@",
    "+",
    "*",
    "=",
    "_",
    "/",
]
PIECES += [
    "[",
    "]",
    "(",
    ")",
    "((",
    "))",
    "<<",
    ">",
    "{",
    "}",
    "°h",
    "::",
    ".",
    ",",
    "xxx",
    *"     ",
]


@pytest.fixture(scope="module")
def cutter(config):
    return Cutter(config.study_defaults.tokeniser, config.marks)


@pytest.mark.parametrize(
    "name",
    [
        *("colon.txt", "table.csv", "colon.srt", "teams.vtt", "segments.json", "turns.jsonl"),
        *("turns.TextGrid", "turns.eaf", "turns.trs", "turns.stm", "words.ctm", "turns.cha"),
        *("turns.conllu", "turns.vrt", "words.tsv"),
    ],
)
@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12), min_size=4, max_size=6))
def test_each_letter_and_digit_is_tagged_or_listed(config, cutter, tmp_path_factory, name, lines):
    texts = [f"so {''.join(pieces)} then" for pieces in lines]
    if name.endswith(("vrt", "srt")):  # there, these open the format's own elements
        texts = [text.replace("<", "") for text in texts]
    turns = [
        Turn("AB"[n % 2], 10 * n + 1, text.split(), text, text) for n, text in enumerate(texts)
    ]
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(LAYOUTS[name](turns).encode())
    inputs = Inputs([path], Options(), config.marks)
    with inputs.open(path) as transcript:
        cuts = list(inputs.cut_all(transcript, cutter))
    kept = "".join(piece for cut in cuts for piece in (*cut.words, *cut.left_out()))
    assert not Counter(filter(str.isalnum, "".join(texts))) - Counter(kept), path.read_text()
