"""What jobs ask of a cluster, and LSF's profile against mocks of its commands."""

import re
from types import SimpleNamespace

import pytest
import yaml
from helpers import ROOT, job_blocks, shell
from one_process import snakemake

LSF = ROOT / "workflow/profiles/lsf"


def requests(printed):
    return dict(re.findall(r"rule (\w+):.*?resources: ([^\n]*)", printed, re.DOTALL))


def test_a_job_asks_for_one_gpu_and_the_command_line_keeps_the_profile(tmp_path, write):
    profile = {"config": ["accelerator=gpu", "gpu_resources={queue: fast}"]}
    write("site/config.yaml", yaml.dump(profile | {"default-resources": {"queue": "slow"}}))
    asked = requests(snakemake(tmp_path, "-n", "--profile", "site", "--config", "partitions=[D10]"))
    on_gpu = {rule for rule in asked if "gpu=1" in asked[rule]}
    assert on_gpu == {"pretrain", "nn", "nn_er", "nn_er_aer", "bilstm"}
    assert on_gpu == {rule for rule in asked if "queue=slow" not in asked[rule]}
    assert on_gpu == {rule for rule in asked if "queue=fast" in asked[rule]}


@pytest.mark.parametrize("repeatable, threads", [("true", []), ("false", ["8"])])
def test_word2vec_leaves_the_other_cores_free_unless_it_need_not_repeat(
    tmp_path, repeatable, threads
):
    options = ["-n", "--until", "word2vec", "--config", f"vectors={{repeatable: {repeatable}}}"]
    job = dict(job_blocks(snakemake(tmp_path, *options, cores=8)))["word2vec"]
    assert re.findall(r"threads: (\d+)", job) == threads


def test_lsfs_job_number_is_parsed(tmp_path, write):
    write("bsub", "#!/bin/sh\necho 'Job <42> is submitted to queue <normal>.'").chmod(0o755)
    profile = yaml.safe_load((LSF / "config.yaml").read_text())
    asked = SimpleNamespace(runtime=1, mem_mb=1)
    submit = profile["cluster-generic-submit-cmd"].format(threads=1, resources=asked)
    assert shell(f"PATH=.:$PATH; {submit} job.sh", tmp_path) == "42\n"


@pytest.mark.parametrize(
    "answer, status",
    [
        ("echo PEND", "running"),
        ("echo RUN", "running"),
        ("echo DONE", "success"),
        ("echo EXIT", "failed"),
        ("echo 'Job <42> is not found' >&2; exit 255", "failed"),
        ("echo 'LSF is down. Please wait...' >&2; exit 255", "running"),
    ],
)
def test_lsf_tells_of_a_job_that_it_killed(tmp_path, write, answer, status):
    from snakemake.cli import parse_args

    write("bjobs", f"#!/bin/sh\n{answer}").chmod(0o755)
    command = parse_args(["--profile", str(LSF)])[1].cluster_generic_status_cmd
    assert shell(f"PATH=.:$PATH; {command} 42", tmp_path) == f"{status}\n"
