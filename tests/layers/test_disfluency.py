"""Repairs and utterances: where they are learned from, and what follows from them."""

import io

import numpy as np
import pytest
import toy_treebank
from helpers import CASES, FIXTURES, TINY, sentence
from hypothesis import given
from hypothesis import strategies as st
from udtools import Validator

import lexadapt
from lexadapt.config.loading import defaults
from lexadapt.corpus.heads import find_cycle, upwards
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import as_one_sentence, untagged
from lexadapt.corpus.swda_markup import aligned, disfluencies
from lexadapt.layers.annotation import annotate
from lexadapt.layers.disfluency import DisfluencyLayer, read_off_the_parse
from lexadapt.layers.starts import by_punctuation
from lexadapt.models.bundle import Bundle
from lexadapt.neural.bilstm.repeats import repeats
from lexadapt.starters.repairs import Repairer
from lexadapt.transcripts.utterances import utterances

VECTORS = FIXTURES / "format3" / "calls.vectors"


def initials(labels):
    return "".join(
        {"fluent": ".", "retraced": "r", "filler": "u", "fragment": "-"}[x] for x in labels
    )


def test_switchboards_brackets_nest_and_go_on_across_a_callers_rows():
    rows = [
        ("A", "[ [ I, + I ] wa-, {F uh, } don't, +"),
        ("B", "[ yes <laughter>"),
        ("A", "I ] need"),
    ]
    first, other, last = disfluencies(rows)
    assert initials(aligned(["I", ",", "I", "wa-", "uh", "do", "n't"], first)) == "r.r-urr"
    assert initials(aligned(["yes"], other) + aligned(["I", "need"], last)) == "..."


def test_the_words_under_reparandum_are_retraced():
    relations = ["nsubj", "reparandum", "discourse", "reparandum", "nsubj", "root"]
    said = sentence("I/P want/V uh/I n-/X I/P need/V")
    parsed = said.with_layers({"head": [2, 6, 2, 6, 6, 0], "deprel": relations})
    assert initials(read_off_the_parse(parsed).layers["disfluency"]) == "rru-.."


def test_repairs_leave_the_fluent_sentence_and_its_tree_as_they_were(write, layout):
    plain = read_corpus([write("a.conllu", toy_treebank.conllu(300, seed=1))], layout)
    plain = [s.without_punctuation() for s in plain]
    fillers = defaults().starters["en"].fillers.model_copy(update={"anywhere": ["uh"]})
    repairer, kinds = Repairer(plain, fillers, "upos"), set()
    for original in plain:
        repaired = read_off_the_parse(repairer.with_repairs(original, 0.2))
        kinds.update(repaired.layers["disfluency"])
        fluent = repaired.only([label == "fluent" for label in repaired.layers["disfluency"]])
        assert fluent.without_layer("disfluency") == original
    assert kinds == {"fluent", "retraced", "filler", "fragment"}


def test_a_word_that_is_rightly_said_twice_is_not_made_a_repair():
    layers = {"head": [4, 4, 4, 0], "deprel": ["nsubj", "advmod", "advmod", "root"]}
    doubled = sentence("so/INTJ very/ADV very/ADV good/INTJ").with_layers(layers)
    repairer = Repairer([doubled] * 3, defaults().starters["en"].fillers, "upos")
    single = doubled.only([True, True, False, True])
    said = {" ".join(repairer.with_repairs(single, 0.5).forms) for _ in range(200)}
    assert "so very very good" not in said and "so very good very good" in said


def test_each_word_knows_its_place_in_a_repeat_and_no_repeat_spans_two_turns():
    words, turns = np.array([1, 2, 9, 1, 2, 8, 8]), np.array([0, 0, 0, 0, 0, 0, 1])
    flags = repeats(words, turns).reshape(len(words), 4, 3, -1)  # roles × lengths × gaps
    roles = [np.flatnonzero(of_word).tolist() for of_word in flags[:, :, 1, 1]]
    assert roles == [[0], [0], [1], [2, 3], [2], [], []]
    assert flags.sum() == 6


def test_a_starter_finds_repairs_and_parses_the_rest_as_fluent(starter):
    model = lexadapt.load(starter)
    first, second = model.annotate("the the dogs uh kicked the cat\nthe dog called the ca- the cat")
    assert [initials(turn["disfluency"]) for turn in (first, second)] == ["r..u...", "...r-.."]
    assert (first["deprel"][0], first["deprel"][3]) == ("reparandum", "discourse")
    assert [first["head"][at] for at in (1, 2, 4, 5, 6)] == [3, 5, 0, 7, 5]
    assert [second["head"][at] for at in (0, 1, 2, 5, 6)] == [2, 3, 0, 7, 3]


