# The experiments of workflow/experiments.yaml. Their variants are trained by the same rules as the
# main run, so only the comparisons have rules of their own.

from lexadapt.pipeline.stages import experiments

EXPERIMENTS = PLAN.config.experiments

EXPERIMENT_TABLE = planned(experiments.experiment_table)


rule experiment_table:
    """Compare each variant with the first."""
    input:
        predictions=EXPERIMENT_TABLE.input("predictions"),  # from predict, in each variant's folder or the one that it shares
        trained=EXPERIMENT_TABLE.input("trained"),  # for what was measured in training
        costs=EXPERIMENT_TABLE.input("costs"),  # from measure_costs, if the experiment shows them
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
