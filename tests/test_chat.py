"""CHAT, the format of CHILDES and TalkBank."""

from helpers import CASES, MODEL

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
