"""Each format of transcript, as real files hold it."""

import codecs
import gzip
import json
import re

import pytest
from helpers import CASES, MODEL

import lexadapt

NINE = sorted((CASES / "transcripts").iterdir())
SPEAKERS = {"call.ctm": ["A", "B"], "call.srt": [None] * 2, "whisper.json": [None] * 2}


@pytest.fixture
def turns(write):
    def turns(name, content, **options):
        return [turn[1:] for turn in lexadapt.read_turns(write(name, content), **options)]

    return turns


@pytest.fixture
def spoken(run):
    def spoken(text, *options, model=MODEL):
        lines = run("tag", model, "--to", "jsonl", *options, stdin=text).splitlines()
        return [(turn["speaker"], " ".join(turn["words"])) for turn in map(json.loads, lines)]

    return spoken


@pytest.mark.parametrize("path", NINE, ids=lambda path: path.name)
@pytest.mark.parametrize(
    "suffix, save",
    [
        ("{}", bytes),
        ("", bytes),
        ("{}", lambda content: codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n").rstrip()),
        ("{}.gz", gzip.compress),
    ],
    ids=["as-it-is", "no-extension", "windows", "gzip"],
)
def test_one_call_in_nine_formats(run, write, path, suffix, save):
    copy = write("call" + suffix.format(path.suffix), save(path.read_bytes()))
    first, second = map(json.loads, run("tag", MODEL, copy, "--to", "jsonl").splitlines())
    times = [None] * 4 if path.suffix == ".txt" else [0.5, 2.25, 2.4, 5]
    assert [turn[key] for turn in (first, second) for key in ("start", "end")] == times
    assert [first["speaker"], second["speaker"]] == SPEAKERS.get(path.name, ["Agent", "Client"])
    assert " ".join(second["words"]) == "uh my printer does n't work"


def test_whisper_cpp_counts_milliseconds_and_cuts_characters(turns):
    content = b'{"transcription": [{"offsets": {"from": 500, "to": 900}, "text": " oui",'
    content += b' "tokens": [{"text": "\xc3", "offsets": {"from": 500, "to": 600}}]}]}'
    assert turns("a.json", content) == [(None, 0.5, 0.9, "oui")]


def test_whisperx_repeats_its_words_and_leaves_numerals_untimed(run, write):
    words = [{"word": " aujourd", "start": 1, "end": 2}, {"word": "'hui", "start": 2, "end": 3}]
    words.append({"word": "12"})
    segment = {"start": 1, "end": 4, "text": " aujourd'hui 12", "speaker": "S1", "words": words}
    content = json.dumps({"segments": [{"text": " "}, segment], "word_segments": words})
    turn = json.loads(run("tag", MODEL, write("a.json", content), "--to", "jsonl"))
    assert (turn["speaker"], turn["words"], turn["times"]) == (
        "S1",
        ["aujourd'hui", "12"],
        [[1, 3], None],
    )


def test_irregular_srt(turns):
    content = (
        "1\n00:00:01,000 --> 00:00:02,000\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\n[SPEAKER_00]: <i>one</i>\n\n{\\an8}more\n"
        "3\n00:00:04 --> 00:00:05\n42\n"
    )
    assert turns("a.srt", content) == [("SPEAKER_00", 2, 3, "one more"), ("SPEAKER_00", 4, 5, "42")]


def test_irregular_webvtt(turns):
    content = (
        "\ufeffWEBVTT\n\nNOTE no speech\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann>AT&amp;T</v> <v.loud Bob>yes\n\nindeed\n\nsecond\n00:03.000 --> 00:04.000\nbye\n"
    )
    expected = [("Ann", 1, 2, "AT&T"), ("Bob", 1, 2, "yes indeed"), ("Bob", 3, 4, "bye")]
    assert turns("a.vtt", content) == expected


def test_youtubes_rolling_lines_count_once(turns):
    content = (
        "WEBVTT\n\n00:00.000 --> 00:01.000\n \nmy<00:00.500><c> printer</c>\n\n"
        "00:01.000 --> 00:01.010\nmy printer\n \n\n00:01.010 --> 00:02.000\nmy printer\nis down\n"
    )
    assert [turn[-1] for turn in turns("a.vtt", content)] == ["my printer", "is down"]


def test_ctm_merges_channels_and_takes_the_first_alternative(turns):
    content = (
        ";; remark\nc A 0.0 0.5 hello\nc A 5.0 0.5 bye 0.9\nc B * * <ALT_BEGIN>\nc B 2.0 0.5 um\n"
        "c B * * <ALT>\nc B 2.0 0.5 uh\nc B * * <ALT_END>\nc B 2.5 0.5 yes\n"
    )
    expected = [("A", 0, 0.5, "hello"), ("B", 2, 3, "um yes"), ("A", 5, 5.5, "bye")]
    assert turns("a.ctm", content) == expected


def test_stm_with_labels_gaps_and_alternatives(turns):
    content = (
        ";; remark\nc 1 ann 4.0 5.0 <O,F,00> { um / uh / @ } bye\n"
        "c 1 gap 5.0 6.0 IGNORE_TIME_SEGMENT_IN_SCORING\nc 2 bob 1.0 2.0 <unk> hi\n"
    )
    assert turns("a.stm", content) == [("bob", 1, 2, "<unk> hi"), ("ann", 4, 5, "um bye")]


@pytest.mark.parametrize(
    "content",
    [
        'Calls;;;\nSpeaker;Start;End;Text\nAnn;0,5;2;"yes; no"\n;;;\n',
        'sep=,\nspeaker,start_ms,end_ms,transcript\nAnn,500,2000,"yes; no"\n',
        "start\tend\tspeaker\ttext\n500\t2000\tAnn\tyes; no\n",
    ],
)
def test_tables_as_spreadsheets_and_whisper_save_them(turns, content):
    assert turns("a.csv", content) == [("Ann", 0.5, 2, "yes; no")]


def test_an_unclear_text_column_lists_the_choices(turns):
    with pytest.raises(
        lexadapt.LexadaptError, match=r"--text-column among 1 \('asr'\), 2 \('ref'\)"
    ):
        turns("a.csv", "asr,ref\nyes,no\n")
    assert turns("a.csv", "asr,ref\nyes,no\n", text_column="ref") == [(None, None, None, "no")]


def short_textgrid(*tiers):
    items = [f'"IntervalTier"\n"{n}"\n0\n9\n1\n{start}\n9\n"{text}"\n' for n, start, text in tiers]
    head = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n9\n<exists>\n'
    return f"{head}{len(tiers)}\n{''.join(items)}"


def test_textgrids_in_utf_16_with_equal_names_and_exponents(turns):
    content = short_textgrid(("A", 2, 'été\n""x""'), ("A", "1e-05", "un")).encode("utf-16")
    assert turns("a.TextGrid", content) == [("A", 1e-5, 9, "un"), ("A", 2, 9, 'été\n"x"')]
    long = (CASES / "transcripts/call.TextGrid").read_text().replace("0.5", "1e-05")
    assert turns("b.TextGrid", long)[0][1] == 1e-5


def test_an_aligners_words_are_read_and_its_phones_are_not(turns):
    content = short_textgrid(("words", 0, "oui"), ("phones", 0, "w"))
    assert turns("a.TextGrid", content) == [(None, 0, 9, "oui")]
    assert [turn[-1] for turn in turns("a.TextGrid", content, tier="phones")] == ["w"]


def test_elan_with_identifiers_on_top_and_slots_without_a_time(turns):
    def annotation(kind, links, text):
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        return f"<ANNOTATION><{kind} {links}>{value}</{kind}></ANNOTATION>"

    slots = '<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="t2"/>'
    slots += '<TIME_SLOT TIME_SLOT_ID="t3" TIME_VALUE="3000"/>'
    ids, texts = "", ""
    for name, start, end, text in (("2", "t3", "t2", "later"), ("1", "t1", "t3", "first")):
        links = f'ANNOTATION_ID="a{name}" TIME_SLOT_REF1="{start}" TIME_SLOT_REF2="{end}"'
        ids += annotation("ALIGNABLE_ANNOTATION", links, f"utt_{name}")
        texts += annotation(
            "REF_ANNOTATION", f'ANNOTATION_ID="b{name}" ANNOTATION_REF="a{name}"', text
        )
    content = (
        f'<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER><TIER TIER_ID="ref">{ids}</TIER>'
        f'<TIER TIER_ID="tx" PARENT_REF="ref" PARTICIPANT="Ann">{texts}</TIER>'
        "</ANNOTATION_DOCUMENT>"
    )
    assert turns("a.eaf", content) == [("Ann", 1, 3, "first"), ("Ann", 3, None, "later")]


def test_transcriber_in_latin_1_with_overlaps_and_events(turns):
    content = """<?xml version="1.0" encoding="ISO-8859-1"?><Trans><Speakers>
<Speaker id="s1" name="Zoé"/><Speaker id="s2" name="Bob"/></Speakers><Episode>
<Section type="nontrans"><Turn startTime="0" endTime="1">no</Turn></Section><Section type="report">
<Turn startTime="1" endTime="2"><Sync time="1"/>
un <Event desc="b"/> deux<Comment desc="c"/>été</Turn>
<Turn speaker="s1 s2" startTime="2" endTime="3"><Sync time="2"/>
<Who nb="1"/>oui<Who nb="2"/>non</Turn>
</Section></Episode></Trans>""".encode("latin-1")
    expected = [(None, 1, 2, "un deux été"), ("Zoé", 2, 3, "oui"), ("Bob", 2, 3, "non")]
    assert turns("a.trs", content) == expected


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.json", '{"results": []}', "not Whisper's"),
        ("a.json", '{"segments": [{"text": "a"}', "line 1: not valid JSON"),
        ("a.txt", "<?xml version='1.0'?><TEI/>", "a structured file that lexadapt cannot read"),
        ("a.ass", "[Script Info]\nTitle: a", "a structured file"),
        ("a.srt", "1\n00:00:01,000 --> soon\nyes", "line 2: expected times"),
        ("a.ctm", "c A 0.0 x yes", "line 1: 'x' is no time"),
        ("a.TextGrid", short_textgrid(("A", 0, "oui"))[:-9], "cut or malformed"),
        ("a.eaf", "<ANNOTATION_DOCUMENT><TIER>", "cut or malformed"),
        ("a.txt", (CASES / "faults/columns.txt").read_text(), "this is a tagged file"),
        ("a.txt", "my/PRON printer/NOUN", "this is a tagged file"),
    ],
    ids=lambda value: value[:12],
)
def test_what_we_cannot_read_is_never_tagged_as_prose(run, write, name, content, message):
    assert re.search(message, run("tag", MODEL, write(name, content), fails=True))


