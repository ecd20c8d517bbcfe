"""%mor as CLAN counts it, from analyses that are known to be right."""

import pytest

from lexadapt.corpus.sentence import Sentence
from lexadapt.transcripts.chat.main_line import MainWord
from lexadapt.transcripts.chat.mor import is_regular_past, items
from lexadapt.transcripts.chat.utterances import Said, Utterance
from lexadapt.transcripts.turn import RawTurn

PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
PRESENT = PAST.replace("Past", "Pres")


@pytest.mark.parametrize(
    "words, item, morphemes",
    [
        (f"went go VERB {PAST}", "verb|go-Fin-Ind-Past-S3-Irr", 1),
        (f"jumped jump VERB {PAST}", "verb|jump-Fin-Ind-Past-S3", 2),
        (f"jumps jump VERB {PRESENT}", "verb|jump-Fin-Ind-Pres-S3", 1),
        ("going go VERB Tense=Pres|VerbForm=Part", "verb|go-Part-Pres-S", 2),
        ("go go VERB VerbForm=Inf", "verb|go-Inf-S", 1),
        ("toys toy NOUN Number=Plur", "noun|toy-Plur", 2),
        ("these this PRON Number=Plur|PronType=Dem", "pron|this-Dem-P", 1),
        ("Mommy Mommy PROPN Number=Sing, 's 's PART _", "propn|Mommy~part|s", 2),
        ("dogs dog NOUN Number=Plur, 's 's PART _", "noun|dog-Plur~part|s", 2),
        (f"did do AUX {PAST}, n't not PART _", "aux|do-Fin-Ind-Past-S3-Irr~part|not", 2),
        (f"it it PRON _, 's be AUX {PRESENT}", "pron|it~aux|be-Fin-Ind-Pres-S3", 2),
    ],
)
def test_an_item_and_its_morphemes(words, item, morphemes):
    forms, lemmas, tags, feats = map(list, zip(*map(str.split, words.split(", ")), strict=True))
    sentence = Sentence("", "", forms, tags, layers={"lemma": lemmas, "feats": feats})
    said = Said(MainWord("".join(forms), tuple(forms)), "fluent", range(len(forms)))
    [found] = items(Utterance(RawTurn("", 0, ""), [said], sentence), "en")
    assert (found.text, found.morphemes) == (item, morphemes)


def test_an_irregular_form_is_told_from_its_lemma_and_its_ending():
    regular = ["stopped stop", "tried try", "liked like", "panicked panic", "goed go"]
    irregular = [
        "ate eat",
        "fell fall",
        "put put",
        "fed feed",
        "fled flee",
        "said say",
        "shed shed",
    ]
    assert all(is_regular_past(*pair.split()) for pair in regular)
    assert not any(is_regular_past(*pair.split()) for pair in irregular)
