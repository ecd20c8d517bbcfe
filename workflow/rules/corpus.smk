# The tagged speech, and its partitions.


rule corpus:
    input:
        after=CORPUS_FILES,
    output:
        pool=f"{OUT}/corpus/pool.jsonl",
        dev=f"{OUT}/corpus/dev.jsonl",
        test=f"{OUT}/corpus/test.jsonl",
        test_sizes=f"{OUT}/corpus/test_sizes.json",
    log:
        f"{OUT}/logs/corpus.log",
    priority: 3  # a bad line should stop the run before hours of word2vec, not after
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(500, 10),
        runtime=grows(10),
    params:
        job=job("corpus:read"),
        sources=literal([list(map(str, files)) for files in INPUTS.train]),
        dev_files=literal(list(map(str, INPUTS.dev))),
        test_files=literal([list(map(str, files)) for files in INPUTS.test]),
        layout=STUDY.layout.model_dump(),
        interleave=STUDY.interleave,
        checksums=INPUTS.checksums,
    script:
        JOB


rule partition:
    input:
        pool=rules.corpus.output.pool,
    output:
        train=f"{OUT}/corpus/{{train}}.jsonl",
    log:
        f"{OUT}/logs/partition/{{train}}.log",
    priority: 3
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(500, 20),
        runtime=grows(10),
    params:
        job=job("corpus:cut"),
        name="{train}",
        unit=STUDY.cuts.unit,
        size=lambda wildcards: getattr(STUDY.cuts, wildcards.train, None),
        first_file=literal(str(INPUTS.train[0][0])),
    script:
        JOB
