"""Snakemake's habits, and what each kind of change reruns: all that it must, and no more."""

import json
import re
import shutil

import openpyxl
import pytest
from helpers import ROOT, job_blocks, own_study, planned_jobs, planned_rules, read_tsv
from one_process import snakemake

PAPER = {"crf", "nn", "nn_er", "nn_er_aer"}
LEARNING = {"read_corpus", "split_corpus", "tokenise", "word2vec", "contexts", "pretrain"}
LEARNING |= {*PAPER, "bilstm"}


class Project:
    """A copy of the code, which a test may edit, and a finished run."""

    def __init__(self, root, options):
        self.root, self.options, self.out = root, options, root / "results/own"

    def run(self, *arguments, **how):
        return snakemake(self.root, *arguments, *self.options, root=self.root, **how)

    def would_learn(self, *arguments, **how):
        return planned_rules(self.run("-n", *arguments, **how)) & LEARNING


@pytest.fixture(scope="module")
def finished(tmp_path_factory, written):
    root = tmp_path_factory.mktemp("reruns")
    for folder in ("src", "workflow", "envs", "profiles"):
        shutil.copytree(ROOT / folder, root / folder)
    for file in (ROOT / "Snakefile", ROOT / "config.yaml", written):
        shutil.copy(file, root)
    systems = ["crf", "nn", "nn-er", "nn-er-aer", "bilstm"]
    options = own_study(root, config={"systems": systems}, written=written.name, seeds=2)
    Project(root, options).run()
    return root, options


@pytest.fixture
def project(finished, tmp_path):
    root, options = finished
    return Project(shutil.copytree(root, tmp_path / "copy", symlinks=True), options)


def test_a_second_run_does_nothing_even_after_a_touch_or_another_spelling(project):
    for file in ("workflow/scripts/job.py", "train.txt", "text.txt"):
        (project.root / file).touch()
    assert "Nothing to be done" in project.run("--config", f"data_dir={project.root}")


def test_a_dry_run_and_the_graph_show_each_jobs_study_and_size(project):
    assert {"crf own D10", "nn_er_aer own D10"} <= planned_jobs(project.run("-n", "--forceall"))
    assert re.search(r'label = "split_corpus\\n[^"]*size: D10', project.run("--dag"))


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ("-R crf", {"crf"}),
        ("-R results/own/trained/D10/nn-er.zip", {"nn_er", "nn_er_aer"}),
        ("--forceall --until word2vec", {"tokenise", "word2vec"}),
    ],
)
def test_forcing(project, arguments, expected):
    assert project.would_learn(*arguments.split()) == expected


def test_threads_and_resources_can_be_set_for_one_rule(project):
    options = ["--set-threads", "crf=4", "--set-resources", "crf:mem_mb=1234", "-R", "crf"]
    printed = project.run("-n", *options, cores=8)
    for asked in ("threads: 4", "mem_mb=1234"):
        assert [rule for rule, job in job_blocks(printed) if asked in job] == ["crf"]


def test_deleted_vectors_are_rebuilt(project):
    vectors = project.root / "results/written/text/word2vec.bin"
    before = vectors.read_bytes()
    vectors.unlink()
    assert planned_rules(project.run()) & LEARNING == {"word2vec", "nn", "nn_er", "nn_er_aer"}
    assert vectors.read_bytes() == before


def test_deleting_all_output_leaves_the_data(project):
    project.run("--delete-all-output")
    left = [p for p in (project.root / "results").rglob("*") if p.is_file()]
    assert [p for p in left if not {"logs", ".records"} & set(p.parts)] == []
    assert (project.root / "train.txt").exists() and (project.root / "text.txt").exists()


