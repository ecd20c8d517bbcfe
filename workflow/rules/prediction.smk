# Tagging the test set, or in some experiments the dev set.

from lexadapt.pipeline.stages import prediction

# The folders that hold other tools' predictions, which are read and not made.
OUTSIDE = prediction.outside_folders(PLAN)

CATEGORISE = planned(prediction.categorise)


rule categorise:
    """Sort the test words into W1-W4: seen in training or not, with a vector or not."""
    input:
        train=CATEGORISE.input("train"),  # from split_corpus
        test=CATEGORISE.input("test"),  # from read_corpus
        vectors=CATEGORISE.input("vectors"),  # from word2vec
        marker=CATEGORISE.marker,
    output:
        categories="<results>/{study}/categories/{size}.tsv",
    log:
        "<results>/{study}/logs/categorise/{size}.log",
    priority: 3
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000, per_input_mb=10),
        runtime=request(10),
    params:
        job=CATEGORISE.params,
    script:
        "../scripts/job.py"


PREDICT = planned(prediction.predict)


rule predict:
    """Tag the test set with one seed of a trained system."""
    input:
        trained=PREDICT.input("trained"),  # from crf, nn, nn_er, nn_er_aer, bilstm, transformer or plugin
        vectors=PREDICT.input("vectors"),  # from word2vec, if the system reads them or guesses lemmas
        contexts=PREDICT.input("contexts"),  # from contexts, if the system reads them
        test=PREDICT.input("test"),  # from read_corpus
        categories=PREDICT.input("categories"),  # from categorise
        marker=PREDICT.marker,
    output:
        predictions="<results>/{study}/predictions/{size}/{system}/seed{seed}.tsv",
    log:
        "<results>/{study}/logs/predict/{size}/{system}/seed{seed}.log",
    wildcard_constraints:
        study=f"(?!{OUTSIDE}){STUDY_OR_VARIANT}",
    priority: 1
    group:
        PREDICT.group
    conda:
        ENV
    threads: PREDICT.threads
    resources:
        mem_mb=PREDICT.system_memory,
        runtime=request(10, per_input_mb=0.1),
        gpu=PREDICT.gpus,
    params:
        job=PREDICT.params,
    script:
        "../scripts/job.py"


READ_OUTSIDE = planned(prediction.read_outside)


rule read_outside:
    """Read another tool's predictions."""
    input:
        files=READ_OUTSIDE.input("files"),  # the study's `outside`
        test=READ_OUTSIDE.input("test"),
        categories=READ_OUTSIDE.input("categories"),
        marker=READ_OUTSIDE.marker,
    output:
        predictions="<results>/{study}/predictions/{size}/{system}/seed{seed}.tsv",
    log:
        "<results>/{study}/logs/read_outside/{size}/{system}/seed{seed}.log",
    wildcard_constraints:
        study=f"(?={OUTSIDE}){STUDIES}",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000, per_input_mb=10),
        runtime=request(10),
    params:
        job=READ_OUTSIDE.params,
    script:
        "../scripts/job.py"


EXPORT_MODEL = planned(prediction.export_model)


rule export_model:
    """Make one seed of a trained system a self-contained model."""
    input:
        trained=EXPORT_MODEL.input("trained"),  # from crf, nn, nn_er, nn_er_aer, bilstm, transformer or plugin
        vectors=EXPORT_MODEL.input("vectors"),
        contexts=EXPORT_MODEL.input("contexts"),
        train=EXPORT_MODEL.input("train"),
        marker=EXPORT_MODEL.marker,
    output:
        model="<results>/{study}/models/{size}/{system}/seed{seed}.model",
    log:
        "<results>/{study}/logs/export_model/{size}/{system}/seed{seed}.log",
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
        job=EXPORT_MODEL.params,
    script:
        "../scripts/job.py"


MEASURE_COSTS = planned(prediction.measure_costs)


rule measure_costs:
    """Measure a trained system's speed, and the size of its model."""
    input:
        trained=MEASURE_COSTS.input("trained"),  # from crf, nn, nn_er, nn_er_aer, bilstm, transformer or plugin
        vectors=MEASURE_COSTS.input("vectors"),
        contexts=MEASURE_COSTS.input("contexts"),
        test=MEASURE_COSTS.input("test"),
        marker=MEASURE_COSTS.marker,
    output:
        costs="<results>/{study}/costs/{size}/{system}.json",
    log:
        "<results>/{study}/logs/measure_costs/{size}/{system}.log",
    conda:
        ENV
    threads: MEASURE_COSTS.threads
    resources:
        mem_mb=MEASURE_COSTS.system_memory,
        runtime=request(10, per_input_mb=0.1),
        gpu=MEASURE_COSTS.gpus,
    params:
        job=MEASURE_COSTS.params,
    script:
        "../scripts/job.py"
