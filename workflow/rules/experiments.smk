# The experiments of workflow/experiments.yaml. Their variants are trained by the same rules as the
# main run, so only the comparisons have rules of their own.

from lexadapt.pipeline.stages import experiments

EXPERIMENTS = PLAN.config.experiments

EXPERIMENT_TABLE = planned(experiments.experiment_table)


rule experiment_table:
    """Compare each variant with the first, or show its layers or its verdicts."""
    input:
        predictions=EXPERIMENT_TABLE.input("predictions"),  # from predict, in each variant's folder or the one that it shares
        trained=EXPERIMENT_TABLE.input("trained"),  # for what was measured in training
        costs=EXPERIMENT_TABLE.input("costs"),  # from measure_costs, if the experiment shows them
        train=EXPERIMENT_TABLE.input("train"),  # from split_corpus, if it shows verdicts
        marker=EXPERIMENT_TABLE.marker,
    output:
        tsv="<results>/{study}/tables/{experiment}.tsv",
        latex="<results>/{study}/tables/{experiment}.tex",
    log:
        "<results>/{study}/logs/experiment_table/{experiment}.log",
    wildcard_constraints:
        study=STUDIES,
        experiment=any_of(EXPERIMENTS),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=1),
        runtime=request(10),
    params:
        job=EXPERIMENT_TABLE.params,
    script:
        "../scripts/job.py"


EXPERIMENT_CLAIMS = planned(experiments.experiment_claims)


rule experiment_claims:
    """Judge the paper's claims within each variant."""
    input:
        predictions=EXPERIMENT_CLAIMS.input("predictions"),  # from predict, in each variant's folder or the one that it shares
        trained=EXPERIMENT_CLAIMS.input("trained"),  # for what was measured in training
        train=EXPERIMENT_CLAIMS.input("train"),  # from split_corpus
        marker=EXPERIMENT_CLAIMS.marker,
    output:
        tsv="<results>/{study}/tables/{experiment}_claims.tsv",
        latex="<results>/{study}/tables/{experiment}_claims.tex",
    log:
        "<results>/{study}/logs/experiment_claims/{experiment}.log",
    wildcard_constraints:
        study=STUDIES,
        experiment=any_of(name for name in EXPERIMENTS if EXPERIMENTS[name].claims),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=1),
        runtime=request(10),
    params:
        job=EXPERIMENT_CLAIMS.params,
    script:
        "../scripts/job.py"


EXPERIMENT_GAINS = planned(experiments.experiment_gains)


rule experiment_gains:
    """ER's gain in each variant, against the norm of the vectors."""
    input:
        predictions=EXPERIMENT_GAINS.input("predictions"),  # from predict, in each variant's folder or the one that it shares
        trained=EXPERIMENT_GAINS.input("trained"),  # for what was measured in training
        marker=EXPERIMENT_GAINS.marker,
    output:
        tsv="<results>/{study}/tables/{experiment}_gains.tsv",
        latex="<results>/{study}/tables/{experiment}_gains.tex",
        png=report(
            "<results>/{study}/figures/{experiment}.png",
            caption="../report/gains.rst",
            category="Figures",
            subcategory="{study}",
        ),
        pdf="<results>/{study}/figures/{experiment}.pdf",
    log:
        "<results>/{study}/logs/experiment_gains/{experiment}.log",
    wildcard_constraints:
        study=STUDIES,
        experiment=any_of(name for name in EXPERIMENTS if EXPERIMENTS[name].gains),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=1),
        runtime=request(10),
    params:
        job=EXPERIMENT_GAINS.params,
    script:
        "../scripts/job.py"


EXPERIMENT_ACROSS = planned(experiments.experiment_across)


rule experiment_across:
    """Judge the paper's claims across the variants, which are draws of the training dialogs."""
    input:
        predictions=EXPERIMENT_ACROSS.input("predictions"),  # from predict, in each variant's folder or the one that it shares
        trained=EXPERIMENT_ACROSS.input("trained"),  # for what was measured in training
        marker=EXPERIMENT_ACROSS.marker,
    output:
        tsv="<results>/{study}/tables/{experiment}_across.tsv",
        latex="<results>/{study}/tables/{experiment}_across.tex",
    log:
        "<results>/{study}/logs/experiment_across/{experiment}.log",
    wildcard_constraints:
        study=STUDIES,
        experiment=any_of(name for name in EXPERIMENTS if EXPERIMENTS[name].across),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=1),
        runtime=request(10),
    params:
        job=EXPERIMENT_ACROSS.params,
    script:
        "../scripts/job.py"


CLAIMS_ACROSS_DRAWS = planned(experiments.claims_across_draws)


rule claims_across_draws:
    """That table of the experiment `luck`, for all the studies of this run."""
    input:
        tables=CLAIMS_ACROSS_DRAWS.input("tables"),  # from experiment_across
        marker=CLAIMS_ACROSS_DRAWS.marker,
    output:
        tsv="<results>/summary/claims_across_draws.tsv",
        latex="<results>/summary/claims_across_draws.tex",
    log:
        "<results>/summary/logs/claims_across_draws.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000),
        runtime=request(10),
    params:
        job=CLAIMS_ACROSS_DRAWS.params,
    script:
        "../scripts/job.py"
