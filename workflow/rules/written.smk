# From written text to the lexicon: vectors, count vectors and the pretrained encoder.


rule tokenise:
    input:
        sources=[rules.stream_wikipedia.output.text] if INPUTS.streams else INPUTS.written,
    output:
        text=f"{OUT}/written/tokens.txt",
    log:
        f"{OUT}/logs/tokenise.log",
    conda:
        ENV
    threads: 8
    resources:
        mem_mb=grows(2000),
        runtime=grows(10, 0.05),
    params:
        job=job("written:tokenise"),
        rules=STUDY.tokeniser.model_dump(),
        max_words=MAX_WORDS,
        encoding="utf-8" if INPUTS.streams else STUDY.written_encoding,
        show_progress=True,
    script:
        JOB


if INPUTS.vectors:

    rule ready_vectors:
        input:
            ready=INPUTS.vectors,
        output:
            vectors=f"{OUT}/lexicon/vectors.zip",
        log:
            f"{OUT}/logs/vectors.log",
        conda:
            ENV
        threads: 1
        resources:
            mem_mb=grows(1000, 4),
            runtime=grows(10, 0.02),
        params:
            job=job("ready_vectors:convert"),
            show_progress=True,
        script:
            JOB

else:

    rule vectors:
        input:
            text=rules.tokenise.output.text,
        output:
            vectors=f"{OUT}/lexicon/vectors.zip",
        log:
            f"{OUT}/logs/vectors.log",
        priority: 2
        conda:
            ENV
        threads: vector_threads(CONFIG.vectors)
        resources:
            mem_mb=grows(1500, 4),
            runtime=grows(10, 0.2),
            gpu=GPUS if CONFIG.vectors.method == "nnlm" else 0,
        params:
            job=job("vectors:train"),
            settings=CONFIG.vectors.model_dump(),
            accelerator=vector_accelerator(CONFIG.vectors),
            show_progress=True,
        script:
            JOB


rule contexts:
    input:
        text=rules.tokenise.output.text,
    output:
        contexts=f"{OUT}/lexicon/contexts.zip",
    log:
        f"{OUT}/logs/contexts.log",
    priority: 1
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(2000, 6),
        runtime=grows(10, 0.03),
    params:
        job=job("contexts:count"),
        settings=CONFIG.contexts.model_dump(),
    script:
        JOB


rule pretrain:
    input:
        text=rules.tokenise.output.text,
        lexicon=lexicon_files("bilstm")[:2],
    output:
        encoder=f"{OUT}/lexicon/encoder.zip",
    log:
        f"{OUT}/logs/pretrain.log",
    priority: 1
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(2000, 2),
        runtime=grows(20 + CONFIG.pretraining.words / 250_000),
        gpu=GPUS,
    params:
        job=job("pretrain:train"),
        settings=CONFIG.pretraining.model_dump(),
        accelerator=CONFIG.accelerator,
    script:
        JOB
