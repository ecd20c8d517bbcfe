"""CHAT, the format of CHILDES and TalkBank."""

import re

import pylangacq
import pytest
from helpers import CASES, FIXTURES, MODEL

CALL = CASES / "kinds/codes.cha"


def test_retraced_words_and_fillers_are_speech_and_codes_are_not(tagged):
    assert [(t["speaker"], t["start"], t["end"], " ".join(t["words"])) for t in tagged(CALL)] == [
        ("CHI", 1, 3.5, "um I want I need a doggie because sl sleeps ..."),
        ("MOT", 3.5, 5, "no no , Santa Claus has ice-cream ?"),
        ("CHI", 3.5, 5, "yes"),
        ("CHI", None, None, "more ."),
    ]


def test_it_is_told_by_its_content_and_a_stray_line_is_named(run, tagged):
    assert len(tagged(stdin=CALL.read_text().replace("\n", "\r\n"))) == 4
    broken = CALL.read_text().replace("*MOT:", "MOT:")
    assert "line 10: a line of CHAT starts with" in run("tag", MODEL, stdin=broken, fails=True)


@pytest.mark.parametrize(
    "name, expected",
    [
        ("plus.cha", "c' est un chat . | qu' est ce qu' il y-a ?"),
        ("signs.cha", "but I really want to sing . | no no no ."),
        ("old-bullets.cha", "come here . | no ."),
        ("chat-codes.eaf", "lemme see dat . | ball . | nice ."),
    ],
)
def test_no_sign_is_a_word(tagged, name, expected):
    assert " | ".join(" ".join(t["words"]) for t in tagged(CASES / "chat" / name)) == expected


def test_what_a_transcriber_coded_is_kept(tagged, starter):
    first, second, third, fourth, *_ = tagged(CASES / "chat/codes.cha", model=starter)
    assert first["disfluency"][:7] == [*["retraced"] * 2, *["fluent"] * 3, "filler", "fragment"]
    assert (second["words"][1], second["replacement"][1]) == ("goed", "went")
    assert (third["codes"], fourth["codes"]) == (["xxx"], ["[+ IMP]"])
    [turn] = tagged(stdin="@Begin\n*CHI:\tthe the doggies [: dogs] kicked Bo .\n", model=starter)
    assert set(turn["disfluency"]) == {"fluent"} and turn["lemma"][2] == "dog"


def test_chat_comes_back_with_only_two_tiers_changed(run, write, starter, tmp_path):
    lines = ["\ufeff@UTF8", "@Begin", "@Participants:\tCHI Target_Child", "@Comment:\tkept  "]
    lines += ["*CHI:\t<the cat> [//] the dogs &-um\r\n\tkicked xxx Bo_Lind +... \x151_9\x15"]
    lines += ["%mor:\told\r\n\tstuff", "%act:\twaves", "", "*CHI:\txxx .", "@End"]
    run("tag", starter, write("in.cha", "\r\n".join(lines)), "-o", "out.cha")
    lines[5] = "%mor:\tdet|the-Def-Art noun|dog-Plur verb|kick-Fin-Past-S propn|Bo_Lind +..."
    lines[5] += "\r\n%gra:\t1|2|DET 2|3|NSUBJ 3|0|ROOT 4|3|OBJ 5|3|PUNCT"
    assert (tmp_path / "out.cha").read_bytes() == "\r\n".join(lines).encode()


def test_any_transcript_becomes_a_whole_file_of_chat(run, write, starter, tmp_path):
    text = "start,end,speaker,text\n1,4,Zoë,the the dogs uh kicked Bo Lind the cat called the dog\n"
    text += "4,5,Zoe,xxx 0 &=laughs a@b.c [/] +... it's 25 %?\n"
    run("tag", starter, write("a.csv", text), "-o", "call.cha")
    written = (tmp_path / "call.cha").read_text()
    assert "@Participants:\tZOE Zoë Participant, ZOE2 Zoe Participant\n" in written
    assert re.search(
        r"\*ZOE:\tthe \[/\] the dogs &-uh kicked Bo Lind \. \x151000_\d+\x15\n", written
    )
    first, second, *_ = pylangacq.read_chat(str(tmp_path / "call.cha")).utterances()
    assert [token.pos for token in first.tokens[:3]] == ["det", "noun", "verb"]
    assert first.time_marks[1] == second.time_marks[0] and second.time_marks[1] == 4000
    assert "twenty-five percent " in written and "@Media:\tcall, audio" in written


def test_a_model_that_lacks_a_layer_is_refused(run):
    said = run("tag", MODEL, "--to", "chat", stdin="the bus", fails=True)
    assert "CHAT needs the layers lemma, feats, parse, sentences, disfluency" in said
    assert "%mor:" in run("tag", FIXTURES / "format3/layers.model", CALL, "--to", "chat")
