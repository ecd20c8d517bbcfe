"""The targets `reference` and `reproduce`, on a copy of the project whose defaults are small."""

import re
import shutil

import pytest
import yaml
from helpers import ROOT, TINY, experiment, planned_jobs, read_tsv
from one_process import snakemake

from lexadapt.io.yaml_files import merge, read_yaml

NO_EXPERIMENT = ["--config", "studies={sample: {reference: []}}"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("reference")
    for folder in ("src", "workflow", "envs", "profiles", "results/reference"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "Snakefile", root)
    small = read_yaml(TINY) | {"partitions": ["D10"], "systems": ["crf"], "max_words": 9000}
    (root / "config.yaml").write_text(yaml.dump(merge(read_yaml(ROOT / "config.yaml"), small)))
    experiments = {"probe": experiment({"a": {}}), "extra": experiment({"a": {}}, target="peers")}
    (root / "workflow/experiments.yaml").write_text(yaml.dump({"experiments": experiments}))
    return root


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.mark.parametrize(
    "setting, key",
    [
        ("seeds=2", "seeds"),
        ("vectors={epochs: 1}", "vectors.epochs"),
        ("studies={sample: {cuts: {D10: 3}}}", "studies.sample.cuts.D10"),
        ("experiments={probe: {seeds: 2}}", "experiments.probe.seeds"),
    ],
)
def test_a_setting_that_would_change_a_figure_is_refused(project, setting, key):
    printed = snakemake(project, "reference", "--config", setting, root=project, succeeds=False)
    assert f"but `{key}` is changed" in printed


def test_it_needs_no_extra_unless_a_study_asks(project):
    def tables(*config):
        jobs = planned_jobs(snakemake(project, "reference", "-n", "-F", *config, root=project))
        return {job.split()[2] for job in jobs if job.startswith("experiment_table")}

    assert tables() == {"probe"}
    assert tables("--config", "studies={sample: {reference: [extra]}}") == {"extra"}


def test_what_it_did_not_build_is_kept_and_reproduce_names_each_cell_that_differs(project):
    references = project / "results/reference"
    before = contents(references)
    snakemake(project, "reference", root=project)
    snakemake(project, "reference", *NO_EXPERIMENT, "study=sample", root=project)
    after = contents(references)
    kept = [name for name in before if not name.startswith(("summary", "commits.tsv"))]
    assert all(after[name] == before[name] for name in kept)
    assert set(before["commits.tsv"].splitlines()) < set(after["commits.tsv"].splitlines())
    studies = {row["study"] for row in read_tsv(references / "summary/claims.tsv")}
    assert studies == {"open-french", "switchboard"}
    assert b"tab:sample:probe" in after["sample/tables/all_tables.tex"]

    assert "sample/tables/probe.tsv" in {
        row["table"] for row in read_tsv(references / "commits.tsv")
    }

    assert "Verdict: identical" in snakemake(project, "reproduce", root=project)
    table = references / "sample/tables/table3.tsv"
    error = read_tsv(table)[0]["All"]
    table.write_text(table.read_text().replace(error, f"{float(error) + 0.1:.2f}", 1))
    assert "Verdict: within the tolerance" in snakemake(project, "reproduce", root=project)
    table.write_text(re.sub(r"(D10\tCRF\t)\S+", r"\g<1>99.99", table.read_text()))
    printed = snakemake(project, "reproduce", root=project, succeeds=False)
    assert re.search(r"table3 D10 CRF All: \S+, where the reference has 99.99", printed)
    assert "Verdict: different" in printed
