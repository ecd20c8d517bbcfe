"""Cutting words in context, lemmas and sentence ends: no rule comes from one stray annotation."""

import numpy as np
import pytest
from helpers import CASES, TINY, conllu, rows, sentence

import lexadapt
from lexadapt.corpus.punctuation import without_stray_marks
from lexadapt.corpus.sentence import untagged
from lexadapt.layers.edit_scripts import apply_script, script_of
from lexadapt.layers.kinds import new_layer
from lexadapt.layers.layer import TaggedWords
from lexadapt.taggers.data import TrainingData
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.turn import RawTurn

WORDS = CASES / "words"


def cut(corpus, text):
    return " ".join(word.text for word in lexadapt.train(corpus, system="crf").tag_text(text))


@pytest.mark.parametrize(
    "name, expected", [("enclitics", "quiero vender lo ."), ("proclitics", "il- kelb jorqod .")]
)
def test_a_clitic_is_cut_off_a_stem_that_training_never_saw(name, expected):
    assert cut(WORDS / f"{name}.conllu", (WORDS / f"{name}.txt").read_text()) == expected


def test_du_is_cut_only_where_it_is_de_le(write):
    def of(noun):
        parts = [("2-3", "du", "_"), (2, "de", "ADP"), (3, "le", "DET")]
        return conllu((1, noun, "NOUN"), *parts, (4, "port", "NOUN"))

    def some(verb):
        return conllu((1, verb, "VERB"), (2, "du", "DET"), (3, "port", "NOUN"))

    others = conllu((1, "vend", "VERB"), (2, "pain", "NOUN")) * 2
    text = "".join(
        [*map(of, ["bord", "nom", "chef"] * 3), *map(some, ["veut", "boit", "a"] * 3), others]
    )
    assert cut(write("a.conllu", text), "vend du pain du port") == "vend du pain de le port"


def test_a_rare_whole_du_is_told_by_whether_its_verb_takes_de(write):
    def cut_after(verb):
        parts = [("2-3", "du", "_"), (2, "de", "ADP"), (3, "le", "DET")]
        return conllu((1, verb, "VERB"), *parts, (4, "port", "NOUN"))

    def before(verb, word):
        return conllu((1, verb, "VERB"), (2, word, "DET"), (3, "port", "NOUN"))

    taking_de, others = ([f"{stem}{n}" for n in "abcdefghijkl"] for stem in ("part", "prend"))
    text = "".join(cut_after(verb) * 40 for verb in taking_de)  # so 2% of `du` are whole
    text += "".join(before(verb, "du") + before(verb, "un") * 9 for verb in others)
    text += before("vient", "de") * 9 + before("veut", "un") * 9
    path = write("a.conllu", text)
    assert cut(path, "veut du port") == "veut du port"
    assert cut(path, "vient du port") == "vient de le port"


def test_one_slip_makes_no_abbreviation_and_no_whole_word(config):
    usual = [sentence("let/V 's/P go/V who/P 's/V there/A no/X")] * 12
    slips = [sentence("let's/N who's/N S./N S./N no./N no./N dis-le/V Mr./N Mr./N")]
    cutter = Cutter(learn_rules(usual + slips, config.study_defaults.tokeniser), config.marks)
    words = cutter.cut(RawTurn("", 0, "let's say no. Mr. Li who's at Ada's.")).words
    assert " ".join(words) == "let 's say no . Mr. Li who 's at Ada 's ."


def test_one_comma_with_a_words_tag_is_no_word():
    spoken = sentence("yes/UH")._replace(dropped=[[",", ","]] * 30 + [["'", "''"]])
    cleaned = without_stray_marks([spoken, sentence("a/DT ,/NN boys/NNS '/POS")])
    assert cleaned[1].forms == ["a", "boys", "'"]


def test_a_mark_that_is_often_cut_off_is_no_clitic(write):
    def dashed(word):
        return conllu((1, word, "NOUN"), (2, "-", "PUNCT")).replace("_\n", "SpaceAfter=No\n", 1)

    corpus = write("a.conllu", "".join(map(dashed, ["bus", "car", "van", "cab"] * 3)))
    assert cut(corpus, "th- the bus") == "th- the bus"


def test_a_closing_quote_has_the_tag_of_one(write):
    settings = write("drop.yaml", "study_defaults: {layout: {drop_tags: [LQ, RQ]}}")
    model = lexadapt.train(write("a.txt", 'say/V "/LQ no/X "/RQ'), system="crf", config=settings)
    assert model.tag([["say", '"', "no", '"', "say"], ["no", '"']]) == [
        ["V", "LQ", "X", "RQ", "V"],
        ["X", "RQ"],
    ]