@pytest.mark.parametrize(
    "setting, expected",
    [
        ("aer={k: 2}", {"nn_er_aer"}),
        ("aer={ridge_penalty: 2}", set()),
        ("window={embedding_rate: 1}", {"nn_er", "nn_er_aer"}),
        ("vectors={window: 3}", {"word2vec", "nn", "nn_er", "nn_er_aer"}),
        ("pretraining={rate: 0.1}", {"pretrain", "bilstm"}),
        ("draw={method: chosen}", {"split_corpus", *PAPER, "bilstm"}),
    ],
)
def test_a_setting_reruns_what_depends_on_it(project, setting, expected):
    assert project.would_learn("--config", setting) == expected


def test_a_file_counts_by_its_content(project):
    text = project.root / "text.txt"
    text.write_text(text.read_text() + "one more line\n")
    assert project.would_learn() == LEARNING - {"read_corpus", "split_corpus", "crf"}


@pytest.mark.parametrize(
    "source, addition, expected",
    [
        ("core/errors.py", "# a comment", set()),
        ("__init__.py", "__version__ = '9.9'", set()),
        ("transcripts/readers/srt.py", "EDITED = 1", set()),
        ("transcripts/tiers/trigraphs.py", "EDITED = 1", set()),
        ("transcripts/corrections/workbook.py", "EDITED = 1", set()),
        ("corpus/swda.py", "EDITED = 1", set()),
        ("paper/tables/results.py", "EDITED = 1", {"error_tables"}),
        ("paper/crf/fit.py", "EDITED = 1", {"crf", "error_tables"}),
        ("paper/aer.py", "EDITED = 1", {"nn", "nn_er", "nn_er_aer", "error_tables"}),
        ("layers/lemmas.py", "EDITED = 1", {"bilstm", "error_tables"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it(project, source, addition, expected):
    with (project.root / "src/lexadapt" / source).open("a") as file:
        print(addition, file=file)
    rules = planned_rules(project.run("-n"))
    assert rules & {*LEARNING, "error_tables"} == expected and bool(rules) == bool(expected)


def test_a_study_that_reads_a_workbook_reruns_for_an_edit_to_that_reader(project, calls):
    book = openpyxl.Workbook()
    for row in [("word", "tag"), *zip(calls[0].forms, calls[0].tags, strict=True)]:
        book.active.append(row)
    book.save(project.root / "dev.xlsx")
    options = ["results/own/corpus/dev.jsonl", "--config", "studies={own: {dev: dev.xlsx}}"]
    project.run(*options)
    assert project.would_learn(*options) == set()
    with (project.root / "src/lexadapt/transcripts/corrections/workbook.py").open("a") as file:
        print("EDITED = 1", file=file)
    assert project.would_learn(*options) == {"read_corpus"}


@pytest.mark.parametrize(
    "library, expected",
    [
        ("lexadapt", set()),
        ("python_crfsuite", {"crf"}),
        ("gensim", {"word2vec", "nn", "nn_er", "nn_er_aer"}),
        ("torch", {"pretrain", "nn", "nn_er", "nn_er_aer", "bilstm"}),
    ],
)
def test_a_new_version_of_a_library_reruns_what_uses_it(project, write, library, expected):
    metadata = f"Metadata-Version: 2.1\nName: {library}\nVersion: 99\n"
    site = write(f"site/{library}-99.dist-info/METADATA", metadata).parents[1]
    assert project.would_learn(libraries=site) == expected


def test_without_snakemakes_notes_a_change_is_still_noticed(project):
    shutil.rmtree(project.root / ".snakemake")
    assert "Nothing to be done" in project.run("-n")
    assert project.would_learn("--config", "crf={c1: 1}") == {"crf"}
    assert project.would_learn("--config", "crf={c1: 1}", "--rerun-triggers", "mtime") == set()


def test_touch_settles_a_changed_setting(project):
    runs, setting = project.out / "trained/D10/crf.zip", ["--config", "crf={c1: 1}"]
    before = runs.read_bytes()
    project.run("--touch", *setting)
    shutil.rmtree(project.root / ".snakemake")
    assert "Nothing to be done" in project.run("-n", *setting)
    assert runs.read_bytes() == before and project.would_learn() == {"crf"}


def test_touch_settles_only_what_it_touches(project):
    setting = ["--config", "crf={c1: 1}", "aer={k: 2}"]
    project.run("--touch", "--until", "crf", *setting)
    shutil.rmtree(project.root / ".snakemake")
    assert project.would_learn(*setting) == {"nn_er_aer"}


def test_a_dry_run_with_another_setting_leaves_no_trace(project):
    project.run("-n", "--config", "crf={c1: 1}")
    assert "Nothing to be done" in project.run("-n")


@pytest.mark.parametrize(
    "right, wrong, message",
    [
        ("parent=shared", "parnet=shared", "takes no `parnet`; did you mean `parent`?"),
        ("parent=shared", "# parent=shared", "takes `parent`, which is no input, output or param"),
        ('setting("aer"),', 'setting("aer"), k=3,', "takes no `k`"),
        ('setting("aer")', 'setting("aerr")', "there is no setting `aerr`; did you mean `aer`?"),
        ('setting("aer")', 'setting("aer", ignoring=["kk"])', "there is no setting `aer.kk`"),
        (
            "nn_er.output.runs),\n        marker=marker(),",
            "nn_er.output.runs),",
            "lacks the input `marker",
        ),
        ("window:carry", "window:cary", "has no function `cary`"),
        ("systems.window:carry", "sytems.window:carry", "cannot be found"),
    ],
)
def test_a_slip_in_a_rule_is_one_line_that_names_the_rule(project, right, wrong, message):
    rules = project.root / "workflow/rules/training.smk"
    assert rules.read_text().count(right) == 1
    rules.write_text(rules.read_text().replace(right, wrong))
    printed = project.run("conllu", "-n", succeeds=False)
    last_line = printed.splitlines()[-1]
    assert last_line.startswith("Error: rule nn_er_aer: ") and message in last_line
    assert "Traceback" not in printed


def test_after_tables_with_another_setting_everything_agrees(project):
    before = read_tsv(project.out / "tables/table5.tsv")[0]["All"]
    project.run("tables", "--config", "crf={iterations: 12}", "seeds=1")
    after = read_tsv(project.out / "tables/table5.tsv")[0]["All"]
    words = read_tsv(project.out / "predictions/D10/crf/seed1.tsv")
    wrong = sum(word["gold"] != word["predicted"] for word in words)
    assert before != after == f"{100 * wrong / len(words):.2f}"
    for name in ("table5.tex", "table3.tex", "all_tables.tex"):
        assert after in (project.out / "tables" / name).read_text()
    assert "'iterations': 12" in (project.out / "logs/crf/D10.log").read_text()
    assert (
        json.loads((project.out / "provenance.json").read_text())["config"]["crf"]["iterations"]
        == 12
    )
    assert not list(project.out.glob("*/D10/*/seed2*"))


def test_a_plug_in_is_rerun_when_a_file_that_it_declares_changes(tmp_path, write):
    write(
        "constant.py",
        "from pathlib import Path\nfrom lexadapt import Plugin\n"
        "class Constant(Plugin):\n"
        "    defaults, files = {'file': 'tag.txt'}, ['{file}']\n"
        "    def fit(self, sentences, folder): pass\n"
        "    def load(self, folder): self.only = Path(self.settings['file']).read_text()\n"
        "    def tag(self, sentences): return [[self.only] * len(s) for s in sentences]\n",
    )
    options = own_study(tmp_path, config={"plugins": {"constant": {"tagger": "constant:Constant"}}})
    target = "results/own/predictions/D10/constant/seed1.tsv"
    for tag in ("NOUN", "VERB"):
        write("tag.txt", tag)
        snakemake(tmp_path, target, *options)
        assert {word["predicted"] for word in read_tsv(tmp_path / target)} == {tag}
