"""From `select` through a spreadsheet to `train`."""

import io
import json
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from helpers import CASES, MODEL, rewritten, rows

from lexadapt.corpus.reader import read_corpus

ODD = ["=euh", "-là", "007", "1/2", "TRUE", "a\x07"]


def sheet_of(path):
    return openpyxl.load_workbook(path)["words"]


def filled(path, **tags):
    sheet = sheet_of(path)
    for row in sheet.iter_rows(min_row=2):
        row[5].value = tags.get(row[4].value, row[5].value or "X")
    sheet.parent.save(path)


@pytest.fixture
def chosen(run, tmp_path):
    run("select", CASES / "transcripts/call.vtt", "--words", 99, "-o", "chosen.xlsx")
    return tmp_path / "chosen.xlsx"


def test_a_word_a_row_with_a_drop_down_and_punctuation_filled_in(chosen):
    header, *cells = (sheet := sheet_of(chosen)).values
    assert header[:6] == ("turn", "file", "speaker", "start", "word", "tag")
    assert {row[2:6] for row in cells} >= {
        ("Agent", 0.5, ",", "PUNCT"),
        ("Client", 2.4, "uh", None),
    }
    [drop_down] = sheet.data_validations.dataValidation
    assert str(drop_down.sqref) == f"F2:F{len(cells) + 1}" and drop_down.formula1.startswith(
        "tags!"
    )


def test_guesses_come_with_the_doubtful_ones_marked(run):
    run("select", CASES / "transcripts/call.txt", "--words", 99, "--model", MODEL, "-o", "a.xlsx")
    cells = {row[4]: (row[5], row[8]) for row in sheet_of("a.xlsx").values}
    assert (cells["printer"], cells["help"]) == (("NOUN", None), ("NOUN", "?"))


def test_a_typo_is_named_by_sheet_and_row(run, chosen):
    train = ["train", chosen, "--system", "crf", "-o", "m"]
    assert "no tagged word" in run(*train, fails=True)
    filled(chosen, printer="NUON", my="PRON")
    assert re.search(r"row \d+: 'NUON' is not .* Did you mean 'NOUN'", run(*train, fails=True))


def test_train_evaluate_and_after_read_it_back(run, chosen, write):
    filled(chosen, printer="NOUN")
    run("train", chosen, "--system", "crf", "-o", "m")
    scores = json.loads(run("evaluate", "m", chosen, "--json"))
    assert (scores["All"], scores["words"]["All"]) == (0, 12)
    more = write("more.txt", "uh my printer doesn't work\nbye\n")
    assert [row[1] for row in rows(run("select", more, "--words", 9, "--after", chosen))] == ["bye"]
    assert "may hold your tags" in run("select", more, "--words", 9, "-o", chosen, fails=True)


def test_contractions_survive(run, french, layout, tmp_path):
    run("select", "-", "--words", 9, "--model", french, "-o", "a.xlsx", stdin="du du chat")
    [sentence] = read_corpus([tmp_path / "a.xlsx"], layout)
    assert sentence.contractions == [["du", "de", "le"]] * 2


@pytest.fixture
def odd(run, tmp_path):
    lines = "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(ODD, 1))
    run("select", "-", "--words", 9, "--model", MODEL, "-o", "odd.xlsx", stdin=lines)
    return tmp_path / "odd.xlsx"


def test_words_stay_text(odd, layout):
    assert {row[4].data_type for row in sheet_of(odd).iter_rows()} == {"s"}
    assert read_corpus([odd], layout)[0].forms == [*ODD[:-1], "a\\x07"]


def test_stored_dimensions_are_not_trusted(odd, layout, tmp_path):
    (book := openpyxl.load_workbook(odd)).save(content := io.BytesIO())

    def shrunk(xml):
        assert b"<dimension" in xml
        return re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:F2"', xml)

    path = rewritten(content, tmp_path / "b.xlsx", "sheet2.xml", shrunk, zipfile.ZIP_DEFLATED)
    assert len(read_corpus([path], layout)[0].forms) == book["words"].max_row - 1


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_round_trip_through_libreoffice(odd, layout, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", odd]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert read_corpus([tmp_path / "saved/odd.xlsx"], layout) == read_corpus([odd], layout)
    assert sheet_of(tmp_path / "saved/odd.xlsx").data_validations.count == 1


def sort_by_word(path, columns=None):
    sheet = sheet_of(path)
    header, *cells = (row[:columns] for row in sheet.values)
    sheet.delete_rows(1, sheet.max_row)
    for row in (header, *sorted(cells, key=lambda row: row[4])):
        sheet.append(row)
    sheet.parent.save(path)


def test_a_sorted_workbook_is_read_in_its_original_order(chosen, layout, run):
    filled(chosen, printer="NOUN")
    before = read_corpus([chosen], layout)
    sort_by_word(chosen)
    assert read_corpus([chosen], layout) == before
    sort_by_word(chosen, columns=-1)  # as from a release that wrote no `order`
    assert "seem to have been sorted" in run("evaluate", MODEL, chosen, fails=True)


def test_a_copied_sheet_counts_once_and_is_refused_if_its_tags_differ(chosen, layout, run):
    filled(chosen, printer="NOUN")
    before, book = read_corpus([chosen], layout), openpyxl.load_workbook(chosen)
    copy = book.copy_worksheet(book["words"])
    book.save(chosen)
    assert read_corpus([chosen], layout) == before
    copy["F2"] = "ADJ"
    book.save(chosen)
    assert "a copy of the sheet 'words', with other tags" in run(
        "evaluate", MODEL, chosen, fails=True
    )
