"""Bringing a corpus into line with a trusted one."""

import pytest
from helpers import sentence

from lexadapt.starters.guidelines import with_persons_that_agree, with_trusted_tags


def annotated(text):
    """From `word/UPOS/XPOS/relation`."""
    forms, *columns = map(list, zip(*(item.split("/") for item in text.split()), strict=True))
    layers = dict(zip(("upos", "xpos", "deprel"), columns, strict=True))
    return sentence("a/X")._replace(forms=forms, tags=columns[0], layers=layers)


TRUSTED = [
    annotated("to/ADP/IN/case to/PART/TO/mark when/ADV/WRB/advmod that/PRON/WDT/obj " * 50),
    annotated("if/SCONJ/IN/mark " * 60 + "uh/INTJ/UH/discourse color/NOUN/NN/obj " * 20),
    annotated("that/PRON/DT/obj oops/INTJ/UH/discourse go/VERB/VB/root de/PROPN/NNP/flat"),
]


@pytest.mark.parametrize(
    ("given", "mended"),
    [
        ("to/PART/TO/case", "to/ADP/IN/case"),
        ("that/DET/DT/obj", "that/PRON/DT/obj"),
        ("When/SCONJ/WRB/mark", "When/ADV/WRB/advmod"),
        ("oops/NOUN/NNS/discourse", "oops/INTJ/UH/discourse"),
    ],
)
def test_a_tag_that_the_trusted_corpus_rules_out_is_replaced(given, mended):
    assert list(with_trusted_tags([annotated(given)], TRUSTED)) == [annotated(mended)]


def test_a_use_that_the_trusted_corpus_merely_lacks_is_kept():
    given = [annotated("color/VERB/VB/root de/DET/DT/det to/PART/TO/mark new/ADJ/JJ/amod")]
    assert list(with_trusted_tags(given, TRUSTED)) == given


@pytest.mark.parametrize(
    ("heads", "relations", "person"),
    [
        ([3, 3, 0], "nsubj cop root", 1),
        ([2, 0, 2], "nsubj root xcomp", 1),
        ([2, 0, 1], "nsubj root conj", 3),  # `I and Bo`
        ([2, 0, 2], "nsubj root nsubj:outer", 3),
    ],
)
def test_a_verb_has_the_person_of_its_sole_subject(heads, relations, person):
    feats = ["Case=Nom|Person=1", "Person=3|VerbForm=Fin", "_"]
    layers = {"feats": feats, "head": heads, "deprel": relations.split()}
    mended = with_persons_that_agree(sentence("I/PRON was/AUX here/ADV")._replace(layers=layers))
    assert mended.layers["feats"] == [feats[0], f"Person={person}|VerbForm=Fin", "_"]
