"""What the workflow builds, on the `sample` study with small settings."""

import json
import re
import shutil
import subprocess
from collections import Counter, defaultdict

import pytest
from gensim.models import KeyedVectors
from helpers import ROOT, SYSTEMS, TINY, read_tsv, rows, shell
from one_process import snakemake

import lexadapt
from lexadapt.io import archive
from lexadapt.taggers.registry import built_in

OPTIONS = ["--configfile", TINY, "--config", "partitions=[D10, D50]", "max_words=60000", "seeds=2"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    snakemake(folder, *OPTIONS)
    return folder


@pytest.fixture
def out(project):
    return project / "results" / "sample"


def test_the_command_is_brief_and_ends_with_every_result(tmp_path):
    config = "'partitions=[D10]' 'systems=[crf]' max_words=9000"
    printed = shell(
        f"lexadapt run tables --cores 2 --configfile '{TINY}' --config {config} 2>&1", tmp_path
    )
    assert re.search(r"Study: sample .*%\] crf sample D10.*Table 3.*D10 +CRF ", printed, re.DOTALL)
    assert "only show the pipeline working" in printed and "study=switchboard" in printed
    assert len(printed.splitlines()) < 25
    tables = [read_tsv(file) for file in tmp_path.glob("results/sample/tables/*.tsv")]
    assert all(tables) and len(tables) == len(set(map(str, tables)))


def test_no_table_is_empty_or_a_copy_and_each_label_names_the_study(out):
    tables = [read_tsv(file) for file in out.glob("tables/*.tsv")]
    assert all(tables) and len(tables) == len(set(map(str, tables)))
    labels = re.findall(r"\\label\{(.*)\}", (out / "tables/all_tables.tex").read_text())
    assert len(labels) == len(tables) and all(x.startswith("tab:sample:") for x in labels)


def test_the_look_up_gives_each_word_its_commonest_training_tag(out):
    tags = defaultdict(Counter)
    for row in rows((out / "conllu/train/D10.conllu").read_text()):
        tags[row[1].lower()][row[3]] += 1
    seen = [w for w in read_tsv(out / "predictions/D10/crf/seed1.tsv") if w["category"] == "W1"]
    wrong = sum(tags[w["form"].lower()].most_common(1)[0][0] != w["gold"] for w in seen)
    assert read_tsv(out / "tables/look_up.tsv")[0]["look_up"] == f"{100 * wrong / len(seen):.2f}"


def test_the_tables_follow_from_the_prediction_files(out, unseen_calls):
    table = read_tsv(out / "tables/table5.tsv")
    labels = {built_in()[name].label: name for name in SYSTEMS}
    assert [row["model"] for row in table] == list(labels) * 2
    for row in table:
        folder = out / "predictions" / row["train"] / labels[row["model"]]
        seeds = [read_tsv(file) for file in folder.iterdir()]
        assert len(seeds) == (1 if row["model"] == "CRF" else 2)
        assert [word["form"] for word in seeds[0]] == [f for s in unseen_calls for f in s.forms]
        wrong = [word["gold"] != word["predicted"] for words in seeds for word in words]
        assert float(row["All"]) == pytest.approx(100 * sum(wrong) / len(wrong), abs=0.0051)


@pytest.mark.parametrize(
    "name, header",
    [
        ("tables/table2", "train dialogs words W1 W2 W3 W4"),
        ("tables/table3", "train model All W1 W2"),
        ("tables/table4", "train model All W1 W2"),
        ("tables/table5", "train model All W1 W2 W3 W4"),
        (
            "tables/beside_paper",
            "train paper_words words model paper_All All paper_W1 W1 paper_W2 W2 paper_W3+W4 W3+W4",
        ),
        ("tables/look_up", "train words look_up CRF"),
        ("tables/shifts", "train method words norm median largest"),
        ("tables/claims", "claim train category paper_delta delta low high verdict better"),
        (
            "../summary/claims",
            "study claim train category paper_delta delta low high verdict better",
        ),
        ("predictions/D10/crf/seed1", "dialog sentence form gold predicted category"),
        ("categories/D10", "word category count"),
    ],
)
def test_the_columns_that_users_rely_on(out, name, header):
    assert list(read_tsv(out / f"{name}.tsv")[0]) == header.split()


def test_the_listed_words_are_those_of_table_2_and_of_the_vectors_that_gensim_loads(project, out):
    path = project / "results/written/gensim/word2vec.bin"
    vectors = KeyedVectors.load_word2vec_format(path, binary=True)
    for row in read_tsv(out / "tables/table2.tsv"):
        words = read_tsv(out / f"categories/{row['train']}.tsv")
        for kind in ("W1", "W2", "W3", "W4"):
            listed = [word for word in words if word["category"] == kind]
            assert sum(int(word["count"]) for word in listed) == int(row[kind]) > 0
            assert {word["word"] in vectors for word in listed} == {kind in ("W1", "W2")}


@pytest.mark.parametrize(
    "folder",
    [
        "sample/losses/D50/nn/seed1",
        "sample/losses/D50/nn-er/seed2",
        "sample/losses/D10/bilstm/seed2",
        "written/gensim/losses/pretraining",
    ],
)
def test_each_network_logs_a_loss_that_falls(project, folder):
    header, first, *_, last = (project / "results" / folder / "metrics.csv").read_text().split()
    assert header == "loss,step" and float(last.split(",")[0]) < float(first.split(",")[0])


def test_provenance_names_inputs_but_no_folder(out, project):
    text = (out / "provenance.json").read_text()
    assert "train.txt" in [file["name"] for file in json.loads(text)["inputs"]]
    assert json.loads(text)["config"]["vectors"]["repeatable"]
    assert str(project) not in text and "site-packages" not in text


def test_an_exported_model_tags_as_its_prediction_file_says(project, out, unseen_calls):
    snakemake(project, *(f"results/sample/models/D50/{s}/seed1.model" for s in SYSTEMS), *OPTIONS)
    for system in SYSTEMS:
        model = lexadapt.load(out / "models" / "D50" / system / "seed1.model")
        tags = [tag for tags in model.tag([s.forms for s in unseen_calls]) for tag in tags]
        predicted = read_tsv(out / "predictions" / "D50" / system / "seed1.tsv")
        assert tags == [word["predicted"] for word in predicted]


@pytest.mark.parametrize("system, seed", [("crf", 1), ("nn-er-aer", 7), ("bilstm", 2)])
def test_the_workflow_the_command_and_the_api_train_the_same_model(
    project, out, run, tmp_path, system, seed
):
    """Seed 7 is beyond the study's own."""
    exported = f"results/sample/models/D10/{system}/seed{seed}.model"
    snakemake(project, exported, *OPTIONS)
    written, vectors = project / "results/written/gensim", tmp_path / "vectors"
    parts = [
        archive.load(written / f"{n}.zip", "vectors").parts
        for n in ("word2vec", "contexts", "encoder")
    ]
    archive.save(archive.State(parts=parts[0] | parts[1] | parts[2]), vectors, "vectors")
    corpus = out / "conllu/train/D10.conllu"
    options = ["--system", system, "--seed", seed, "--config", TINY, "--vectors", vectors]
    run("train", corpus, *options, "-o", "command.model")
    lexadapt.train(corpus, vectors, system=system, seed=seed, config=TINY).save("api.model")
    assert (tmp_path / "command.model").read_bytes() == (tmp_path / "api.model").read_bytes()
    assert (tmp_path / "api.model").read_bytes() == (project / exported).read_bytes()


def test_the_report_holds_everything_itself(project):
    snakemake(project, "--report", "report.html", *OPTIONS)
    page = (project / "report.html").read_text()
    assert all(name in page for name in ("claims.html", "loss_curves.png", "provenance.json"))
    assert not re.search(r"<(script|link|img)\b[^>]*\b(src|href)=\"http", page)


def test_the_docs_show_the_rules_as_they_are_chained(project):
    graph = snakemake(project, "--rulegraph", *OPTIONS)
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    edges = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}
    shown = set()
    section = (ROOT / "docs/workflow.md").read_text()
    for sources, targets in re.findall(r"(?m)^ +(.+) --> (.+)$", section):
        shown |= {(a, b) for a in sources.split(" & ") for b in targets.split(" & ")}
    assert len(shown) > 15 and shown <= edges


# The page of ACL's style file, in a wider type than its Times.
ACL = r"""\documentclass[11pt,twocolumn]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,booktabs}\usepackage[a4paper,margin=2.5cm]{geometry}
\setlength\columnsep{0.6cm}\begin{document}%s\end{document}"""


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_all_tables_compile_and_the_main_ones_fit_a_two_column_page(out, tmp_path):
    files = [*(out / f"tables/table{n}.tex" for n in (2, 3, 4, 5)), out / "../summary/claims.tex"]
    (tmp_path / "paper.tex").write_text(ACL % "".join(file.read_text() for file in files))
    for document in (tmp_path / "paper.tex", out / "tables/all_tables.tex"):
        command = ["pdflatex", "-halt-on-error", document]
        log = subprocess.check_output(command, cwd=tmp_path, input="", errors="replace")
        assert "Overfull" not in log and "too large" not in log
