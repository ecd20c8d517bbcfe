# Targets beyond the default run: tuning, ablation, annotation and sensitivity.


rule variant_vectors:
    input:
        text=rules.tokenise.output.text,
    output:
        vectors=f"{OUT}/lexicon/variants/{{key}}/vectors.zip",
    log:
        f"{OUT}/logs/variants/{{key}}/vectors.log",
    conda:
        ENV
    threads: lambda wildcards: vector_threads(recipe(wildcards).vectors)
    resources:
        mem_mb=grows(2500, 6),
        runtime=grows(20, 0.6),
        gpu=lambda wildcards: GPUS if recipe(wildcards).vectors.method == "nnlm" else 0,
    params:
        job=job("vectors:train"),
        settings=lambda wildcards: recipe(wildcards).vectors.model_dump(),
        accelerator=lambda wildcards: vector_accelerator(recipe(wildcards).vectors),
    script:
        JOB


use rule contexts as variant_contexts with:
    output:
        contexts=f"{OUT}/lexicon/variants/{{key}}/contexts.zip",
    log:
        f"{OUT}/logs/variants/{{key}}/contexts.log",
    params:
        job=job("contexts:count"),
        settings=lambda wildcards: recipe(wildcards).contexts.model_dump(),


use rule pretrain as variant_pretrain with:
    input:
        text=rules.tokenise.output.text,
        lexicon=lambda wildcards: trial_lexicon(RECIPES[wildcards.key])[:2],
    output:
        encoder=f"{OUT}/lexicon/variants/{{key}}/encoder.zip",
    log:
        f"{OUT}/logs/variants/{{key}}/pretrain.log",
    params:
        job=job("pretrain:train"),
        settings=lambda wildcards: recipe(wildcards).pretraining.model_dump(),
        accelerator=CONFIG.accelerator,


for (name, variant), trial in TRIALS.items():
    experiment = trial.experiment
    systems = [SYSTEMS[system] for system in experiment.systems]

    rule:
        name:
            re.sub(r"\W", "_", f"trial_{name}_{list(experiment.variants).index(variant)}")
        input:
            pool=rules.corpus.output.pool,
            partitions=partition_files(experiment.partitions),
            scored=rules.corpus.output[experiment.scored_on],
            lexicon=trial_lexicon(trial),
            study_vectors=f"{OUT}/lexicon/vectors.zip",
            study_runs=[
                file
                for size, system in trial.unchanged_runs()
                for file in run_files(size, system)[: experiment.seeds]
            ],
        output:
            predictions=trial_predictions(name, variant),
            notes=f"{OUT}/experiments/{name}/{variant}/notes.json",
        log:
            f"{OUT}/logs/experiments/{name}/{variant}.log",
        group:
            "trials"
        conda:
            ENV
        threads: 1
        resources:
            mem_mb=grows(1500, 3),
            runtime=grows(10 + 2 * len(trial_predictions(name, variant))),
            gpu=GPUS,
        params:
            job=job("trial:run", *(s.fit for s in systems), *(s.tagger for s in systems)),
            draw=trial.recipe.draw.model_dump(),
            sections=trial.sections(),
            accelerator=CONFIG.accelerator,
        script:
            JOB


for name, experiment in CONFIG.experiments.items():
    files = {variant: trial_predictions(name, variant) for variant in experiment.variants}

    rule:
        name:
            re.sub(r"\W", "_", f"table_{name}")
        input:
            after=[file for own in files.values() for file in own],
            notes=[f"{OUT}/experiments/{name}/{variant}/notes.json" for variant in files],
        output:
            tables=table_files(experiment_tables(name)),
        log:
            f"{OUT}/logs/experiments/{name}.log",
        localrule: True
        conda:
            ENV
        threads: 1
        resources:
            mem_mb=grows(1000, 10),
            runtime=grows(10),
        params:
            job=job("experiment:tabulate"),
            files=files,
            name=name,
            title=literal(experiment.title),
            resamples=CONFIG.resamples,
            source=literal(f"Scored on the {experiment.scored_on} files. {SOURCE}"),
        script:
            JOB


for target in ("tuning", "ablation", "annotation", "sensitivity"):

    rule:
        name:
            target
        input:
            [
                table_files(experiment_tables(name))
                for name, experiment in CONFIG.experiments.items()
                if experiment.target == target
            ],
        localrule: True


PUBLIC_TABLES = [name for name in TABLES if name != "aer_examples"]  # which quotes the corpus
PUBLIC_TABLES += [table for name in CONFIG.experiments for table in experiment_tables(name)]


# Everything, copied for committing. It declares no output, so no run deletes the copy.
rule reference:
    input:
        files=[*table_files(PUBLIC_TABLES), *rules.figures.output, *rules.provenance.output],
    log:
        f"{OUT}/logs/reference.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=job("reference:copy"),
        study=lambda wildcards, input: str(Path(input[0]).parents[1]),
        folder=str(CONFIG.results_dir / "reference" / INPUTS.name),
        gathered=PUBLIC_TABLES,
    script:
        JOB
