"""A model or vectors that are passed on spell out nothing that only the user's speech has."""

import json
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from helpers import CASES, FIXTURES, SYSTEMS, TINY, TSV_HEADER, conllu, fitted, sentence
from hypothesis import given, settings
from hypothesis import strategies as st

import lexadapt
from lexadapt.models.bundle import Bundle
from lexadapt.models.training import train
from lexadapt.taggers.data import TrainingData
from lexadapt.taggers.predictor import Predictor
from lexadapt.text.privacy import hashed
from lexadapt.vectors.lexicon import open_lexicon

SAID = "my name is Zebulon Quackenbush-Pryor call 0612345678 or 06-12-34-56 or zeb@example.org"
KEY = re.compile(rb"#[0-9a-f]{12}")
SECRETS = ["zeb", "ulon", "quack", "pryor", "0612", "5678", "06-12", "example", "name is"]


def leaked(path, secrets=SECRETS):
    with zipfile.ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist())).lower()
    # A key is hexadecimal, so it may hold any four digits by chance.
    text = KEY.sub(b"", content)
    return [secret for secret in secrets if secret.encode() in text]


@pytest.fixture(scope="module")
def vectors(tmp_path_factory, written):
    folder = tmp_path_factory.mktemp("private")
    (folder / "calls.txt").write_text(
        f"{SAID}\n" * 4 + "uh Xylona said so\n" + "the zorb is on\n" * 60
    )
    return lexadapt.embed(written, folder / "v", speech=folder / "calls.txt", config=TINY)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_model_spells_no_name_number_address_or_phrase(run, write, vectors, tmp_path, system):
    possessive = conllu(("1-2", "Zebulon's", "_"), (1, "Zebulon", "PROPN"), (2, "'s", "PART"))
    corpus = [CASES / "kinds/private.tsv", write("more.conllu", possessive * 2)]
    corpus.append(write("more.txt", " ".join(f"{word}/X" for word in SAID.split())))
    run("train", *corpus, "--system", system, "--vectors", vectors, "--config", TINY, "-o", "m")
    assert not leaked(tmp_path / "m", [*SECRETS, "xylona"])
    model = Bundle.load(tmp_path / "m")
    assert [model.category(word) for word in ("Zebulon", "Zebulin")] == ["W1", "W4"]
    assert hashed("0612345678") not in model.predictor.v_task  # too few numbers to hide among


def test_vectors_list_only_what_is_written_or_often_said(run, vectors):
    assert leaked(vectors, [*SECRETS, "xylona", "zorb", "printer"]) == ["zorb", "printer"]
    assert "xylona" in open_lexicon(vectors).contexts.words.index
    assert "#" not in run("neighbours", vectors, "printer", "-n", 9999)


def test_a_hidden_word_is_tagged_with_all_that_was_learned_of_it(vectors, calls, config):
    trial = config.model_copy(
        update={"bilstm": config.bilstm.model_copy(update={"compact": False})}
    ).trial("bilstm", 1)
    trained, words = train(trial, TrainingData(calls[:50], open_lexicon(vectors))), [SAID.split()]
    unfolded = Predictor(trained.run, trained.lexicon, trial.system).tag(words, True)
    defaults = fitted("crf", calls[:5], None, config).defaults
    folded = Bundle.of(trained.run, trained.lexicon, trial.system, defaults).predictor.tag(
        words, True
    )
    np.testing.assert_allclose(folded.confidence, unfolded.confidence, atol=1e-4)


def test_a_model_adapted_from_an_old_one_hides_the_old_words_too(tmp_path):
    earlier = FIXTURES / "format2/bilstm.model"
    said = Bundle.load(earlier).run.values["v_task"]
    lexadapt.train([[("a", "DET"), ("bus", "NOUN")]], start_from=earlier, config=TINY).save(
        tmp_path / "m"
    )
    adapted = Bundle.load(tmp_path / "m")
    assert all(word in adapted.predictor.v_task for word in said)
    assert not set(said) & set(adapted.run.values["v_task"])


def test_the_tokeniser_still_keeps_a_hidden_word_whole(config):
    model = lexadapt.Model(
        fitted(
            "crf",
            [sentence("dis-le/VERB dis-le/VERB +33-1-23-45/NUM dis/VERB -le/PRON -le/PRON")],
            None,
            config,
        )
    )
    assert [word.text for word in model.tag_text("dis-le, +33-9-87-65 fais-le")] == [
        "dis-le",
        ",",
        "+33-9-87-65",
        "fais",
        "-le",
    ]


def edit_workbook(path, edits):
    """Each word of `edits` becomes its parts, with the rows that an annotator would insert."""
    book = openpyxl.load_workbook(path)
    sheet = book["words"]
    for number in range(sheet.max_row, 1, -1):
        first, *others = edits.get(sheet.cell(number, 5).value, [None])
        if first:
            sheet.cell(number, 5).value = first
            for part in reversed(others):
                sheet.insert_rows(number + 1)
                sheet.cell(number + 1, 5).value, sheet.cell(number + 1, 6).value = part, "NNP"
    book.save(path)


