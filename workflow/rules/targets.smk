# What can be asked for by name. Each target covers every study of the run.

import functools

from lexadapt.pipeline.rules import target_files
from lexadapt.pipeline.stages import experiments, reference, targets

in_each_study = functools.partial(target_files, PLAN)


rule tables:
    """Tables 2-5 and the claims, as TSV and LaTeX."""
    input:
        in_each_study(targets.table_files),
    localrule: True


rule figures:
    """The figures."""
    input:
        in_each_study(targets.figure_files),
    localrule: True


rule provenance:
    """What the results are made from."""
    input:
        in_each_study(targets.provenance_files),
    localrule: True


rule conllu:
    """The training and test sets, for other tools."""
    input:
        in_each_study(targets.conllu_files),
    localrule: True


rule tuning:
    """The comparisons of settings, on the dev files."""
    input:
        in_each_study(targets.files_of_target, "tuning"),
    localrule: True


rule sensitivity:
    """The experiments on the paper's claims."""
    input:
        in_each_study(targets.files_of_target, "sensitivity"),
        rules.claims_across_draws.output,
    localrule: True


rule luck:
    """The paper's claims across other draws of the training dialogs: a part of `sensitivity`."""
    input:
        in_each_study(targets.experiment_files, [experiments.LUCK]),
        rules.claims_across_draws.output,
    localrule: True


rule layers:
    """Lemmas, features and a parse, learned beside the tag."""
    input:
        in_each_study(targets.files_of_target, "layers"),
    localrule: True


rule tasks:
    """The paper's claims on features and on parsing."""
    input:
        in_each_study(targets.files_of_target, "tasks"),
    localrule: True


rule ablation:
    """`bilstm` without each of its parts."""
    input:
        in_each_study(targets.files_of_target, "ablation"),
    localrule: True


rule annotation:
    """Which sentences are best tagged first."""
    input:
        in_each_study(targets.files_of_target, "annotation"),
    localrule: True


rule resources:
    """Table 6: what a treebank, untagged speech and a teacher add."""
    input:
        in_each_study(targets.files_of_target, "resources"),
    localrule: True


rule peers:
    """Other people's taggers, trained on the same words."""
    input:
        in_each_study(targets.files_of_target, "peers"),
    localrule: True


REFERENCE = planned(reference.reference)


rule reference:
    """Copy the default run and its experiments to `reference/`, to be committed."""
    input:
        files=REFERENCE.input("files"),
    log:
        "<results>/summary/logs/reference.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000),
        runtime=request(10),
    params:
        job=REFERENCE.params,
    script:
        "../scripts/job.py"


REPRODUCE = planned(reference.reproduce)


rule reproduce:
    """Compare the main tables with the committed references."""
    input:
        tables=REPRODUCE.input("tables"),
    log:
        "<results>/summary/logs/reproduce.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000),
        runtime=request(10),
    params:
        job=REPRODUCE.params,
    script:
        "../scripts/job.py"
