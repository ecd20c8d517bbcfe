"""Turns go in, and annotated turns come out."""

import pickle

import spacy
from helpers import CASES

import lexadapt


def test_turns_are_annotated_one_for_one(starter):
    turns = pickle.loads(pickle.dumps(lexadapt.read_turns(CASES / "reading/starred-events.srt")))
    annotated = lexadapt.load(starter).annotate(turns)
    assert [(x["start"], len(x["words"]), len(x["lemma"])) for x in annotated] == [
        *[(0, 9, 9), (3, 0, 0), (6, 4, 4)]
    ]
    [edited] = lexadapt.load(starter).annotate([turns[1]._replace(speaker="Bo", text="the cat")])
    assert (edited["speaker"], edited["end"], edited["words"]) == ("Bo", 6, ["the", "cat"])


def test_a_turn_keeps_what_its_transcriber_coded(starter):
    first, *_ = lexadapt.load(starter).annotate(lexadapt.read_turns(CASES / "chat/codes.cha"))
    assert first["disfluency"][:2] == ["retraced"] * 2


def test_each_line_of_a_text_gives_a_turn(starter):
    text = "the cat\n[noise]\n\r\nthe dog\n"
    assert [len(turn["words"]) for turn in lexadapt.load(starter).annotate(text)] == [2, 0, 0, 2]


def test_spacy_has_noun_chunks_and_disfluencies(starter):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexadapt", config={"model": str(starter)})
    doc = nlp("uh the the dogs kicked Bo Lind")
    assert [chunk.text for chunk in doc.noun_chunks] == ["the dogs", "Bo Lind"]
    assert [token._.disfluency for token in doc[:3]] == ["filler", "retraced", "fluent"]
