# Tafforeau et al. (Interspeech 2015), reproduced. `snakemake --cores 8` builds the tables.
#
#   speech ─► read_corpus ─► split_corpus ─┬─► crf ─────────────────┐
#                                          ├─► nn ──────────────────┤
#   text ─► tokenise ─┬─► word2vec ────────┼─► nn_er ─► nn_er_aer ──┼─► predict ─► error_tables
#                     │                    ├─► categorise (W1-W4) ──┤
#                     └─► contexts ─► pretrain ─► bilstm ───────────┘
#
# workflow/rules/common.smk explains what all rules have in common.

from copy import deepcopy

from snakemake.utils import update_config

LEXADAPT = Path(str(workflow.current_basedir))
# Another Snakefile may take this one by `include:` or `module`. Its settings win over our defaults.
IS_IMPORTED = len(workflow.included_stack) > 1
SHARES_CONFIG = IS_IMPORTED and not workflow.modifier.skip_configfile
SET_EARLIER = deepcopy(config)


configfile: LEXADAPT / "config.yaml"


update_config(config, SET_EARLIER)


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/downloads.smk"
include: "workflow/rules/speech.smk"
include: "workflow/rules/written.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/bilstm.smk"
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
        predictions=for_each(targets.main_runs, for_each(by_seed(rows.main), PREDICTIONS)),
        trained=for_each(targets.main_runs, for_each(rows.trained, TRAINED)),
        categories=for_each(
            targets.main_runs, for_each(rows.sizes, shared(rules.categorise.output.categories))
        ),
        vectors=for_each(targets.main_runs, VECTORS),
        for_gensim=for_each(
            targets.main_runs,
            branch(setting("study.vectors"), otherwise=shared(rules.word2vec.output.for_gensim)),
        ),
        curves=rules.summary_curves.output,
        claims=rules.summary_claims.output if "claims" in ERROR_TABLES else [],


onsuccess:
    print(console.closing(PLAN, since=STARTED))


onerror:
    print(console.errors(PLAN, since=STARTED), file=sys.stderr)
