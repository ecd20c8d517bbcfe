"""The profiles on a real Slurm. Run `tests/slurm.sh start`, and set LEXADAPT_SLURM=1."""

import os
import subprocess
import time

import pytest
from helpers import ENVIRON, ROOT, TINY, real_snakemake, snakemake_command

pytestmark = pytest.mark.skipif(not os.environ.get("LEXADAPT_SLURM"), reason="not asked for")

PROFILES = ROOT / "workflow" / "profiles"
STUDY = ["--configfile", TINY, "--config", "partitions=[D10]", "max_words=60000"]
QUICKLY = ["--seconds-between-status-checks", 1]


def jobs(folder):
    """The state of each of Slurm's jobs that ran in this folder, by its id."""
    command = ["squeue", "--noheader", "--states=all", "--format=%i %T %Z"]
    rows = (row.split(" ", 2) for row in subprocess.check_output(command, text=True).splitlines())
    return {job: state for job, state, where in rows if where == str(folder)}


def tables(folder):
    return {path.name: path.read_text() for path in folder.glob("results/sample/tables/*.tsv")}


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    real_snakemake(folder, "--profile", PROFILES / "local", *STUDY)
    assert "table5.tsv" in tables(folder) and not jobs(folder)
    return folder


def test_slurm_retries_a_cancelled_job_and_gives_the_local_tables(local, tmp_path):
    site = ["--slurm-no-account", "--slurm-status-command", "squeue"]
    site += ["--slurm-init-seconds-before-status-checks", 2, *QUICKLY]
    command = snakemake_command("--profile", PROFILES / "slurm", *site, *STUDY)
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRON) as process:
        try:
            while process.poll() is None and "RUNNING" not in jobs(tmp_path).values():
                time.sleep(0.2)
            time.sleep(2)
            subprocess.run(["scancel", *jobs(tmp_path)], check=True)
            assert process.wait(timeout=900) == 0
        finally:
            process.kill()  # it outlives SIGTERM while it waits
    states = list(jobs(tmp_path).values())
    assert "CANCELLED" in states
    # Four jobs on the written text, and the ten on tagged speech in a few groups.
    assert 5 <= states.count("COMPLETED") <= 10
    assert tables(tmp_path) == tables(local)


def test_the_generic_profile_through_sbatch(local, tmp_path):
    submit = "sbatch --parsable -c {threads} --mem {resources.mem_mb} -t {resources.runtime}"
    site = ["--cluster-generic-submit-cmd", submit, "--cluster-generic-cancel-cmd", "scancel"]
    target = "results/sample/predictions/D10/nn-er-aer/seed1.tsv"
    real_snakemake(tmp_path, target, "--profile", PROFILES / "generic", *site, *QUICKLY, *STUDY)
    assert len(jobs(tmp_path)) == 3  # the tokeniser, word2vec, and the group of D10
    assert (tmp_path / target).read_text() == (local / target).read_text()
