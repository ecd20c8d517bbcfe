import shutil
import subprocess

import pytest
from helpers import read_tsv

from lexadapt.evaluation.analysis import aer_table, confusion_table
from lexadapt.evaluation.results import check_word_table, error_table
from lexadapt.evaluation.scores import count, read_predictions
from lexadapt.evaluation.table import Table, gather_latex, to_html, to_latex, write_tables

AWKWARD = ["[a]", "*", r"\input{x}", "50%_&#$^~", '<b>|"`', "a--b", "œuf Ő", "Жук", "😀", "\x07"]


@pytest.fixture
def predictions(tmp_path):
    """Four words, tagged by two seeds of ER and of AER."""
    words = [("nan", "W1"), ('"', "W1"), ("null", "W1"), ("NA", "W2")]
    files = []
    for name, tags in {
        "nn-er/seed1": "AAAB",
        "nn-er/seed2": "AAAB",
        "nn-er-aer/seed1": "AAAA",
        "nn-er-aer/seed2": "ABAA",
    }.items():
        files.append(tmp_path / "D10" / f"{name}.tsv")
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        rows = [f"d\t1\t{w}\tA\t{t}\t{kind}\n" for (w, kind), t in zip(words, tags, strict=True)]
        files[-1].write_text("dialog\tsentence\tform\tgold\tpredicted\tcategory\n" + "".join(rows))
    return read_predictions(files)


def test_errors_are_means_over_seeds_and_an_empty_category_is_a_dash(predictions, tmp_path):
    files = [tmp_path / "t.tsv", tmp_path / "t.tex"]
    write_tables({"t": error_table("table5", count(predictions), "Study x.")}, files)
    assert [list(row.values()) for row in read_tsv(files[0])] == [
        ["D10", "NN+ER", "25.00", "0.00", "100.00", "-", "-"],
        ["D10", "NN+ER+AER", "12.50", "16.67", "0.00", "-", "-"],
    ]
    assert r" & NN+ER+AER & 12.50 & 16.67 & 0.00 & -- & -- \\" in files[1].read_text()
    assert "Study x." in files[1].read_text()


def test_the_error_analysis(predictions):
    assert aer_table(predictions, "").rows == [
        ["D10", "mends", "NA", "B", "A", 2, 'nan " null [NA]'],
        ["D10", "breaks", '"', "A", "B", 1, 'nan ["] null NA'],
    ]
    assert confusion_table(predictions, "").rows[1] == ["D10", "NN+ER+AER", "A", "B", 0.5, 100]


def test_a_decoda_holder_learns_which_counts_match():
    ours = Table([], [["D10", 10, 1662, 18324, 5024, 709, 1336]], "")
    assert [row[-1] for row in check_word_table(ours, "").rows] == [
        "yes",
        "yes",
        "no",
        "no",
        "yes",
        "yes",
    ]


def test_words_stay_text_in_html():
    page = to_html(Table(["word"], [["<script>"]], "<i>"))
    assert "&lt;script&gt;" in page
    assert "<script>" not in page and "<i>" not in page


@pytest.mark.skipif(not shutil.which("pdflatex") or not shutil.which("pdftotext"), reason="no TeX")
def test_words_stay_text_in_latex(tmp_path):
    write_tables({"t": Table(["a_b"], [[word] for word in AWKWARD], "100%")}, [tmp_path / "t.tex"])
    gather_latex([tmp_path / "t.tex"], tmp_path / "all.tex")
    subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, check=True, input=b"")
    text = subprocess.check_output(["pdftotext", "all.pdf", "-"], cwd=tmp_path, text=True)
    assert not [word for word in [*AWKWARD[:4], "a--b", "[U+0416]"] if word not in text]


def test_a_long_table_goes_on_over_pages_with_every_row():
    latex = to_latex(Table(["n"], [[f"row{number}"] for number in range(120)], "Long."), "long")
    assert (latex.count(r"\begin{table}"), latex.count(r"\label")) == (3, 1)
    assert all(f"row{number} " in latex for number in range(120))
