# The tagged speech. These rules come early, so that a bad file soon stops a run.

from lexadapt.pipeline.stages import speech

READ_CORPUS = planned(speech.read_corpus)


rule read_corpus:
    """Read the tagged files into the training pool, the dev set and the test set."""
    input:
        files=READ_CORPUS.input("files"),  # the study's `train`, `dev` and `test`
        marker=READ_CORPUS.marker,
    output:
        pool="<results>/{study}/corpus/pool.jsonl",
        dev="<results>/{study}/corpus/dev.jsonl",
        test="<results>/{study}/corpus/test.jsonl",
        test_sizes="<results>/{study}/corpus/test_sizes.json",
        conllu="<results>/{study}/conllu/test.conllu",
    log:
        "<results>/{study}/logs/read_corpus.log",
    wildcard_constraints:
        study=STUDIES,
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500, per_input_mb=100),
        runtime=request(10),
    params:
        job=READ_CORPUS.params,
    script:
        "../scripts/job.py"


SPLIT_CORPUS = planned(speech.split_corpus)


rule split_corpus:
    """Cut a training set, such as D10, from the pool."""
    input:
        pool=SPLIT_CORPUS.input("pool"),  # from read_corpus
        dev=SPLIT_CORPUS.input("dev"),
        marker=SPLIT_CORPUS.marker,
    output:
        train="<results>/{study}/corpus/train/{size}.json",
        conllu="<results>/{study}/conllu/train/{size}.conllu",
    log:
        "<results>/{study}/logs/split_corpus/{size}.log",
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500, per_input_mb=20),
        runtime=request(10),
    params:
        job=SPLIT_CORPUS.params,
    script:
        "../scripts/job.py"


READ_TREEBANK = planned(speech.read_treebank)


rule read_treebank:
    """Read the written treebank, which some experiments train on too."""
    input:
        files=READ_TREEBANK.input("files"),  # the study's `treebanks`
        pool=READ_TREEBANK.input("pool"),
        marker=READ_TREEBANK.marker,
    output:
        treebank="<results>/{study}/corpus/treebank.json",
    log:
        "<results>/{study}/logs/read_treebank.log",
    wildcard_constraints:
        study=STUDIES,
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000, per_input_mb=10),
        runtime=request(10),
    params:
        job=READ_TREEBANK.params,
    script:
        "../scripts/job.py"


GATHER_UNTAGGED = planned(speech.gather_untagged)


rule gather_untagged:
    """Gather the untagged speech, without any dialog of dev or test."""
    input:
        files=GATHER_UNTAGGED.input("files"),  # the study's `untagged`; without any, the pool's words serve
        pool=GATHER_UNTAGGED.input("pool"),
        dev=GATHER_UNTAGGED.input("dev"),
        test=GATHER_UNTAGGED.input("test"),
        marker=GATHER_UNTAGGED.marker,
    output:
        untagged="<results>/{study}/corpus/untagged.txt",
    log:
        "<results>/{study}/logs/gather_untagged.log",
    wildcard_constraints:
        study=STUDIES,
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000, per_input_mb=50),
        runtime=request(10),
    params:
        job=GATHER_UNTAGGED.params,
    script:
        "../scripts/job.py"
