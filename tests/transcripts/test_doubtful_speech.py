"""A guess never deletes speech, and what nobody said is not tagged."""

# ruff: noqa: E501 (a case reads best on one line)

import pytest
from helpers import CASES
from test_speech_and_labels import spoken

SPEECH = CASES / "speech"
THREE = "Ada Moreau: So the bus was late again . | Bo Lind: It always is on Mondays . | Ada Moreau: I walked in the end ."


@pytest.mark.parametrize(
    "name, expected",
    [
        ("speaker-mau.TextGrid", "MAU: I took the early train | LUC: how was it | MAU: it was full"),
        ("slow-talk.txt", "Ada: and then we waited eh for hours at the gate | Bo: right so , what did you do | Ada: we just went home | Bo: oh I see"),
        ("roads.txt", "A4 is closed today | M25 is jammed as well"),
        ("attention.txt", "Attention : le bus est en retard"),
        ("same-name", "I did pay and no it is not late | no I did not pay"),
        ("initials.csv", "NA: where were you | JB: at home | NA: all day"),
        ("comments.txt", "A: on n' a pas le temps tu vois | B: ils passent du rock le soir | A: je vais à Belleville demain | B: d' accord"),
        ("transcriber-signs.txt", "Ada: je prends le , les billets et voilà | Bo: 0.444 | Ada: chez P1 | Bo: bon d' accord break in recording"),
        ("gat.TextGrid", "Ada: that was SO funny | Ada: i KNOW | Ada: and then we LEFT"),
        ("coded-tiers.eaf", "FA1: where is your sock ? | FA1: there it is ."),
        ("otter-footer.txt", THREE),
        ("teams-notices.txt", THREE),
        ("teams-cues.txt", "Ada Moreau: Good morning . | Bo Lind: Morning , Ada . | Kim Ito: Shall we start ?"),
        ("unknown-speaker.txt", "0: Good morning . | ?: Sorry . | 1: The shop is shut . | 0: Since when ?"),
        ("labels.aud", "SPEAKER_00: good morning | SPEAKER_01: the shop is shut"),
        ("mother-tier.eaf", "MOT: where is your sock ? | CHI: under the bed . | MOT: there it is ."),
        ("word-and-phrase.TextGrid", "the cat slept"),
        ("words-and-tags.csv", "AM: So , where did you grow up ? | BL: On a farm near the coast . | AM: What did your parents grow ?"),
        ("utterance-text.csv", "therapist: How has your week been ? | client: A bit better than the last one . | therapist: What made the difference ?"),
    ],
)  # fmt: skip
def test_who_says_what(tagged, name, expected):
    assert spoken(tagged(SPEECH / name)) == expected


@pytest.mark.parametrize(
    "name, key, expected",
    [
        ("backchannels.txt", "speaker", [None] * 12),
        ("joined-headings.csv", "start", [1, 2]),
        ("speaker-goes-on.vtt", "speaker", [*["Ada Moreau"] * 2, *["Bo Lind"] * 2, "Ada Moreau", "Kim Ito (North Valley, Hills and Coast) (Green)"]),
        ("overlap.TextGrid", "speaker", [*["Anne", "Bruno", "Bruno"] * 4, *["Anne", "Bruno"] * 2]),
    ],
)  # fmt: skip
def test_each_turn_has_its_speaker_and_its_time(tagged, name, key, expected):
    assert [turn[key] for turn in tagged(SPEECH / name)] == expected


@pytest.mark.parametrize(
    "name, expected",
    [
        ("transcriber-signs.txt", "kept as speech {break in recording} (1)"),
        ("coded-tiers.eaf", "1 tier of notes or codes (vcm@CHI)"),
        ("teams-notices.txt", "skipped 5 lines of titles or notices"),
    ],
)
def test_the_closing_line_names_what_was_skipped_and_what_was_kept(run, tagged, name, expected):
    tagged(SPEECH / name)
    assert expected in run.said


@pytest.mark.parametrize(
    "text",
    [
        "Okay\nwe left early\nYeah\nthe road was full\nOkay\nso we walked\nYeah\nit rained",
        "B2 is my seat\nB2 was taken\nC4 is free\nC4 it is",
        "We started transcription\nand then we stopped transcription",
        "0:01\nokay\n0:04\nwe left\n0:07\nokay\n0:09\nso late",
    ],
)
def test_speech_that_looks_like_a_layout_loses_no_word(tagged, text):
    said = [word for word in text.split() if ":" not in word]
    assert [word for turn in tagged(stdin=text) for word in turn["words"]] == said
