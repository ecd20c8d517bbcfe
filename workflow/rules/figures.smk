# The figures, each as PNG and PDF.

LOSSES = branch(
    attrgetter("system"),
    cases={
        "nn": shared(rules.nn.output.losses),
        "nn-er": shared(rules.nn_er.output.losses),
        "bilstm": shared(rules.bilstm.output.losses),
        "transformer": shared(rules.transformer.output.losses),
    },
)


rule plot_errors:
    """The error against the training size, and by kind of word."""
    input:
        predictions=for_each(by_seed(rows.main), PREDICTIONS),
        train=for_each(rows.sizes, shared(rules.split_corpus.output.train)),
        marker=marker(),
    output:
        curves=in_report(
            "<results>/{study}/figures/learning_curves.png", "Figures", "learning_curves"
        ),
        curves_pdf="<results>/{study}/figures/learning_curves.pdf",
        by_category=in_report(
            "<results>/{study}/figures/errors_by_category.png", "Figures", "errors_by_category"
        ),
        by_category_pdf="<results>/{study}/figures/errors_by_category.pdf",
    log:
        "<results>/{study}/logs/plot_errors.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=10),
    params:
        call=function("lexadapt.pipeline.jobs.figures:plot_errors", PLOTTING),
        rows=derived(layout(rows.main)),
        resamples=setting("resamples"),
        study="{study}",
    script:
        "../scripts/job.py"


rule measure_shifts:
    """How far ER moves words, and AER the unseen ones after them."""
    input:
        trained=for_each(rows.first_seed_with_aer, shared(rules.nn_er_aer.output.runs)),
        vectors=VECTORS,
        predictions=for_each(rows.first_seed_with_aer, shared(rules.predict.output.predictions)),
        marker=marker(),
    output:
        tsv="<results>/{study}/tables/shifts.tsv",
        latex="<results>/{study}/tables/shifts.tex",
        page=in_report("<results>/{study}/pages/shifts.html", "Tables"),
        png=in_report("<results>/{study}/figures/word_shifts.png", "Figures", "word_shifts"),
        pdf="<results>/{study}/figures/word_shifts.pdf",
    log:
        "<results>/{study}/logs/measure_shifts.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=3),
    params:
        call=function("lexadapt.pipeline.jobs.figures:measure_shifts", PLOTTING),
        study="{study}",
        sizes=derived(rows.size_names),
        source=derived(tables.source),
    script:
        "../scripts/job.py"


rule plot_losses:
    """Each network's training loss, to check that it converged."""
    input:
        losses=for_each(rows.networks, LOSSES),
        pretraining=shared(rules.pretrain.output.losses, when=derived(rows.is_pretrained)),
        marker=marker(),
    output:
        png=in_report("<results>/{study}/figures/loss_curves.png", "Figures", "loss_curves"),
        pdf="<results>/{study}/figures/loss_curves.pdf",
    log:
        "<results>/{study}/logs/plot_losses.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.figures:plot_losses", PLOTTING),
        rows=derived(layout(rows.networks)),
        study="{study}",
    script:
        "../scripts/job.py"
