"""The whole workflow, on the `sample` study with small settings."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from types import SimpleNamespace

import pytest
import yaml
from helpers import (
    ENVIRON,
    ROOT,
    SAMPLE,
    SYSTEMS,
    TINY,
    dump,
    read_tsv,
    shell,
    snakemake,
    snakemake_command,
)

import lexadapt
from lexadapt.taggers.registry import built_in

OPTIONS = ["--cores", 2, "--configfile", TINY, "study.yaml"]
STUDY = {
    "partitions": ["D10", "D50"],
    "max_words": 60_000,
    "seeds": 2,
    "experiments": {
        "probe": {
            "target": "sensitivity",
            "title": "A probe.",
            "scored_on": "test",
            "claims": True,
            "partitions": ["D10"],
            "systems": ["nn-er", "nn-er-aer"],
            "seeds": 2,
            "variants": {
                "same": {},
                "other": {"vectors": {"method": "cbow"}, "draw": {"method": "random-sentences"}},
            },
        }
    },
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project, whose sources a test may edit, after one run."""
    root = tmp_path_factory.mktemp("a project")
    for folder in ("src", "workflow", "envs"):
        shutil.copytree(ROOT / folder, root / folder)
    for file in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / file, root)
    (root / "study.yaml").write_text(yaml.dump(STUDY, sort_keys=False))
    command = f"lexadapt run --cores 2 --configfile '{TINY}' --configfile study.yaml 2>&1"
    (root / "printed.txt").write_text(shell(command, root, PYTHONPATH=str(root / "src")))
    return root


@pytest.fixture
def out(project):
    return project / "results" / "sample"


def again(project, *arguments):
    return snakemake(project, *arguments, *OPTIONS, root=project)


def planned(project, *arguments):
    """The kinds of step that a dry run lists."""
    return set(re.findall(r"wildcards: key=(\S+)-\w+", again(project, "-n", *arguments)))


def test_the_run_is_brief_and_ends_with_every_result(project):
    printed = (project / "printed.txt").read_text()
    assert re.search(r"Study: sample .*%\] .*D50 +NN\+ER .*D50 +BiLSTM.*tables", printed, re.DOTALL)
    assert "only show the pipeline working" in printed and "study=open-french" in printed
    assert len(printed.splitlines()) < 60


def test_there_are_few_rules(project):
    assert len(re.findall(r"(?m)^\w+( \(|$)", again(project, "--list-rules"))) in range(20, 36)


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
    for row in read_tsv(out / "tables/table2.tsv"):
        assert sum(int(row[f"W{n}"]) for n in range(1, 5)) == len(seeds[0])


@pytest.mark.parametrize(
    "name, header",
    [
        ("tables/table2", "train dialogs words W1 W2 W3 W4"),
        ("tables/table3", "train model All W1 W2"),
        ("tables/table4", "train model All W1 W2"),
        ("tables/table5", "train model All W1 W2 W3 W4"),
        ("tables/claims", "claim train category paper_delta delta low high verdict better"),
        (
            "../summary/claims",
            "study claim train category paper_delta delta low high verdict better",
        ),
        ("predictions/D10/crf/seed1", "dialog sentence form gold predicted category"),
    ],
)
def test_the_columns_that_users_rely_on(out, name, header):
    assert list(read_tsv(out / f"{name}.tsv")[0]) == header.split()


def test_provenance_names_inputs_but_no_folder(out, project):
    text = (out / "provenance.json").read_text()
    assert "train.txt" in [file["name"] for file in json.loads(text)["inputs"]]
    assert str(project) not in text and "site-packages" not in text


def test_a_second_run_does_nothing(project):
    assert "Nothing to be done" in again(project)


