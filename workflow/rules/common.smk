# What all rules have in common.
#
# `{study}` is a study, such as `open-french`, or a variant of one of its experiments, such as
# `open-french/experiments/aer/k=1`. `{text}` is the same for what is learned from written text.
#
# A rule is declared here alone. Its named inputs, outputs and params are just the arguments of
# its function, and an input with no name is only waited for. These helpers stand in its entries:
#
#   shared(rules.X.output.Y)  that output, in the first folder whose job of rule X is the same job
#   data("train")             the files that the study names. They count by content, not by date
#   marker()                  reruns a stale job, even after `.snakemake/` was deleted
#   function("module:name")   what the job calls. It reruns when that code or its libraries change
#   setting("aer")            a key of the config, with the variant's changes
#   derived(lookup)           what a plain function of lexadapt.pipeline.lookups works out
#   for_each(lookup, input)   that input for each size, system or seed that it lists; `at` for one
#   incidental(param)         a param that changes no result

import atexit
import logging
import os
import sys
import time
from operator import attrgetter

from snakemake.utils import min_version

from lexadapt.pipeline import console
from lexadapt.pipeline.lookups import systems, targets
from lexadapt.pipeline.patterns import any_of, none_of
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.startup import PROFILE_CONFIG, make_plan
from lexadapt.pipeline.wiring.helpers import Helpers
from lexadapt.pipeline.wiring.resources import minutes_per_seed, request, request_per_thread

min_version("9.27")

STARTED = time.time()
PLAN = make_plan(config, workflow, SHARES_CONFIG)
atexit.register(PLAN.digests.save)

HELPERS = Helpers(PLAN, workflow)
shared, data, marker = HELPERS.shared, HELPERS.data, HELPERS.marker
function, setting, derived = HELPERS.function, HELPERS.setting, HELPERS.derived
for_each, at, incidental = HELPERS.for_each, HELPERS.at, HELPERS.incidental

RESULTS = PLAN.root.as_posix()
ENV = LEXADAPT / "envs/lexadapt.yaml"
JOB_SCRIPT = LEXADAPT / "workflow/scripts/job.py"  # for a rule in another folder
CRFSUITE = ["numpy", "python-crfsuite", "sklearn-crfsuite"]
TORCH = ["numpy", "scipy", "torch", "pytorch-lightning"]
STATISTICS = ["numpy", "scipy", "pandas"]
PLOTTING = [*STATISTICS, "matplotlib"]
# What the jobs that can use a GPU ask for besides, such as a partition.
ON_GPU = PLAN.config.gpu_resources if PLAN.config.accelerator == "gpu" else {}
STUDIES = any_of(PLAN.config.studies)
STUDY_OR_VARIANT = rf"{STUDIES}(?:/experiments/[^/]+/[^/]+|/seed\d+)?"


pathvars:
    results=RESULTS,
    downloads=PLAN.downloads.as_posix(),


wildcard_constraints:
    study=STUDY_OR_VARIANT,
    size="[^/]+",
    system="[^/]+",
    seed=r"[1-9]\d*",


def in_each_study(lookup, **fixed):
    return for_each(targets.main_runs, derived(lookup, **fixed))


def in_report(path, category, caption=None):
    caption = caption and f"../report/{caption}.rst"
    return report(path, caption=caption, category=category, subcategory="{study}")


def error_table(name):
    return shared(rules.error_tables.output.tsv[ERROR_TABLES.index(name)])


def seeds_of(system):
    return derived(Setup.seeds_of, system=system)


def housekeeping_of(system):
    return incidental(derived(systems.housekeeping, system=system))


def threads_of(system):
    return derived(systems.threads, system=system)


def gpus_of(system):
    return derived(systems.gpus, system=system)


def group_of(system):
    return derived(systems.group, system=system)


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
