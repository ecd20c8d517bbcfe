import shutil
import subprocess

import pytest
from helpers import read_tsv

from lexadapt.paper.scores.counts import count, read_frame
from lexadapt.paper.tables.analysis import aer_table, confusion_table
from lexadapt.paper.tables.beside_paper import beside_paper_table
from lexadapt.paper.tables.latex import gather_latex, to_latex
from lexadapt.paper.tables.results import check_word_table, error_table
from lexadapt.paper.tables.table import Table, to_html
from lexadapt.paper.tables.variants import mean_table, system_table
from lexadapt.paper.tables.writing import write_table

AWKWARD = ["[a]", "*", r"\input{x}", "50%_&#$^~", '<b>|"`', "a--b", "œuf Ő", "Жук", "😀", "\x07"]


@pytest.fixture
def predictions(tmp_path):
    """Four words, tagged by two seeds of ER and of AER."""
    words = [("nan", "W1"), ('"', "W1"), ("null", "W1"), ("NA", "W2")]

    def frame(tags):
        rows = [f"d\t1\t{w}\tA\t{t}\t{kind}\n" for (w, kind), t in zip(words, tags, strict=True)]
        file = tmp_path / "seed.tsv"
        file.write_text("dialog\tsentence\tform\tgold\tpredicted\tcategory\n" + "".join(rows))
        return read_frame(file)

    return {
        ("D10", "NN+ER"): [frame("AAAB"), frame("AAAB")],
        ("D10", "NN+ER+AER"): [frame("AAAA"), frame("ABAA")],
    }


def test_errors_are_means_over_seeds_and_an_empty_category_is_a_dash(predictions, tmp_path):
    files = [tmp_path / "t.tsv", tmp_path / "t.tex"]
    write_table(error_table("table5", count(predictions), "Study x."), *files)
    assert [list(row.values()) for row in read_tsv(files[0])] == [
        ["D10", "NN+ER", "25.00", "0.00", "100.00", "-", "-"],
        ["D10", "NN+ER+AER", "12.50", "16.67", "0.00", "-", "-"],
    ]
    assert r" & NN+ER+AER & 12.50 & 16.67 & 0.00 & -- & -- \\" in files[1].read_text().replace(
        r"\rlap{$^\dagger$}", ""
    )
    assert "Study x." in files[1].read_text()


def test_each_cell_and_each_gap_stands_beside_the_papers(predictions):
    counts = count(predictions | {("tiny", "NN+ER"): predictions["D10", "NN+ER"]})
    table = beside_paper_table(counts, {"tiny": 4, "D10": 9}, "")
    assert [" ".join(row) for row in (table.columns, *table.text_rows())] == [
        "train paper_words words model paper_All All paper_W1 W1 paper_W2 W2 paper_W3+W4 W3+W4",
        "D10 1662 9 NN+ER 10.55 25.00 5.10 0.00 22.50 100.00 30.02 -",
        "D10 1662 9 NN+ER+AER 10.28 12.50 5.10 16.67 21.00 0.00 30.35 -",
        "D10 1662 9 NN+ER+AER vs NN+ER -0.27 -12.50 0.00 16.67 -1.50 -100.00 0.33 -",
    ]


def test_systems_are_compared_with_the_first_on_each_kind_of_word(predictions):
    notes = {cell: {"collapsed": 0} for cell in predictions}
    table = system_table({"a": count(predictions)}, {"a": notes}, 100, "", "")
    assert [row[3:6] for row in table.text_rows()] == [
        *(["All", "25.00", "-"], ["W1", "0.00", "-"], ["W2", "100.00", "-"]),
        *(["All", "12.50", "-12.50"], ["W1", "16.67", "16.67"], ["W2", "0.00", "-100.00"]),
    ]


def test_settings_are_compared_by_the_mean_over_systems(predictions):
    notes = {cell: {"collapsed": 0} for cell in predictions}
    table = mean_table({"a": count(predictions)}, {"a": notes}, "", "")
    assert table.rows == [["D10", "a", 25, 12.5, 18.75]]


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
    table = Table(["a_b"], [[word] for word in AWKWARD], "100%")
    write_table(table, tmp_path / "t.tsv", tmp_path / "t.tex")
    gather_latex([tmp_path / "t.tex"], tmp_path / "all.tex")
    subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, check=True, input=b"")
    text = subprocess.check_output(["pdftotext", "all.pdf", "-"], cwd=tmp_path, text=True)
    assert not [word for word in [*AWKWARD[:4], "a--b", "[U+0416]"] if word not in text]


def test_a_long_table_goes_on_over_pages_with_every_row():
    latex = to_latex(Table(["n"], [[f"row{number}"] for number in range(120)], "Long."), "long")
    assert (latex.count(r"\begin{table}"), latex.count(r"\label")) == (3, 1)
    assert all(f"row{number} " in latex for number in range(120))


def test_words_stay_text_in_a_spreadsheet():
    table = Table(["word", "delta"], [[word, -1.5] for word in ("=1+1", "-là", "\x1b[2J")], "")
    assert table.tsv_lines()[1:] == ["'=1+1\t-1.50", "-là\t-1.50", "\\x1b[2J\t-1.50"]


def test_a_figure_on_few_distinct_words_has_a_dagger_except_in_the_tsv(tmp_path):
    words = [*((f"w{n}", "W1") for n in range(60)), *[("uh-huh", "W3")] * 60]
    rows = "".join(f"d\t1\t{word}\tA\tB\t{kind}\n" for word, kind in words)
    (tmp_path / "seed").write_text(f"dialog\tsentence\tform\tgold\tpredicted\tcategory\n{rows}")
    table = error_table("table5", count({("D10", "CRF"): [read_frame(tmp_path / "seed")]}), "")
    write_table(table, *(files := [tmp_path / name for name in ("t.tsv", "t.tex", "t.html")]))
    tsv, latex, page = (file.read_text() for file in files)
    assert r"100.00 & 100.00 & -- & 100.00\rlap{$^\dagger$} & --" in latex
    assert "fewer than 50 distinct words" in latex and "100.00†" in page and "†" not in tsv