@pytest.mark.parametrize(
    "source, addition, expected",
    [
        ("core/errors.py", "# a comment", set()),
        ("evaluation/results.py", "EDITED = 1", {"tables", "provenance", "summary"}),
        ("taggers/crf/fit.py", "EDITED = 1", {"crf", "tables", "figures", "provenance", "summary"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it(project, source, addition, expected):
    path = project / "src" / "lexadapt" / source
    original = path.read_text()
    (project / "workflow/scripts/job.py").touch()
    try:
        path.write_text(f"{original}{addition}\n")
        assert planned(project) == expected
    finally:
        path.write_text(original)


def test_a_published_file_follows_the_config_there_and_back(project, out):
    def built(*config):
        again(project, "results/sample/predictions/D10/crf/seed1.tsv", "--config", *config)
        return (out / "predictions/D10/crf/seed1.tsv").read_text()

    usual = (out / "predictions/D10/crf/seed1.tsv").read_text()
    assert built("crf={iterations: 1}") != usual == built()


def test_reproduce_names_each_cell_that_differs(project, out):
    shutil.copytree(out, reference := project / "results/reference/sample", symlinks=True)
    assert "sample: 0 of" in again(project, "reproduce")
    table = reference / "tables/table3.tsv"
    table.write_text(re.sub(r"(D10\tCRF\t)\S+", r"\g<1>99.99", table.read_text()))
    printed = snakemake(project, "reproduce", *OPTIONS, root=project, succeeds=False)
    assert re.search(r"table3 D10 CRF All: \S+, where the reference has 99.99", printed)


def test_an_exported_model_tags_as_its_prediction_file_says(project, out, unseen_calls):
    again(project, *(f"results/sample/models/D50/{system}/seed1.model" for system in SYSTEMS))
    for system in SYSTEMS:
        model = lexadapt.load(out / "models" / "D50" / system / "seed1.model")
        tags = [tag for tags in model.tag([s.forms for s in unseen_calls]) for tag in tags]
        predicted = read_tsv(out / "predictions" / "D50" / system / "seed1.tsv")
        assert tags == [word["predicted"] for word in predicted]


def test_an_experiment_varies_only_what_it_says(project, out):
    seeds = (f"{v}/D10/nn-er-aer/seed{seed}.tsv" for v in ("same", "other") for seed in (1, 2))
    paths = ["tables/probe_claims.tsv", *(f"experiments/probe/{seed}" for seed in seeds)]
    again(project, *(f"results/sample/{path}" for path in paths))
    usual, same, other = (
        [(out / folder / f"D10/nn-er-aer/seed{seed}.tsv").read_text() for seed in (1, 2)]
        for folder in ("predictions", "experiments/probe/same", "experiments/probe/other")
    )
    assert same == usual and not set(other) & set(usual)
    assert [row["variant"] for row in read_tsv(out / "tables/probe_claims.tsv")] == [
        "same",
        "other",
    ]


def test_the_report_holds_everything_itself(project):
    again(project, "--report", "report.html")
    page = (project / "report.html").read_text()
    assert all(name in page for name in ("claims.html", "learning_curves.png", "provenance.json"))
    assert not re.search(r"<(script|link|img)\b[^>]*\b(src|href)=\"http", page)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_all_tables_compile(out, tmp_path):
    command = ["pdflatex", "-interaction=nonstopmode", out / "tables" / "all_tables.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace", text=True)
    assert result.returncode == 0, result.stdout[-2000:]
    assert "Overfull" not in result.stdout and "too large" not in result.stdout


def own_study(folder, **changes):
    study = {"train": "train.txt", "test": "test.txt", "written": "text.xml", "seeds": 1}
    config = {"data_dir": ".", "partitions": ["D10"], "systems": ["crf"]}
    for name in ("train.txt", "test.txt"):
        shutil.copy(SAMPLE / name, folder)
    (folder / "text.xml").write_text(dump(("A", "the printer is on. " * 9)))
    (folder / "study.yaml").write_text(yaml.dump(config | {"studies": {"own": study | changes}}))


@pytest.mark.parametrize(
    "changes, file, content, message",
    [
        ({"sedes": 1}, None, None, r"study.yaml, line \d+: studies.own.sedes: unknown key"),
        ({}, "test.txt", "a/X\nb/X c", "test.txt, line 2: the word 'c' has no tag"),
        ({}, "text.xml", dump(("A", "b"))[:-5], "text.xml, line 3: the dump is truncated"),
        ({}, "train.txt", "a/X", "train.txt .*: partition D10 asks for 10 dialogs"),
    ],
    ids=["config", "tag", "dump", "partition"],
)
def test_bad_input_gives_one_message(tmp_path, changes, file, content, message):
    own_study(tmp_path, **changes)
    if file:
        (tmp_path / file).write_text(content)
    printed = snakemake(tmp_path, *OPTIONS, succeeds=False)
    assert len(re.findall(message, printed)) == 1, printed
    assert "Traceback" not in printed


def test_a_killed_run_resumes_on_ready_vectors(tmp_path):
    own_study(tmp_path, written=None, vectors="ready.txt", seeds=3)
    (tmp_path / "ready.txt").write_text("the 1 0\nprinter 0 1\n")
    options = [*OPTIONS, "--config", "systems=[bilstm]"]
    first_seed = "results/_store/train/*/seed1.zip"
    with subprocess.Popen(
        snakemake_command(*options), cwd=tmp_path, env=ENVIRON, start_new_session=True
    ) as process:
        while process.poll() is None and not any(tmp_path.glob(first_seed)):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    next(tmp_path.glob(first_seed)).write_text("not whole")
    snakemake(tmp_path, *options, "--unlock")
    assert "lacks its count vectors" in snakemake(tmp_path, *options, "--rerun-incomplete")
    assert len(list((tmp_path / "results/own/predictions/D10/bilstm").iterdir())) == 3


def test_braces_in_folders(tmp_path):
    (folder := tmp_path / "{data}").mkdir()
    own_study(folder)
    shutil.copy(folder / "study.yaml", tmp_path)
    (tmp_path / "more.yaml").write_text("data_dir: '{data}'\nresults_dir: '{out}'")
    snakemake(tmp_path, "conllu", *OPTIONS, "more.yaml")
    assert (tmp_path / "{out}/own/conllu/train/D10.conllu").exists()


def test_a_job_asks_for_one_gpu_and_the_command_line_keeps_the_profile(tmp_path, write):
    write("site/config.yaml", "config: [accelerator=gpu]\nset-resources: {on_gpu: {queue: fast}}")
    options = ["-n", "--profile", "site", "--config", "partitions=[D10]"]
    jobs = re.findall(
        r"rule (\w+):.*?resources: ([^\n]*)", snakemake(tmp_path, *options), re.DOTALL
    )
    assert {rule for rule, asked in jobs if "gpu=1" in asked and "queue=fast" in asked} == {
        "on_gpu"
    }
    assert not [rule for rule, asked in jobs if rule != "on_gpu" and re.search("gpu=[1-9]", asked)]


def test_lsfs_job_number_is_parsed(tmp_path, write):
    write("bsub", "#!/bin/sh\necho 'Job <42> is submitted to queue <normal>.'").chmod(0o755)
    profile = yaml.safe_load((ROOT / "workflow/profiles/lsf/config.yaml").read_text())
    asked = SimpleNamespace(runtime=1, mem_mb=1)
    submit = profile["cluster-generic-submit-cmd"].format(threads=1, resources=asked)
    assert shell(f"PATH=.:$PATH; {submit} job.sh", tmp_path) == "42\n"
