# The word vectors. Studies that read the same written text share these files.

from lexadapt.pipeline.lookups import written


rule tokenise:
    """Cut the written text into words, as the tagged speech is cut."""
    input:
        sources=data(written.sources),
        pool=shared(rules.read_corpus.output.pool, when=setting("study.learn_tokeniser")),
        marker=marker(),
    output:
        tokens="<results>/written/{text}/tokens.txt",
        word_count="<results>/written/{text}/word_count.txt",
    log:
        "<results>/written/{text}/logs/tokenise.log",
    # First of all: it wants every core, so any long job that began before would hold it back.
    priority: 10
    conda:
        ENV
    threads: 8
    resources:
        mem_mb=request(2000),
        runtime=request(10, per_input_mb=0.3),
    params:
        call=function(
            "lexadapt.pipeline.jobs.tokenise:tokenise",
            ["regex"],
            loads=branch(derived(written.has_transcripts), [written.TRANSCRIPTS]),
            encoding="written_encoding",
        ),
        rules=setting("study.tokeniser"),
        max_words=setting("max_words"),
        encoding=derived(written.encoding),
        has_transcripts=derived(written.has_transcripts),
    script:
        "../scripts/job.py"


rule word2vec:
    """Train the word vectors, the paper's Φ0. Repeatable training keeps to one core."""
    input:
        tokens=shared(rules.tokenise.output.tokens, when=derived(Setup.has_written_text)),
        speech=shared(rules.gather_untagged.output.untagged, when=setting("resources.speech")),
        marker=marker(),
    output:
        vectors="<results>/written/{text}/word2vec.zip",
        for_gensim="<results>/written/{text}/word2vec.bin",
    log:
        "<results>/written/{text}/logs/word2vec.log",
    priority: 7
    conda:
        ENV
    threads: derived(written.word2vec_threads)
    resources:
        mem_mb=request(2500, per_input_mb=6),
        runtime=request(20, per_input_mb=0.6),
        gpu=derived(written.word2vec_gpus),
    params:
        call=function(
            "lexadapt.pipeline.jobs.word2vec:word2vec",
            branch(derived(written.is_language_model), TORCH, ["numpy", "gensim", "scipy"]),
        ),
        settings=setting("vectors"),
        accelerator=branch(derived(written.is_language_model), setting("accelerator"), "cpu"),
        losses=incidental(f"{RESULTS}/written/{{text}}/losses/nnlm"),
    script:
        "../scripts/job.py"


rule ready_vectors:
    """Read a study's ready vectors, which take the place of word2vec's."""
    input:
        ready=data(written.ready_vectors),
        marker=marker(),
    output:
        vectors="<results>/written/{text}/ready.zip",
    log:
        "<results>/written/{text}/logs/ready_vectors.log",
    priority: 7
    conda:
        ENV
    resources:
        mem_mb=request(1000, per_input_mb=4),
        runtime=request(10, per_input_mb=0.02),
    params:
        call=function("lexadapt.pipeline.jobs.vectors:convert"),
    script:
        "../scripts/job.py"
