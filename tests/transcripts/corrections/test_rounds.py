"""Rounds of annotation: half-finished workbooks, split and merged words, layers and check sets."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from helpers import CASES, FIXTURES, MODEL, TINY, rows

import lexadapt
from lexadapt.corpus.reader import read_corpus

LAYERED = FIXTURES / "format3/layers.model"
SAID = "Ada: I'm gonna call New York.\nBo: the printer doesn't work\nAda: send an e-mail\n"


class Sheet:
    """The sheet `words`, as an annotator edits it."""

    def __init__(self, path="a.xlsx"):
        self.path, self.sheet = path, openpyxl.load_workbook(path)["words"]
        self.names = [cell.value for cell in self.sheet[1]]

    def column(self, name):
        return [row[self.names.index(name)] for row in self.sheet.values][1:]

    def row_of(self, word):
        return self.column("word").index(word) + 2

    def put(self, row, **cells):
        for name, value in cells.items():
            self.sheet.cell(row, self.names.index(name) + 1).value = value
        self.sheet.parent.save(self.path)

    def split(self, word, first, *others):
        self.put(row := self.row_of(word), word=first)
        for number, other in enumerate(others, row + 1):
            self.sheet.insert_rows(number)
            self.put(number, word=other, tag="X")

    def merge(self, first, whole):
        self.sheet.delete_rows(self.row_of(first) + 1)
        self.put(self.row_of(first), word=whole)


@pytest.fixture
def select(run, write):
    def select(*options):
        run("select", write("call.txt", SAID), "--words", 99, *options, "-o", "a.xlsx")
        return Sheet()

    return select


def sentences(layout):
    return [" ".join(sentence.forms) for sentence in read_corpus([Path("a.xlsx")], layout)]


def test_the_first_sheet_explains_and_each_turn_shows_its_neighbours(select):
    sheet = select()
    notes = " ".join(filter(None, (row[0] for row in sheet.sheet.parent.worksheets[0].values)))
    assert "To split a word" in notes and "To merge words" in notes
    at = sheet.row_of("the") - 2
    assert sheet.column("before")[at] == "Ada: I'm gonna call New York."
    assert sheet.column("after")[at] == "Ada: send an e-mail"


def test_only_the_rows_that_have_a_tag_are_trained_on(select, run, layout):
    sheet = select()
    for word in ("the", "printer", "work"):
        sheet.put(sheet.row_of(word), tag="X")
    assert sentences(layout) == ["the printer", "work"]
    run("train", "a.xlsx", "--system", "crf", "-o", "m")
    assert "3 of 14 words are tagged" in run.said


@pytest.mark.parametrize("mark", ["x", True, 1])
def test_of_guessed_tags_only_the_turns_marked_done_count(select, layout, mark):
    sheet = select("--model", MODEL)
    assert len(sentences(layout)) == 3
    sheet.put(sheet.row_of("an"), done=mark)
    sheet.put(sheet.row_of("the"), done=False)
    assert sentences(layout) == ["send an e-mail"]


def test_tag_cuts_words_as_the_annotator_did(select, run, tagged, layout):
    sheet = select("--model", MODEL)
    sheet.split("gonna", "gon", "na")
    sheet.split("e-mail", "e", "-", "mail")
    sheet.split("printer", "printer", "really")  # a word that the transcript lacked
    sheet.merge("New", "New York")
    sheet.merge("does", "doesn't")
    assert "the printer really doesn't work" in sentences(layout)
    run("train", "a.xlsx", "--system", "crf", "-o", "m")
    text = "Gonna e-mail, new  York doesn't printer"
    expected = ["Gon", "na", "e", "-", "mail", ",", "new York", "doesn't", "printer"]
    assert tagged(stdin=text, model="m")[0]["words"] == expected
    assert [text[w.start : w.end] for w in lexadapt.load("m").tag_text(text)][6] == "new  York"
    assert "york" not in str(lexadapt.load("m")._bundle.defaults).lower()


def test_a_later_round_overrules_how_an_earlier_model_cut_a_word(select, run, tagged):
    select("--model", MODEL).split("gonna", "gon", "na")
    run("train", "a.xlsx", "--config", TINY, "-o", "first")
    sheet = select("--model", "first", "--force")
    sheet.merge("gon", "gonna")
    run("train", "a.xlsx", "--config", TINY, "--start-from", "first", "-o", "second")
    cuts = [tagged(stdin="gonna", model=model)[0]["words"] for model in ("first", "second")]
    assert cuts == [["gon", "na"], ["gonna"]]


def test_each_layer_but_the_parse_has_a_column_that_is_trained_on(select, run, tagged, layout):
    sheet = select("--model", LAYERED, "--layers", "all")
    assert sheet.names[5:10] == ["tag", "lemma", "xpos", "feats", "sentences"]
    assert all(sheet.column("lemma")) and "head" not in sheet.names
    sheet.put(sheet.row_of("printer"), lemma="print", tag="NOUN")
    sheet.put(sheet.row_of("an"), sentences="x")
    assert any(sentence.startswith("an") for sentence in sentences(layout))
    run("train", "a.xlsx", "--config", TINY, "--start-from", LAYERED, "-o", "m")
    assert tagged(stdin="the printer", model="m")[0]["lemma"] == ["the", "print"]


def test_later_rounds_never_draw_from_a_check_set(run, write, tmp_path):
    for number in range(4):
        write(f"calls/{number}.txt", f"hello caller c{number}\nthis is call number n{number}\n")

    def files(*options, output, folder="calls"):
        run("select", folder, "--words", *options, "-o", output)
        return [Path(file).name for file in Sheet(output).column("file")]

    [aside] = set(words := files(12, "--check", output="check.xlsx"))
    assert len(words) == 8
    others = {f"{number}.txt" for number in range(4)} - {aside}
    shutil.copytree("calls", "moved")
    write(f"calls/{aside}", "this call was corrected")
    assert set(files(99, output="first.xlsx")) == others
    assert set(files(99, output="second.xlsx", folder="moved")) == others
    (tmp_path / "far").mkdir()
    assert set(files(99, "--after", "check.xlsx", output="far/third.xlsx")) == others
    refused = run("select", "calls", "--words", 2, "--check", "-o", "b.xlsx", fails=True)
    assert "needs two calls or more" in refused


def test_a_check_set_takes_stretches_of_a_long_interview_and_later_rounds_spare_them(run, write):
    write("a.txt", "".join(f"then we came to house {number}\n" for number in range(100)))
    run("select", "a.txt", "--check", "--words", 150, "-o", "check.xlsx")
    assert "set 5 parts of a call aside" in run.said
    checked = {row[4] for row in openpyxl.load_workbook("check.xlsx")["words"].values}
    later = {
        row[1] for row in rows(run("select", "a.txt", "--words", 999, "--after", "check.xlsx"))
    }
    numbers = set(map(str, range(100)))
    assert len(numbers & checked) == 25 and numbers & later == numbers - checked


def test_train_on_chat_says_what_it_lacks(run):
    assert "CHAT has no tags" in run("train", CASES / "chat/morphemes.cha", "-o", "m", fails=True)
