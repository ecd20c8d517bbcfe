"""`open-french` at D10, with one seed. Set LEXADAPT_DATA to its data folder."""

import pytest
from helpers import read_tsv, snakemake

from lexadapt.corpus.sentence import count_words, load_sentences


@pytest.fixture(scope="module")
def out(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("french")
    sizes = [f"results/open-french/corpus/{size}.jsonl" for size in ("D50", "D100", "Dall")]
    # A shorter training on the written text, to keep the test within minutes.
    quick = ["vectors={epochs: 2}", "pretraining={words: 1000000}"]
    config = [f"data_dir={real_data}", "partitions=[D10]", "seeds=1", *quick]
    printed = snakemake(folder, "all", *sizes, "--cores", 2, "--config", *config)
    assert "Study: open-french" in printed and "dialog Rhap_M0001 is in the test set" in printed
    return folder / "results" / "open-french"


def test_the_protocol(out):
    names = ["D10", "D50", "D100", "Dall", "test"]
    sizes = [count_words(load_sentences(out / "corpus" / f"{name}.jsonl")) for name in names]
    assert sizes == [1681, 10841, 23257, 51756, 18188]


def test_written_text_is_cut_as_the_treebanks_are(out):
    [row] = read_tsv(out / "tables" / "table2.tsv")
    assert int(row["W3"]) < 900


def test_written_text_pays(out):
    error = {row["model"]: float(row["All"]) for row in read_tsv(out / "tables" / "table5.tsv")}
    assert error["BiLSTM"] / 0.7 < error["CRF"] <= 18
    assert error["NN+ER+AER"] < error["CRF"]
