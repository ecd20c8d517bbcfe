# Tafforeau et al. (Interspeech 2015), reproduced. `snakemake --cores 8` builds the tables.
#
#   speech ─► read_corpus ─► split_corpus ─┬─► crf ─────────────────┐
#                                          ├─► nn ──────────────────┤
#   text ─► tokenise ─┬─► word2vec ────────┼─► nn_er ─► nn_er_aer ──┼─► predict ─► error_tables
#                     │                    ├─► categorise (W1-W4) ──┤
#                     └─► contexts ─► pretrain ─► bilstm ───────────┘
#
# workflow/rules/common.smk explains what all rules have in common.


configfile: Path(workflow.basedir, "config.yaml")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/downloads.smk"
include: "workflow/rules/speech.smk"
include: "workflow/rules/written.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/prediction.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/experiments.smk"
include: "workflow/rules/targets.smk"


rule all:
    """The tables, the figures and the summary, with the files that they are made from."""
    default_target: True
    input:
        tables=in_each_study(targets.table_files),
        figures=in_each_study(targets.figure_files),
        provenance=in_each_study(targets.provenance_files),
        conllu=in_each_study(targets.conllu_files),
        working_files=in_each_study(targets.working_files),
        summary=rules.summary.output,
    localrule: True


onsuccess:
    print(console.closing(PLAN, since=STARTED))


onerror:
    print(console.errors(PLAN, since=STARTED), file=sys.stderr)