@pytest.mark.parametrize(
    ("text", "guessed", "right"),
    [
        ("to me . Me too .", ".r....", "......"),
        ("the the dog , uh ? The dog", "rrr.u...", "....u..."),
        ("the the dog .", "r...", "r..."),
        ("to me me too", ".r..", ".r.."),
    ],
)
def test_no_repair_reaches_over_a_full_stop(text, guessed, right):
    scores = np.eye(4)[[".ru-".index(initial) for initial in guessed]]
    layer = DisfluencyLayer(name="disfluency")
    assert initials(layer.decide(untagged(text.split()), scores)) == right


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["the", "dogs", "kicked", ","]),
            st.sampled_from(["fluent", "retraced", "filler", "fragment"]),
        ),
        max_size=9,
    )
)
def test_whatever_is_coded_the_parse_is_a_tree_that_agrees(starter, words):
    forms, labels = map(list, zip(*words, ("cat", "fluent"), strict=True))
    labels = ["fluent" if form == "," else x for form, x in zip(forms, labels, strict=True)]
    given = as_one_sentence(forms).with_layers({"disfluency": labels})
    [turn] = annotate(Bundle.load(starter).predictor, [given])
    heads, relations = turn.layers["head"], turn.layers["deprel"]
    assert heads.count(0) == 1 and not find_cycle([0, *heads])
    for number, label in enumerate(labels, 1):
        is_retraced = any(relations[word - 1] == "reparandum" for word in upwards(number, heads))
        may_be_either = label == "filler" or forms[number - 1] == ","
        assert may_be_either or is_retraced == (label != "fluent")


def test_the_layer_is_in_valid_conllu(run, starter, tmp_path):
    run("tag", starter, "-o", "out.conllu", stdin="the, the dogs, uh, kicked Bo Lind.\nthe the\nuh")
    assert "reparandum\t_\tDisfluency=retraced" in (tmp_path / "out.conllu").read_text()
    validator = Validator(lang="ud", level=2, output=(report := io.StringIO()))
    assert validator.validate_files([str(tmp_path / "out.conllu")]).passed(), report.getvalue()


def test_a_comma_does_not_say_whether_a_sentence_starts():
    words = ["Yes", ",", "we", "did", ".", "So", "what"]
    assert by_punctuation(words) == [True, False, None, False, False, True, False]


def test_starts_are_learned_from_punctuated_speech_with_no_tags(run, write):
    """The tagged sentences never show `the dog the cat`, where only the transcript has a start."""
    write("a.conllu", toy_treebank.conllu(20, seed=1))
    write(
        "calls.txt",
        "".join(f"A: the {n}. the cat. the door.\nB: the {n}.\n" for n in toy_treebank.NOUNS * 20),
    )
    train = ["train", "a.conllu", "--vectors", VECTORS, "--config", TINY, "-o", "m", "--untagged"]
    assert "or name such --layers" in run(*train, "calls.txt", fails=True)
    assert "no full stop" in run(
        *train, write("bare.txt", "a b"), "--layers", "sentences", fails=True
    )
    run(*train, "calls.txt", "--layers", "sentences")
    assert lexadapt.load("m").annotate("the dog the lamp")[0]["sentences"] == [True, False] * 2


def test_chats_codes_teach_the_layer(config):
    from lexadapt.transcripts.cutting import Cutter
    from lexadapt.transcripts.inputs import Inputs
    from lexadapt.transcripts.reader import Options

    inputs = Inputs([CASES / "chat/codes.cha"], Options(), config.marks)
    first, *_ = utterances(inputs.cuts(Cutter(config.study_defaults.tokeniser, config.marks)))
    assert initials(first.layers["disfluency"]) == "rr...u-.."


CUES = [
    (1, 2, "the dogs kicked"),
    (2, 4, "Bo Lind the cat called"),
    (4, 5, "the door."),
    (5, 6, "the cats"),
]
SRT = "".join(f"00:00:0{a},000 --> 00:00:0{b},000\n{text}\n\n" for a, b, text in CUES)


def test_a_sentence_spans_cues_and_keeps_their_times(run, tagged, starter):
    first, second = tagged(
        stdin=SRT.replace("door.", "door").replace("05,000 --> 00:00:06", "08,000 --> 00:00:09"),
        model=starter,
    )
    assert (first["start"], first["end"], second["start"]) == (1, 5, 8)
    assert first["cues"][2:4] == [[1, 2], [2, 4]] and first["head"][3] == 3
    assert len(tagged(stdin=SRT, model=starter)) == 2 and len(tagged(stdin=SRT)) == 4
    assert "# start = 2\n# end = 5\n# text = the cat" in run(
        "tag", starter, stdin=SRT.replace(".\n", "\n").rpartition("00:00:05,000 -->")[0]
    )


def test_an_unknown_value_is_refused(write):
    table = write("a.csv", "word,pos,disfluency\nthe,DET,repeated\nthe,DET,fluent\n")
    with pytest.raises(lexadapt.LexadaptError, match="'repeated' is no value of disfluency"):
        lexadapt.train(table, VECTORS, layers="disfluency", config=TINY)
    with pytest.raises(lexadapt.LexadaptError, match="'repeated' is no value of disfluency"):
        lexadapt.evaluate(gold=table, predictions=table)


def test_a_word_that_is_spelt_like_a_filler_is_none():
    parse = {"head": [0, 1], "deprel": ["root", "discourse"]}
    read = read_off_the_parse(sentence("eu/VERB euh/INTJ").with_layers(parse))
    assert read.layers["disfluency"] == ["fluent", "filler"]


def test_the_words_of_one_token_share_their_disfluency():
    scores = np.array([[0, 3, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]])
    turn = untagged(["de", "le", "la", "gare"], {"joined": [False, True, False, False]})
    assert initials(DisfluencyLayer(name="disfluency").decide(turn, scores)) == "rr.."
