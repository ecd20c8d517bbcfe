# Tafforeau et al. (Interspeech 2015), reproduced. `snakemake --cores 8` builds one study.

from lexadapt.pipeline.config import DEFAULTS_FILE


configfile: DEFAULTS_FILE


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/written.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/taggers.smk"
include: "workflow/rules/results.smk"
include: "workflow/rules/variants.smk"
include: "workflow/rules/experiments.smk"


rule all:
    """The tables, the figures and their provenance."""
    default_target: True
    input:
        rules.tables.output,
        rules.figures.output,
        rules.provenance.output,


onsuccess:
    print(messages.closing(OUT, STUDY))


onerror:
    print(messages.errors(OUT / "logs", since=STARTED), file=sys.stderr)
