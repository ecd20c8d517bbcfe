"""From written text to the lexicon: vectors, count vectors and the pretrained encoder."""


rule tokenise:
    input:
        sources=[rules.stream_wikipedia.output.text] if INPUTS.streams else INPUTS.written,
    output:
        text=f"{OUT}/written/tokens.txt",
    params:
        job=job("written:tokenise"),
        rules=STUDY.tokeniser.model_dump(),
        max_words=MAX_WORDS,
        encoding="utf-8" if INPUTS.streams else STUDY.written_encoding,
        show_progress=True,
    log:
        f"{OUT}/logs/tokenise.log",
    threads: 8
    resources:
        mem_mb=grows(2000),
        runtime=grows(10, 0.05),
    conda:
        ENV
    script:
        JOB


if INPUTS.vectors:

    rule ready_vectors:
        input:
            ready=INPUTS.vectors,
        output:
            vectors=f"{OUT}/lexicon/vectors.zip",
        params:
            job=job("ready_vectors:convert"),
            show_progress=True,
        log:
            f"{OUT}/logs/vectors.log",
        threads: 1
        resources:
            mem_mb=grows(1000, 4),
            runtime=grows(10, 0.02),
        conda:
            ENV
        script:
            JOB

else:

    rule vectors:
        input:
            text=rules.tokenise.output.text,
        output:
            vectors=f"{OUT}/lexicon/vectors.zip",
        params:
            job=job("vectors:train"),
            settings=CONFIG.vectors.model_dump(),
            accelerator=vector_accelerator(CONFIG.vectors),
            show_progress=True,
        priority: 2
        log:
            f"{OUT}/logs/vectors.log",
        threads: vector_threads(CONFIG.vectors)
        resources:
            mem_mb=grows(1500, 4),
            runtime=grows(10, 0.2),
            gpu=GPUS if CONFIG.vectors.method == "nnlm" else 0,
        conda:
            ENV
        script:
            JOB


rule contexts:
    input:
        text=rules.tokenise.output.text,
    output:
        contexts=f"{OUT}/lexicon/contexts.zip",
    params:
        job=job("contexts:count"),
        settings=CONFIG.contexts.model_dump(),
    priority: 1
    log:
        f"{OUT}/logs/contexts.log",
    threads: 1
    resources:
        mem_mb=grows(2000, 6),
        runtime=grows(10, 0.03),
    conda:
        ENV
    script:
        JOB


rule pretrain:
    input:
        text=rules.tokenise.output.text,
        lexicon=lexicon_files("bilstm")[:2],
    output:
        encoder=f"{OUT}/lexicon/encoder.zip",
    params:
        job=job("pretrain:train"),
        settings=CONFIG.pretraining.model_dump(),
        accelerator=CONFIG.accelerator,
    priority: 1
    log:
        f"{OUT}/logs/pretrain.log",
    threads: 1
    resources:
        mem_mb=grows(2000, 2),
        runtime=grows(20 + CONFIG.pretraining.words / 250_000),
        gpu=GPUS,
    conda:
        ENV
    script:
        JOB
