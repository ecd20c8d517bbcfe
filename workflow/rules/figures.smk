# The figures, each as PNG and PDF.

from lexadapt.pipeline.stages import figures

PLOT_ERRORS = planned(figures.plot_errors)


rule plot_errors:
    """The error against the training size, and by kind of word."""
    input:
        predictions=PLOT_ERRORS.input("predictions"),  # from predict
        train=PLOT_ERRORS.input("train"),  # from split_corpus
        marker=PLOT_ERRORS.marker,
    output:
        curves=report(
            "<results>/{study}/figures/learning_curves.png",
            caption="../report/learning_curves.rst",
            category="Figures",
            subcategory="{study}",
        ),
        curves_pdf="<results>/{study}/figures/learning_curves.pdf",
        by_category=report(
            "<results>/{study}/figures/errors_by_category.png",
            caption="../report/errors_by_category.rst",
            category="Figures",
            subcategory="{study}",
        ),
        by_category_pdf="<results>/{study}/figures/errors_by_category.pdf",
    log:
        "<results>/{study}/logs/plot_errors.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=10),
        runtime=request(10),
    params:
        job=PLOT_ERRORS.params,
    script:
        "../scripts/job.py"


PLOT_WORD_SHIFTS = planned(figures.plot_word_shifts)


rule plot_word_shifts:
    """Words that ER moves, and unseen words that AER moves after them."""
    input:
        trained=PLOT_WORD_SHIFTS.input("trained"),  # from nn_er_aer
        vectors=PLOT_WORD_SHIFTS.input("vectors"),  # from word2vec
        predictions=PLOT_WORD_SHIFTS.input("predictions"),  # from predict
        marker=PLOT_WORD_SHIFTS.marker,
    output:
        png=report(
            "<results>/{study}/figures/word_shifts.png",
            caption="../report/word_shifts.rst",
            category="Figures",
            subcategory="{study}",
        ),
        pdf="<results>/{study}/figures/word_shifts.pdf",
    log:
        "<results>/{study}/logs/plot_word_shifts.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=3),
        runtime=request(10),
    params:
        job=PLOT_WORD_SHIFTS.params,
    script:
        "../scripts/job.py"


PLOT_LOSSES = planned(figures.plot_losses)


rule plot_losses:
    """Each network's training loss, to check that it converged."""
    input:
        losses=PLOT_LOSSES.input("losses"),  # from nn, nn_er and bilstm
        pretraining=PLOT_LOSSES.input("pretraining"),  # from pretrain
        marker=PLOT_LOSSES.marker,
    output:
        png=report(
            "<results>/{study}/figures/loss_curves.png",
            caption="../report/loss_curves.rst",
            category="Figures",
            subcategory="{study}",
        ),
        pdf="<results>/{study}/figures/loss_curves.pdf",
    log:
        "<results>/{study}/logs/plot_losses.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000),
        runtime=request(10),
    params:
        job=PLOT_LOSSES.params,
    script:
        "../scripts/job.py"
