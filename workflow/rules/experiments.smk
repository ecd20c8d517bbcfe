# The experiments of workflow/experiments.yaml. Their variants are trained by the same rules as the
# main run, so only the comparisons have rules here.

from lexadapt.pipeline.lookups import experiments

EXPERIMENTS = PLAN.config.experiments
# An experiment's rows and title. It refuses a variant whose change leaves each training as it is.
COMPARISON = derived(experiments.comparison, made_from=HELPERS.made_from(TRAINED))


rule experiment_table:
    """Compare each variant with the first, or show its layers or its verdicts."""
    input:
        predictions=for_each(by_seed(experiments.rows), PREDICTIONS),
        trained=for_each(experiments.rows, TRAINED),  # for what was measured in training
        train=for_each(experiments.training_sets, shared(rules.split_corpus.output.train)),
        costs=branch(
            derived(experiments.shows_costs),
            for_each(experiments.rows, shared(rules.measure_costs.output.costs)),
        ),
        marker=marker(),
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
    resources:
        mem_mb=request(1500, per_input_mb=1),
    params:
        call=function("lexadapt.pipeline.jobs.experiments:experiment_table", PLOTTING),
        comparison=COMPARISON,
        resamples=setting("resamples"),
    script:
        "../scripts/job.py"


rule experiment_claims:
    """Judge the paper's claims within each variant."""
    input:
        predictions=for_each(by_seed(experiments.rows), PREDICTIONS),
        trained=for_each(experiments.rows, TRAINED),  # for what was measured in training
        train=for_each(experiments.training_sets, shared(rules.split_corpus.output.train)),
        marker=marker(),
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
    resources:
        mem_mb=request(1500, per_input_mb=1),
    params:
        call=function("lexadapt.pipeline.jobs.experiments:experiment_claims", PLOTTING),
        comparison=COMPARISON,
        resamples=setting("resamples"),
    script:
        "../scripts/job.py"


rule experiment_gains:
    """ER's gain in each variant, against the norm of the vectors."""
    input:
        predictions=for_each(by_seed(experiments.rows), PREDICTIONS),
        trained=for_each(experiments.rows, TRAINED),  # for what was measured in training
        marker=marker(),
    output:
        tsv="<results>/{study}/tables/{experiment}_gains.tsv",
        latex="<results>/{study}/tables/{experiment}_gains.tex",
        png=in_report("<results>/{study}/figures/{experiment}.png", "Figures", "gains"),
        pdf="<results>/{study}/figures/{experiment}.pdf",
    log:
        "<results>/{study}/logs/experiment_gains/{experiment}.log",
    wildcard_constraints:
        study=STUDIES,
        experiment=any_of(name for name in EXPERIMENTS if EXPERIMENTS[name].gains),
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=1),
    params:
        call=function("lexadapt.pipeline.jobs.experiments:experiment_gains", PLOTTING),
        comparison=COMPARISON,
        resamples=setting("resamples"),
        study="{study}",
    script:
        "../scripts/job.py"


rule experiment_across:
    """Judge the paper's claims across the variants, which are draws of the training dialogs."""
    input:
        predictions=for_each(by_seed(experiments.rows), PREDICTIONS),
        trained=for_each(experiments.rows, TRAINED),  # for what was measured in training
        marker=marker(),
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
    resources:
        mem_mb=request(1500, per_input_mb=1),
    params:
        call=function("lexadapt.pipeline.jobs.experiments:experiment_across", PLOTTING),
        comparison=COMPARISON,
        resamples=setting("resamples"),
    script:
        "../scripts/job.py"


rule claims_across_draws:
    """That table of the experiment `luck`, for all the studies of this run."""
    input:
        tables=for_each(experiments.luck_of_each_study, shared(rules.experiment_across.output.tsv)),
        marker=marker(),
    output:
        tsv="<results>/summary/claims_across_draws.tsv",
        latex="<results>/summary/claims_across_draws.tex",
    log:
        "<results>/summary/logs/claims_across_draws.log",
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.summary:claims_across_draws", STATISTICS),
        studies=PLAN.studies,
    script:
        "../scripts/job.py"