def test_a_treebank_without_its_words_is_refused(run):
    assert "every word is `_`" in run("train", WORDS / "no-forms.conllu", "-o", "m", fails=True)


@pytest.mark.parametrize(
    "text, expected",
    [
        ('He asked me. "Are you sure?" I nodded.', ["He", '"', "I"]),
        ("We stopped. (It was late.) We slept.", ["We", "(", "We"]),
        ("Il est parti. « Reviens », dit-elle.", ["Il", "«"]),
        ('I said "Stop!" and he stopped.', ["I"]),
        ("Dos dois, gosto. Segundo o diretor, Rui Matos, voltam.", ["Dos", "Segundo"]),
        ("We left at 5 p.m. Then we ate.", ["We", "Then"]),
        ("We saw J. Smith at 5 p.m. today.", ["We"]),
        ("We flew from John F. Kennedy airport.", ["We"]),
        ("So do I. Then we left. and slept", ["So", "Then", "and"]),
    ],
)
def test_where_sentences_start(config, text, expected):
    """Here the network has no doubt of `then`, and finds no other start."""
    turn = (
        Cutter(config.study_defaults.tokeniser, config.marks)
        .cut(RawTurn("", 0, text))
        .to_annotate()
    )
    scores = np.array([[0, 9 if form == "Then" else -9] for form in turn.forms])
    starts = new_layer("sentences", []).decide(turn, scores)
    assert [form for form, starts in zip(turn.forms, starts, strict=True) if starts] == expected


def test_an_initial_between_two_names_keeps_its_full_stop(run, starter):
    words = rows(run("tag", starter, stdin="the dogs kicked John F. Kennedy. So do I. Then"))
    assert " ".join(row[1] for row in words).endswith("John F. Kennedy . So do I . Then")


def with_lemmas(text):
    forms, tags, lemmas = zip(*(item.split("/") for item in text.split()), strict=True)
    return untagged(forms, {"lemma": list(lemmas)})._replace(tags=list(tags))


def lemmas_of(layer, text, favoured=None):
    words = sentence(text)
    scores = np.zeros((len(words.forms), len(layer.labels)))
    if favoured:
        scores[:, layer.labels.index(script_of(*favoured))] = 1
    return layer.decode(scores, TaggedWords(words.forms, words.tags))


def test_an_unseen_word_takes_its_lemma_from_the_dictionary():
    speech = [with_lemmas("walked/VBD/walk moved/VBD/move put/VBD/put cat/NN/cat dogs/NNS/dog")]
    layer = new_layer("lemma", []).learning(TrainingData(speech, language="en"))
    found = lemmas_of(
        layer, "dropped/VBD held/VBD fell/VBD churches/NNS saw/NN", ("walked", "walk")
    )
    assert found == ["drop", "hold", "fall", "church", "saw"]


def test_a_lemma_follows_its_context_and_no_slip():
    speech = [with_lemmas("été/NOUN/être " + "'s/VBZ/be " * 9 + "'s/VBZ/have " * 2)]
    layer = new_layer("lemma", []).learning(
        TrainingData(speech, treebank=[with_lemmas("été/NOUN/été " * 7)])
    )
    assert lemmas_of(layer, "été/NOUN 's/VBZ", ("'s", "have")) == ["été", "have"]
    assert lemmas_of(layer, "'s/VBZ", ("'s", "be")) == ["be"]


def test_a_slip_in_a_repeated_sentence_counts_once():
    data = TrainingData(
        [with_lemmas("été/NOUN/être")] * 4, treebank=[with_lemmas("été/NOUN/été " * 7)]
    )
    assert lemmas_of(new_layer("lemma", []).learning(data), "été/NOUN", ("été", "été")) == ["été"]


def test_turkish_capitals_lose_no_dot_and_gain_none():
    script = script_of("Evde", "ev", "tr")
    assert [apply_script(script, form, "tr") for form in ("İçeride", "Işıkde")] == ["içeri", "ışık"]


def test_a_language_is_checked_and_kept(run, write):
    corpus = write("a.txt", "le/DET bus/NOUN\n")
    train = ["train", corpus, "--system", "crf", "--config", TINY, "-o", "m", "--language"]
    assert "no code of a language" in run(*train, "French?", fails=True)
    run(*train, "FRA")
    assert lexadapt.load("m")._bundle.predictor.language == "fr"
