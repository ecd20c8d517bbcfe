"""Both real studies at D10, with one seed and little text. LEXADAPT_DATA names their folder."""

import pytest
from helpers import own_study, read_tsv, real_snakemake

from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import count_words

SIZES = {
    "open-french": [1681, 10841, 23257, 51756, 18188],
    "switchboard": [1675, 10854, 23278, 521402, 60102],
}
each_study = pytest.mark.parametrize("study", SIZES)


@pytest.fixture(scope="module")
def out(real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    config = ["-c2", "--config", f"data_dir={real_data}", "study=[open-french, switchboard]"]
    assert "dialog Rhap_M0001 is in the test set" in real_snakemake(folder, "conllu", *config)
    quick = ["partitions=[D10]", "seeds=1", "max_words=1000000", "pretraining={words: 300000}"]
    real_snakemake(folder, *config, *quick, "systems=[crf, nn-er-aer, bilstm]")
    return folder / "results"


@each_study
def test_the_protocol(out, layout, study):
    names = ["train/D10", "train/D50", "train/D100", "train/Dall", "test"]
    files = (out / study / "conllu" / f"{name}.conllu" for name in names)
    assert [count_words(read_corpus([file], layout)) for file in files] == SIZES[study]


@each_study
def test_written_text_is_cut_as_the_speech_is(out, study):
    [row] = read_tsv(out / study / "tables" / "table2.tsv")
    assert sum(int(row[f"W{n}"]) for n in range(1, 5)) == SIZES[study][-1]
    assert int(row["W3"]) < 0.1 * int(row["W1"])


@each_study
def test_written_text_pays(out, study):
    error = {row["model"]: float(row["All"]) for row in read_tsv(out / study / "tables/table5.tsv")}
    assert error["BiLSTM"] / 0.75 < error["CRF"] < 20


def test_the_summary_covers_both(out):
    assert {row["study"] for row in read_tsv(out / "summary/claims.tsv")} == set(SIZES)


def test_a_study_of_just_ud_files_counts_no_punctuation(real_data, tmp_path, layout):
    files = {
        side: str(real_data / f"ud/fr_rhapsodie-ud-{side}.conllu") for side in ("train", "test")
    }
    real_snakemake(tmp_path, "results/own/conllu/test.conllu", "-c1", *own_study(tmp_path, **files))
    assert count_words(read_corpus([tmp_path / "results/own/conllu/test.conllu"], layout)) == 10_084