def test_marks_are_no_words_but_fillers_and_asides_are(spoken):
    text = (
        "\x1b[32muh\x1b[0m [noise] th- <unk> the (rires) {breath} (big) [name:address] one\n"
        "[music]\n"
    )
    assert spoken(text) == [(None, "uh th- the ( big ) [name:address] one")]
    assert spoken("[noise]", "--format", "text") == [(None, "[ noise ]")]


def test_an_empty_text_column_warns(run, write):
    assert not run("tag", MODEL, write("a.csv", "speaker,text\nAnn,\n"))
    assert "a.csv holds no word" in run.said


def test_a_mark_never_reaches_the_context(run):
    def confidences(text):
        return json.loads(run("tag", MODEL, "--to", "jsonl", "--details", stdin=text))[
            "confidences"
        ]

    assert confidences("it [noise] can work") == confidences("it can work")


def test_marks_come_from_the_config_and_a_corpus_keeps_its_own(spoken, run, write):
    config = write("c.yaml", "marks: {drop: ['%\\w+']}")
    assert spoken("a %hes [b]", "--config", config) == [(None, "a b")]
    run("train", write("t.txt", "[laugh]/X yes/INTJ"), "--system", "crf", "-o", "m")
    assert spoken("[laugh] yes [noise]", model="m") == [(None, "[laugh] yes")]


def test_a_prefix_is_a_speaker_only_where_it_recurs_or_opens_every_line(spoken):
    assert spoken("Ann: yes\nBob : no\n") == [("Ann", "yes"), ("Bob", "no")]
    assert spoken("Ann: yes\nNote: no\nok\nAnn: so\n") == [
        *[("Ann", "yes"), ("Ann", "Note : no"), ("Ann", "ok"), ("Ann", "so")]
    ]
