# Tafforeau et al. (Interspeech 2015), reproduced. `snakemake --cores 8` builds the tables.
#
# A planner (lexadapt.pipeline.plan) names each artefact after all that it is made from. These
# rules run its steps, and copy their results to the documented paths.

from lexadapt.pipeline.yaml_files import DEFAULTS_FILE


configfile: DEFAULTS_FILE


report: "workflow/report/workflow.rst"


include: "workflow/rules/setup.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/steps.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/targets.smk"


rule all:
    """The tables, the figures, the predictions and the summary."""
    default_target: True
    input:
        paths_of("all"),
    localrule: True


onsuccess:
    print(console.closing(PLAN, since=STARTED))


onerror:
    print(console.errors(PLAN, since=STARTED), file=sys.stderr)
