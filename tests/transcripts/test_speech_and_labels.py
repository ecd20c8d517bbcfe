"""No speech is deleted or repeated, and no name, time or sign is tagged as speech."""

# ruff: noqa: E501 (a case reads best on one line)

import json
import re

import pytest
from helpers import CASES, MODEL, rows

import lexadapt

KINDS = CASES / "kinds"
CALL = "Agent: good morning | Client: my printer is broken | Agent: which one | Client: the old one"


def spoken(turns):
    """As `speaker: words | speaker: words`."""
    return " | ".join(
        (f"{turn['speaker']}: " if turn["speaker"] else "") + " ".join(turn["words"])
        for turn in turns
    )


@pytest.mark.parametrize(
    "name, expected",
    [
        ("overlap.txt", "A: so we went to the station first | B: oh did you | A: yes and then home | B: right good"),
        ("pauses.txt", "A: yes and then home | B: right good | A: fine"),
        ("said-twice.vtt", "Anne: Oui . | Paul: Oui . Le bus est là ."),
        ("optional.ctm", "A: je euh pr- prends"),
        ("optional-nested.stm", "s1: je prends le bus | s1: je euh prends | s1: oui merci | s1: bonjour"),
        ("hesitation.stm", "ada: and my name is ada"),
        ("trigraphs.TextGrid", "Anne: le métro | Anne: à côté"),
        ("whispercpp-diarize.srt", "0: Where do I pay ? | 1: At the desk . | 0: Thanks ."),
        ("stamped.txt", CALL),
        ("tabbed.txt", CALL),
        ("name-on-own-line.txt", CALL),
        ("decomposed-names.txt", CALL.replace("Agent", "Rémy").replace("Client", "Zoë")),
        ("two-speakers.srt", CALL.replace("my printer is broken", "hello")),
        ("elan-export.txt", "Ada: where do I pay | Bo: at the desk"),
        ("word-speakers.json", "SPEAKER_00: Ready ? | SPEAKER_01: Yes ."),
        ("caller.csv", "Agent: good morning | Client: my printer"),
        ("aligner.TextGrid", "i can book a room and watch the play"),
        ("highlight.srt", "SPEAKER_00: We open soon ."),
        ("rolling.srt", "the next stop is | the old harbour | mind the gap"),
        ("NA.csv", "A: good morning | my printer"),
        ("chronological.TextGrid", 'Anne: le " bus " ! 3 | Anne: a b'),
        ("otter.txt", "Speaker 1: Where do I pay ? | Ada Moreau: At the desk , on your left . | Speaker 1: Thanks ."),
        ("zoom-captions.txt", "Ada Moreau: Where do I pay ? | Bo Lind: At the desk . | Ada Moreau: Thanks ."),
    ],
)  # fmt: skip
def test_who_says_what(tagged, name, expected):
    assert spoken(tagged(KINDS / name)) == expected


@pytest.mark.parametrize(
    "name, speakers",
    [
        ("zoom-names.vtt", ["Ada Moreau (she/her)", "Bo lind", "Kim Ito"] * 2 + ["Sam Reyes"]),
        ("wrapped.txt", ["Agent", "Agent", "Client", "Agent", "Client", "Manager"]),
    ],
)
def test_a_speaker_who_speaks_once(tagged, name, speakers):
    assert [turn["speaker"] for turn in tagged(KINDS / name)] == speakers


@pytest.mark.parametrize(
    "name, times",
    [
        ("otter.txt", [(0, None), (3, None), (65, None)]),
        ("zoom-captions.txt", [(36065, None), (36069, None), (36072, None)]),
        ("stamped.txt", [(1, None), (4, None), (8, None), (9, None)]),
        ("elan-export.txt", [(1, 2), (2, 3)]),
        ("whole-seconds.csv", [(0, 4), (4, 250), (250, 255)]),
        ("msec.csv", [(0.5, 2.25), (2.4, 5)]),
        ("unpadded.vtt", [(0, 3.49), (6.08, 6.53)]),
        ("highlight.srt", [(1, 2)]),
        ("chunks.json", [(0, 2), (2, None)]),
        ("frames.csv", [(0, 3), (3, 5)]),
        ("NA.csv", [(0.5, 2.25), (None, None)]),
    ],
)
def test_when(tagged, name, times):
    assert [(turn["start"], turn["end"]) for turn in tagged(KINDS / name)] == times


