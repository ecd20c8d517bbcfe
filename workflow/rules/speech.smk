# The tagged speech. These rules come early, so that a bad file soon stops a run.

from lexadapt.pipeline.lookups import speech


rule read_corpus:
    """Read the tagged files into the training pool, the dev set and the test set."""
    input:
        files=data("train", "dev", "test", with_names=True),
        marker=marker(),
    output:
        pool="<results>/{study}/corpus/pool.jsonl",
        dev="<results>/{study}/corpus/dev.jsonl",
        test="<results>/{study}/corpus/test.jsonl",
        test_sizes="<results>/{study}/corpus/test_sizes.json",
        conllu="<results>/{study}/conllu/test.conllu",
    log:
        "<results>/{study}/logs/read_corpus.log",
    priority: 9
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(500, per_input_mb=100),
    params:
        call=function(
            "lexadapt.pipeline.jobs.speech:read_corpus",
            loads=derived(speech.readers),
            encoding="layout.encoding",
        ),
        names=derived(speech.file_names),
        files_per_entry=derived(speech.files_per_entry),
        layout=setting("study.layout"),
        keep_punctuation=setting("study.keep_punctuation"),
        interleave=setting("study.interleave"),
        holdout=setting("study.holdout"),
    script:
        "../scripts/job.py"


rule split_corpus:
    """Cut a training set, such as D10, from the pool."""
    input:
        pool=shared(rules.read_corpus.output.pool),
        dev=shared(rules.read_corpus.output.dev),
        marker=marker(),
    output:
        train="<results>/{study}/corpus/train/{size}.json",
        conllu="<results>/{study}/conllu/train/{size}.conllu",
    log:
        "<results>/{study}/logs/split_corpus/{size}.log",
    priority: 9
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(500, per_input_mb=20),
    params:
        call=function("lexadapt.pipeline.jobs.speech:split_corpus"),
        cut=derived(speech.cut),
        draw=setting("draw"),
        seeds=derived(speech.seeds_with_a_draw),
        size=incidental("{size}"),
        first_entry=incidental(derived(speech.first_training_file)),
    script:
        "../scripts/job.py"


rule read_treebank:
    """Read the written treebank, which some experiments train on too."""
    input:
        files=data(speech.treebanks),
        pool=shared(rules.read_corpus.output.pool),
        marker=marker(),
    output:
        treebank="<results>/{study}/corpus/treebank.json",
    log:
        "<results>/{study}/logs/read_treebank.log",
    priority: 9
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1000, per_input_mb=10),
    params:
        call=function(
            "lexadapt.pipeline.jobs.speech:read_treebank", loads=derived(speech.treebank_readers)
        ),
    script:
        "../scripts/job.py"


rule gather_untagged:
    """Gather the untagged speech, without any dialog of dev or test."""
    input:
        files=data("untagged"),
        pool=shared(rules.read_corpus.output.pool),
        dev=shared(rules.read_corpus.output.dev),
        test=shared(rules.read_corpus.output.test),
        marker=marker(),
    output:
        untagged="<results>/{study}/corpus/untagged.txt",
    log:
        "<results>/{study}/logs/gather_untagged.log",
    priority: 9
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1000, per_input_mb=50),
    params:
        call=function(
            "lexadapt.pipeline.jobs.untagged:gather_untagged",
            ["regex"],
            encoding="layout.encoding",
        ),
        rules=setting("study.tokeniser"),
        learn_tokeniser=setting("study.learn_tokeniser"),
        marks=setting("marks"),
        encoding=setting("study.layout.encoding"),
    script:
        "../scripts/job.py"
