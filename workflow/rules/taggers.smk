# Training and tagging. One job holds all the seeds of a system, as Lightning is slow to load.

for name, system in SYSTEMS.items():
    if system.refines:

        rule:
            name:
                f"carry_{name.replace('-','_')}"
            input:
                refined=run_files("{train}", system.refines),
                vectors=f"{OUT}/lexicon/vectors.zip",
            output:
                runs=run_files("{train}", name),
            log:
                f"{OUT}/logs/train/{{train}}/{name}.log",
            group:
                size_group
            conda:
                ENV
            threads: 1
            resources:
                mem_mb=grows(1000, 3),
                runtime=grows(10, 0.02),
                gpu=GPUS,
            params:
                job=job("aer:refine"),
                settings=CONFIG.aer.model_dump(),
                accelerator=CONFIG.accelerator,
            script:
                JOB

    else:

        rule:
            name:
                f"train_{name.replace('-','_')}"
            input:
                train=rules.partition.output.train,
                lexicon=[] if name == "crf" else lexicon_files(name),
            output:
                runs=run_files("{train}", name),
            log:
                f"{OUT}/logs/train/{{train}}/{name}.log",
            group:
                size_group
            conda:
                ENV
            threads: 1
            resources:
                mem_mb=grows(1000, 300 if name == "crf" else 3),
                runtime=training_minutes,
                gpu=0 if name == "crf" else GPUS,
            params:
                job=job("taggers:train", system.fit),
                system=name,
                settings=getattr(CONFIG, system.section).model_dump(),
                accelerator="cpu" if name == "crf" else CONFIG.accelerator,
            script:
                JOB

    rule:
        name:
            f"predict_{name.replace('-','_')}"
        input:
            runs=run_files("{train}", name),
            lexicon=lexicon_files(name),
            test=rules.corpus.output.test,
        output:
            predictions=prediction_files("{train}", name),
        log:
            f"{OUT}/logs/predict/{{train}}/{name}.log",
        group:
            size_group
        conda:
            ENV
        threads: 1
        resources:
            mem_mb=grows(1000, 2),
            runtime=grows(5),
        params:
            job=job("predict:predict", system.tagger),
        script:
            JOB


# Any run as a model for `lexadapt tag`: ask for models/<train>/<system>/seed<N>.model.
rule export:
    input:
        run=f"{OUT}/runs/{{train}}/{{system}}/seed{{seed}}.zip",
        lexicon=lambda wildcards: lexicon_files(wildcards.system),
        train=rules.partition.output.train,
    output:
        model=f"{OUT}/models/{{train}}/{{system}}/seed{{seed}}.model",
    log:
        f"{OUT}/logs/export/{{train}}/{{system}}/seed{{seed}}.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(1000, 2),
        runtime=grows(5),
    params:
        job=job("export:export"),
        rules=STUDY.tokeniser.model_dump(),
    script:
        JOB