def test_jeffersons_signs_go_and_every_word_stays(tagged, run):
    turns = spoken(tagged(KINDS / "jefferson.txt")).split(" | ")
    assert turns[:4] == [
        "JEN: I was going to the store yesterday",
        "DAN: oh did you really buy it",
        "JEN: yeah well it was uh kind of exp- expensive",
        "DAN: I do n't believe you but that 's fine ok",
    ]
    assert turns[4].startswith("JEN: so I said no and") and turns[5].endswith("' okay")
    assert re.fullmatch(r"read 1 file, 6 turns, \d+ words; left out \[ \(3\), .*\n", run.said)


def test_a_repeated_id_is_named(run):
    assert "two annotations have the id 'a1'" in run(
        "tag", MODEL, KINDS / "same-id.eaf", fails=True
    )


@pytest.mark.parametrize(
    "text, expected",
    [
        ("so [I think\nyeah] that yester[day]", "so I think | yeah that yesterday"),
        ("[one][two] {three} <four> ((five))", "one two three four five"),
        ("[BLANK_AUDIO] a [inaudible 00:01:23] b <unk> [00:02] c #00:01:02-3#", "a b c"),
        ("[the music was loud] [name:address]", "the music was loud [name:address]"),
        ("ye:s so::: ↑no °soft° n(h)o right=\n=yes >> bye", "yes so no soft no right | yes bye"),
        ("it is 20° at n°5 for £3 and 1 + 1 = 2 < 3", "it is 20 ° at n ° 5 for £ 3 and 1 + 1 = 2 < 3"),
        ("<i>so</i> we <pause dur='1'/> went", "so we went"),
        ("10:30 is fine\nsee you at 10:45\nok", "10:30 is fine | see you at 10:45 | ok"),
        ("he said: no\nok\nhe said: yes", "he said : no | ok | he said : yes"),
        ("Yes\nright\nYes\nso - we went", "Yes | right | Yes | so - we went"),
        ("[oh] yes\n[no] way", "oh yes | no way"),
        ("A: when\nB: 10:30\nA: not later\nB: 10:45 then", "A: when | B: 10:30 | A: not later | B: 10:45 then"),
        ("01 A: so we\n02    went\n03 B: oh\n04 A: yes", "A: so we | A: went | B: oh | A: yes"),
        ("Speaker 1 (00:01):\nhello\n\nSpeaker 2 (00:04):\nhi", "Speaker 1: hello | Speaker 2: hi"),
        ("Ada: 00:01 hello\nBo: 00:04 hi", "Ada: hello | Bo: hi"),
        ("Ada Li (00:00):\nhello\n\n(00:30)\nand more\n\nBo (01:09):\nhi", "Ada Li: hello | Ada Li: and more | Bo: hi"),
        ("Ada (0:01 - 0:03): hello you\nBo (0:04 - 0:06): hi you", "Ada: hello you | Bo: hi you"),
        ("Ada\n00:01\nhello you\nBo\n00:05\nhi you\nAda\n00:09\nbye now", "Ada: hello you | Bo: hi you | Ada: bye now"),
        ("0.00 1.50 A: hello you\n1.60 2.50 B: hi you", "A: hello you | B: hi you"),
        ("1.5 2.5 or more\nno\nwhy not", "1.5 2.5 or more | no | why not"),
        ("[12/03/2025, 10:01:02] Ada: hello you\n2025-03-12 10:01:09 Bo: hi you", "Ada: hello you | Bo: hi you"),
        ("10:01 AM Ada: hello you\n1:02 PM Bo: hi you", "Ada: hello you | Bo: hi you"),
        ("Q. where\nA. .hhh at home\nQ. all day\nA. yes", "Q: where | A: at home | Q: all day | A: yes"),
        ("Ada: hello you\nBo: hi you\nand bye", "Ada: hello you | Bo: hi you | Bo: and bye"),
        ("0:01\nhello there\n0:04\nand bye", "hello there | and bye"),
        ("0:0:0.0 --> 0:0:1.0\nAda Li\nhello\n0:0:1.0 --> 0:0:2.0\nBo\nhi you\n0:0:2.0 --> 0:0:3.0\nAda Li\nbye", "Ada Li: hello | Bo: hi you | Ada Li: bye"),
        ("[00:00.000 --> 00:02.000]  [door slams] hello", "hello"),
        ("0.5\t2.0\thello there\n2.0\t3.5\tbye now", "hello there | bye now"),
        ("1\n00:00:01,000 --> 00:00:02,000\n- [door slams] Who?\n- Me (I think).", "Who ? | Me ( I think ) ."),
    ],
)  # fmt: skip
def test_other_inputs_of_these_kinds(tagged, text, expected):
    assert spoken(tagged(stdin=text)) == expected