@pytest.mark.parametrize(
    "edits",
    [
        {"Zebulon": ["[name:2]"], "zebulon": ["Tom"]},
        {"Zebulon": ["[name:1]", "[name:2]"]},
        {"Quackenbush-Pryor": ["Quackenbush", "Pryor"]},
        {"Quackenbush-Pryor": ["Quackenbush", "-Pryor"]},
        {"Quackenbush-Pryor": ["Quackenbosh", "Pryor"]},
        {"06.12.56.78": ["06", "12", "56", "78"]},
    ],
)
def test_a_workbooks_edits_leak_nothing(run, write, starter, tmp_path, edits):
    turn = "the dogs called Zebulon and zebulon Quackenbush-Pryor on 06.12.56.78"
    write("a.txt", f"{turn}\n{turn} again\n")
    run("select", "a.txt", "--words", 99, "--model", starter, "--layers", "lemma", "-o", "a.xlsx")
    edit_workbook(tmp_path / "a.xlsx", edits)
    run("train", "a.xlsx", "--start-from", starter, "--config", TINY, "-o", "m")
    assert not leaked(
        tmp_path / "m", ["zebu", "ebulon", "quack", "pryor", "06.12", '"56"', "56.78"]
    )


@pytest.mark.parametrize("parts", [["we", "'ll"], ["we", "ll"]])
def test_one_corrected_word_is_no_rule(run, write, tagged, starter, tmp_path, parts):
    run(
        "select",
        write("a.txt", "well call the dogs"),
        "--words",
        9,
        "--model",
        starter,
        "-o",
        "a.xlsx",
    )
    edit_workbook(tmp_path / "a.xlsx", {"well": parts})
    run("train", "a.xlsx", "--start-from", starter, "--config", TINY, "-o", "m")
    assert tagged(stdin="she sings very well", model="m")[0]["words"][-1] == "well"


def test_a_sentence_is_stored_as_a_hash_and_a_length(config):
    model = fitted("crf", [sentence("my/P name/N is/V Zebulon/N")] * 2, None, config)
    [(dialog, key, words)] = model.run.arrays["trained_on"].tolist()
    assert (dialog, words) == (0, 4) and 0 < key < 2**32


def test_a_name_that_was_replaced_in_the_table_of_tag_leaves_no_lemma(run, starter, tmp_path):
    table = CASES / "privacy/replaced-name.xlsx"
    run("train", table, "--start-from", starter, "--config", TINY, "-o", "m")
    assert not leaked(tmp_path / "m", ["orblatt", "uixley"])


def keys_of_numbers(path, number):
    """Returns those that someone who tried all numbers would find."""
    with zipfile.ZipFile(path) as archive:
        stored = set(KEY.findall(b"".join(map(archive.read, archive.namelist()))))
    pieces = {number, number[:4], number[-2:], *number.split()}
    cues = ("before ", "before's stem ", "before's end ", "far ", "after ")
    texts = {f"{name}: {cue}{x}" for name in ("form", "form du") for cue in cues for x in pieces}
    return {text for text in texts | pieces if hashed(text).encode() in stored}


NAMES = st.text("bdgkqxzoui", min_size=7, max_size=9).map(lambda name: f"Zq{name}")
NUMBERS = st.sampled_from(["48213", "0698765432", "16 98 76 54 32", "98-76-54"])


@pytest.mark.parametrize("system", [*SYSTEMS, "layers", "encoder"])
@settings(max_examples=2)
@given(NAMES, NUMBERS, st.sampled_from(["conllu", "tsv", "jsonl"]))
def test_nothing_planted_is_stored(tmp_path_factory, vectors, system, name, number, route):
    """Each secret is said beside `du`, which is cut in some places. One name was then replaced."""
    folder, address = tmp_path_factory.mktemp("planted"), f"{name}@example.org"
    said = [[*secret.split(), "du", "bus"] for secret in (name, number, address, "Ann")] * 3
    lines = []
    for at, words in enumerate(said):
        is_cut = at % 2
        words = [*words[:-2], "de", "le", "bus"] if is_cut else words
        lemmas = [name.lower() if word == "Ann" else word for word in words]
        tags = ["ADP" if word in ("de", "du") else "NOUN" for word in words]
        rows = list(enumerate(zip(words, lemmas, tags, strict=True), 1))
        if route == "jsonl":
            lines.append(json.dumps({"words": words, "tags": tags, "lemma": lemmas}))
        elif route == "tsv":
            lines += [f"a\t{at}\tA\t\t\t{w}\t{tag}\t\t\t{lemma}" for _, (w, lemma, tag) in rows]
        else:
            typed = [f"{n}\t{w}\t{lemma}\t{tag}" + "\t_" * 6 for n, (w, lemma, tag) in rows]
            token = [f"{len(words) - 2}-{len(words) - 1}\tdu" + "\t_" * 8] if is_cut else []
            lines += [*typed[:-3], *token, *typed[-3:], ""]
    header = [f"{TSV_HEADER}\tlemma"] if route == "tsv" else []
    (corpus := folder / f"a.{route}").write_text("\n".join([*header, *lines]) + "\n")
    options = {
        "layers": {"vectors": vectors, "layers": "lemma"},
        "encoder": {"start_from": FIXTURES / "format5/encoder.model"},
    }.get(system, {"vectors": vectors, "system": system})
    lexadapt.train(corpus, config=TINY, **options).save(folder / "m")
    assert not leaked(folder / "m", [name[2:], number, address.lower()])
    assert not keys_of_numbers(folder / "m", number)
