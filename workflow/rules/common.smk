# What all rules have in common.
#
# `{study}` is a study, such as `open-french`, or a variant of one of its experiments, such as
# `open-french/experiments/aer/k=1`. `{text}` is the same for what is learned from written text.
# A variant shares every file that its changes leave the same, so inputs are looked up:
#
#   CRF = planned(training.train, system="crf")    the plan of a rule's jobs: lexadapt.pipeline.stages
#   CRF.input("train")    that input, in the first folder that is built with the same settings
#   CRF.params            the job's settings, and the fingerprints of its data, code and libraries
#   CRF.marker            reruns a stale job even after `.snakemake/` was deleted
#
# Every job runs scripts/job.py, which calls a function of lexadapt.pipeline.jobs.

import atexit
import logging
import os
import sys
import time

from snakemake.utils import min_version

from lexadapt.pipeline import console
from lexadapt.pipeline.patterns import any_of, none_of
from lexadapt.pipeline.rules import PlannedRule, request, request_per_thread
from lexadapt.pipeline.startup import PROFILE_CONFIG, make_plan

min_version("9.27")

STARTED = time.time()
PLAN = make_plan(config, workflow)
atexit.register(PLAN.digests.save)

ENV = Path(workflow.basedir, "envs", "lexadapt.yaml")
# What the jobs that can use a GPU ask for besides, such as their own partition.
ON_GPU = PLAN.config.gpu_resources if PLAN.config.accelerator == "gpu" else {}
STUDIES = any_of(PLAN.config.studies)
STUDY_OR_VARIANT = rf"{STUDIES}(?:/experiments/[^/]+/[^/]+|/seed\d+)?"


pathvars:
    results=PLAN.root.as_posix(),
    downloads=PLAN.downloads.as_posix(),


wildcard_constraints:
    study=STUDY_OR_VARIANT,
    size="[^/]+",
    system="[^/]+",
    seed=r"[1-9]\d*",


def planned(stage, **fixed):
    return PlannedRule(PLAN, workflow, stage, **fixed)


if PROFILE_CONFIG in os.environ:

    envvars:
        PROFILE_CONFIG,


if workflow.is_main_process:
    print(f"Study: {', '.join(PLAN.studies)} ({PLAN.reason})", file=sys.stderr)
    if os.environ.pop(console.BRIEF, None) and not workflow.output_settings.dryrun:
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(console.ShortView())
else:
    logging.getLogger("lexadapt").setLevel(logging.ERROR)  # the main process has warned already