def srt(*cues):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{cue}\n\n"
        for n, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    "cues, expected",
    [
        (["No.", "No.", "<i>No.</i>"], "No . | No . | No ."),
        (["Oui.", "Oui.\nLe bus est là."], "Oui . | Oui . Le bus est là ."),
        (["<u>go</u> on", "go <u>on</u>"] * 2, "go on | go on"),
        (["the next", "the next stop", "the next stop is here"], "the next stop is here"),
        (["a b", "a b\nc d", "a b\nc d\ne f", "c d\ne f\ng h"], "a b | c d | e f | g h"),
        (["we", "can", "go", "now"], "we can go now"),
    ],
)
def test_what_was_shown_twice_counts_once_and_what_was_said_twice_stays(tagged, cues, expected):
    assert spoken(tagged(stdin=srt(*cues))) == expected


WORDS = [("We", 0, 0.4), ("open", 0.4, 1), ("Come", 3, 3.5), ("by", 3.5, 4)]
TIMED = [{"word": word, "start": start, "end": end} for word, start, end in WORDS]
SEGMENTS = [
    {"text": " We open.", "start": 0, "end": 1},
    {"text": " Come by.", "start": 3, "end": 4},
]


@pytest.mark.parametrize(
    "name, content",
    [
        ("api.json", json.dumps({"text": "We open. Come by.", "words": TIMED})),
        ("api.json", json.dumps({"segments": SEGMENTS, "words": TIMED})),
        ("hf.json", json.dumps({"chunks": [{"text": f" {w}", "timestamp": t} for w, *t in WORDS]})),
        ("a.csv", "word,start,end\n" + "".join(f"{w},{a},{b}\n" for w, a, b in WORDS)),
        ("labels.txt", "".join(f"{a:.3f}\t{b:.3f}\t{w}\n" for w, a, b in WORDS)),
    ],
)
def test_single_words_are_joined_up_to_a_pause_and_keep_their_times(tagged, write, name, content):
    turns = tagged(write(name, content))
    assert [(turn["start"], turn["end"]) for turn in turns] == [(0, 1), (3, 4)]
    timed = [
        (w, *t) for turn in turns for w, t in zip(turn["words"], turn["times"], strict=True) if t
    ]
    assert timed == WORDS


@pytest.mark.parametrize(
    "name, tier", [("aligner.TextGrid", "words-pos"), ("chronological.TextGrid", "Anne-pos")]
)
def test_tags_go_back_to_the_intervals_of_their_words(run, tagged, name, tier):
    run("tag", MODEL, KINDS / name, "-o", "out.TextGrid")
    expected = [tag for turn in tagged(KINDS / name) for tag in turn["tags"]]
    turns = lexadapt.read_turns("out.TextGrid", tier=tier)
    assert " ".join(turn.text for turn in turns).split() == expected
    assert spoken(tagged("out.TextGrid")) == spoken(tagged(KINDS / name))


def test_an_hour_on_one_line_is_tagged_as_in_pieces_and_can_be_chosen_from(run, tagged, calls):
    words = [form for sentence in calls for form in sentence.forms if form.isalpha()] * 3
    assert len(words) > 10_000
    [turn] = tagged(stdin=" ".join(words))
    [piece] = lexadapt.load(MODEL).tag([words[5000:5900]])
    assert turn["words"] == words and turn["tags"][5020:5880] == piece[20:-20]
    assert 270 < len(rows(run("select", "-", "--words", 300, stdin=" ".join(words)))) <= 300


def test_tag_text_keeps_overlaps_and_knows_where_a_lengthened_word_lies():
    text = "so [we::ll okay] [noise] (.) then"
    words = lexadapt.load(MODEL).tag_text(text)
    assert [(word.text, text[word.start : word.end]) for word in words] == [
        *[("so", "so"), ("well", "we::ll"), ("okay", "okay"), ("then", "then")]
    ]


def test_a_word_that_opens_a_few_lines_of_a_long_file_is_no_speaker(tagged):
    lines = ["so we went"] * 30 + ["Question: why", "no idea", "Question: when"]
    turns = tagged(stdin="\n".join(lines))
    assert spoken(turns[-3:]) == "Question : why | no idea | Question : when"
    monologue = tagged(stdin="\n".join(["Ada: well", *lines[:30], "Ada: the end"]))
    assert {turn["speaker"] for turn in monologue} == {"Ada"}


def test_a_stray_line_in_a_table_with_no_headings_is_named(run, write):
    export = write("a.txt", "My interview\n" + (KINDS / "elan-export.txt").read_text())
    assert "line 1: the line is no row" in run("tag", MODEL, export, fails=True)


def test_milliseconds_with_a_separator_are_not_taken_for_decimals(run, write):
    table = write("a.csv", 'start_ms,end_ms,text\n500,"2,250",good morning\n')
    assert "line 2: '2,250' may hold thousands" in run("tag", MODEL, table, fails=True)
