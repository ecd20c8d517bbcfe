# What can be asked for by name. Each target covers every study of the run.
# `reference` and `reproduce` declare no output, so that no reference is ever deleted.

from lexadapt.pipeline.lookups import reference


rule tables:
    """Tables 2-5 and the claims, as TSV and LaTeX."""
    input:
        in_each_study(targets.table_files),


rule figures:
    """The figures."""
    input:
        in_each_study(targets.figure_files),


rule provenance:
    """What the results are made from."""
    input:
        in_each_study(targets.provenance_files),


rule conllu:
    """The training and test sets, for other tools."""
    input:
        in_each_study(targets.conllu_files),


rule tuning:
    """The comparisons of settings, on the dev files."""
    input:
        in_each_study(targets.files_of_target, target="tuning"),


rule sensitivity:
    """The experiments on the paper's claims."""
    input:
        in_each_study(targets.files_of_target, target="sensitivity"),
        rules.claims_across_draws.output,


rule luck:
    """The paper's claims across other draws of the training dialogs: a part of `sensitivity`."""
    input:
        in_each_study(targets.experiment_files, names=[experiments.LUCK]),
        rules.claims_across_draws.output,


rule layers:
    """Lemmas, features and a parse, learned beside the tag."""
    input:
        in_each_study(targets.files_of_target, target="layers"),


rule tasks:
    """The paper's claims on features and on parsing."""
    input:
        in_each_study(targets.files_of_target, target="tasks"),


rule ablation:
    """`bilstm` without each of its parts."""
    input:
        in_each_study(targets.files_of_target, target="ablation"),


rule annotation:
    """Which sentences are best tagged first."""
    input:
        in_each_study(targets.files_of_target, target="annotation"),


rule resources:
    """Table 6: what a treebank, untagged speech and a teacher add."""
    input:
        in_each_study(targets.files_of_target, target="resources"),


rule peers:
    """Other people's taggers, trained on the same words."""
    input:
        in_each_study(targets.files_of_target, target="peers"),


rule reference:
    """Copy the default run and its experiments to `reference/`, to be committed."""
    input:
        files=in_each_study(reference.public_files),
    log:
        "<results>/summary/logs/reference.log",
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.reference:copy"),
        results=RESULTS,
        references=f"{RESULTS}/reference",
        order=list(PLAN.config.studies),
    script:
        "../scripts/job.py"


rule reproduce:
    """Compare the main tables with the committed references."""
    input:
        tables=in_each_study(reference.compared_tables),
    log:
        "<results>/summary/logs/reproduce.log",
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.reproduce:compare"),
        results=RESULTS,
        references=str(reference.COMMITTED),
        skipped=derived(reference.skipped_studies),
    script:
        "../scripts/job.py"
