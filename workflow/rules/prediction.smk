# Tagging the test set, or in some experiments the dev set.

from lexadapt.pipeline.lookups import rows

TRAINED = branch(
    attrgetter("system"),
    cases={
        "crf": shared(rules.crf.output.runs),
        "crf-vectors": shared(rules.crf_vectors.output.runs),
        "nn": shared(rules.nn.output.runs),
        "nn-er": shared(rules.nn_er.output.runs),
        "nn-er-aer": shared(rules.nn_er_aer.output.runs),
        "bilstm": shared(rules.bilstm.output.runs),
        "transformer": shared(rules.transformer.output.runs),
    },
    otherwise=shared(rules.plugin.output.runs),
)

SCORED_SET = branch(
    derived(speech.scored_on),
    cases={
        "dev": shared(rules.read_corpus.output.dev),
        "test": shared(rules.read_corpus.output.test),
    },
)

# The folders that hold other tools' predictions, which are read and not made.
OUTSIDE = rows.outside_folders(PLAN)


rule categorise:
    """Sort the test words into W1-W4: seen in training or not, with a vector or not."""
    input:
        train=shared(rules.split_corpus.output.train),
        test=SCORED_SET,
        vectors=at(targets.main_run, VECTORS),  # so that every row of an experiment has the same W1-W4
        marker=marker(),
    output:
        categories="<results>/{study}/categories/{size}.tsv",
    log:
        "<results>/{study}/logs/categorise/{size}.log",
    priority: 3
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1000, per_input_mb=10),
    params:
        call=function("lexadapt.pipeline.jobs.categories:categorise"),
    script:
        "../scripts/job.py"


rule predict:
    """Tag the test set with one seed of a trained system."""
    input:
        trained=TRAINED,
        vectors=branch(derived(systems.tags_with_vectors), VECTORS),
        contexts=shared(rules.contexts.output.counted, when=derived(systems.reads_contexts)),
        frozen=shared(rules.freeze_encoder.output.frozen, when=derived(systems.reads_frozen)),
        test=SCORED_SET,
        categories=shared(rules.categorise.output.categories),
        marker=marker(),
    output:
        predictions="<results>/{study}/predictions/{size}/{system}/seed{seed}.tsv",
    log:
        "<results>/{study}/logs/predict/{size}/{system}/seed{seed}.log",
    wildcard_constraints:
        study=f"(?!{OUTSIDE}){STUDY_OR_VARIANT}",
    priority: 1
    group:
        derived(systems.group, tagging=True)
    conda:
        ENV
    threads: derived(systems.threads, tagging=True)
    resources:
        mem_mb=request(derived(systems.memory_mb), per_input_mb=3),
        runtime=request(10, per_input_mb=0.1),
        gpu=derived(systems.gpus, tagging=True),
    params:
        call=function(
            "lexadapt.pipeline.jobs.prediction:predict",
            loads=branch(derived(systems.may_have_layers), ["lexadapt.layers.measures"]),
            tags_with="{system}",
        ),
        system=derived(systems.declared),
        seed=derived(systems.trained_seed),
        task=setting("task"),
        accelerator=derived(systems.accelerator, tagging=True),
    script:
        "../scripts/job.py"


rule read_outside:
    """Read another tool's predictions."""
    input:
        files=data(rows.outside_files),
        test=SCORED_SET,
        categories=shared(rules.categorise.output.categories),
        marker=marker(),
    output:
        predictions="<results>/{study}/predictions/{size}/{system}/seed{seed}.tsv",
    log:
        "<results>/{study}/logs/read_outside/{size}/{system}/seed{seed}.log",
    wildcard_constraints:
        study=f"(?={OUTSIDE}){STUDIES}",
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1000, per_input_mb=10),
    params:
        call=function(
            "lexadapt.pipeline.jobs.outside:read_outside", loads=derived(rows.outside_readers)
        ),
    script:
        "../scripts/job.py"


rule export_model:
    """Make one seed of a trained system a self-contained model."""
    input:
        trained=at(systems.run_with_seed, TRAINED),
        train=at(systems.run_with_seed, TRAINING_SET),
        vectors=VECTORS,  # a model tells W1-W4 by their words
        contexts=shared(rules.contexts.output.counted, when=derived(systems.reads_contexts)),
        frozen=shared(rules.freeze_encoder.output.frozen, when=derived(systems.reads_frozen)),
        marker=marker(),
    output:
        model="<results>/{study}/models/{size}/{system}/seed{seed}.model",
    log:
        "<results>/{study}/logs/export_model/{size}/{system}/seed{seed}.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=3),
    params:
        call=function("lexadapt.pipeline.jobs.models:export_model", tags_with="{system}"),
        system=derived(systems.declared),
        seed="{seed}",
        rules=setting("study.tokeniser"),
        temperature=derived(systems.temperature),
    script:
        "../scripts/job.py"


rule measure_costs:
    """Measure a trained system's speed, and the size of its model."""
    input:
        trained=TRAINED,
        vectors=branch(
            derived(systems.tags_with_vectors),
            then=VECTORS,
            otherwise=branch(derived(systems.needs_lexicon), at(targets.main_run, VECTORS)),
        ),
        contexts=shared(rules.contexts.output.counted, when=derived(systems.reads_contexts)),
        frozen=shared(rules.freeze_encoder.output.frozen, when=derived(systems.reads_frozen)),
        test=SCORED_SET,
        marker=marker(),
    output:
        costs="<results>/{study}/costs/{size}/{system}.json",
    log:
        "<results>/{study}/logs/measure_costs/{size}/{system}.log",
    conda:
        ENV
    threads: derived(systems.threads, tagging=True)
    resources:
        mem_mb=request(derived(systems.memory_mb), per_input_mb=3),
        runtime=request(10, per_input_mb=0.1),
        gpu=derived(systems.gpus, tagging=True),
    params:
        call=function("lexadapt.pipeline.jobs.models:measure_costs", tags_with="{system}"),
        system=derived(systems.declared),
        seed=1,
        accelerator=derived(systems.accelerator, tagging=True),
    script:
        "../scripts/job.py"
