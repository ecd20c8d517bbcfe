# What is learned from written text. Studies that read the same text share these files.

from lexadapt.pipeline.stages import written

TOKENISE = planned(written.tokenise)


rule tokenise:
    """Cut the written text into words, as the tagged speech is cut."""
    input:
        sources=TOKENISE.input("sources"),  # the study's `written`, or a streamed Wikipedia
        pool=TOKENISE.input("pool"),  # from read_corpus, unless the study has its own `tokeniser`
        marker=TOKENISE.marker,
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
        job=TOKENISE.params,
    script:
        "../scripts/job.py"


WORD2VEC = planned(written.word2vec)


rule word2vec:
    """Train the word vectors, the paper's Φ0. Repeatable training keeps to one core."""
    input:
        tokens=WORD2VEC.input("tokens"),  # from tokenise
        speech=WORD2VEC.input("speech"),  # from gather_untagged, in some experiments
        marker=WORD2VEC.marker,
    output:
        vectors="<results>/written/{text}/word2vec.zip",
        for_gensim="<results>/written/{text}/word2vec.bin",
    log:
        "<results>/written/{text}/logs/word2vec.log",
    priority: 7
    conda:
        ENV
    threads: WORD2VEC.threads
    resources:
        mem_mb=request(2500, per_input_mb=6),
        runtime=request(20, per_input_mb=0.6),
        gpu=WORD2VEC.gpus,
    params:
        job=WORD2VEC.params,
    script:
        "../scripts/job.py"


READY_VECTORS = planned(written.ready_vectors)


rule ready_vectors:
    """Read a study's ready vectors, which take the place of word2vec's."""
    input:
        ready=READY_VECTORS.input("ready"),  # the study's `vectors`
        marker=READY_VECTORS.marker,
    output:
        vectors="<results>/written/{text}/ready.zip",
    log:
        "<results>/written/{text}/logs/ready_vectors.log",
    priority: 7
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000, per_input_mb=4),
        runtime=request(10, per_input_mb=0.02),
    params:
        job=READY_VECTORS.params,
    script:
        "../scripts/job.py"


CONTEXTS = planned(written.contexts)


rule contexts:
    """Count each word's neighbours, for `bilstm`."""
    input:
        tokens=CONTEXTS.input("tokens"),  # from tokenise
        speech=CONTEXTS.input("speech"),  # from gather_untagged, in some experiments
        marker=CONTEXTS.marker,
    output:
        counted="<results>/written/{text}/contexts.zip",
    log:
        "<results>/written/{text}/logs/contexts.log",
    priority: 6
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(2000, per_input_mb=6),
        runtime=request(10, per_input_mb=0.05),
    params:
        job=CONTEXTS.params,
    script:
        "../scripts/job.py"


PRETRAIN = planned(written.pretrain)


rule pretrain:
    """Pretrain the encoder of `bilstm` as a language model."""
    input:
        tokens=PRETRAIN.input("tokens"),  # from tokenise
        speech=PRETRAIN.input("speech"),  # from gather_untagged, in some experiments
        contexts=PRETRAIN.input("contexts"),  # from contexts
        vectors=PRETRAIN.input("vectors"),  # from word2vec, unless `pretraining.without` leaves them out
        marker=PRETRAIN.marker,
    output:
        encoder="<results>/written/{text}/encoder.zip",
        losses=directory("<results>/written/{text}/losses/pretraining"),
    log:
        "<results>/written/{text}/logs/pretrain.log",
    priority: 5
    conda:
        ENV
    threads: 1
    resources:
        **ON_GPU,
        mem_mb=request(2000, per_input_mb=3),
        runtime=request(20 + PLAN.config.pretraining.words / 250_000),
        gpu=PRETRAIN.gpus,
    params:
        job=PRETRAIN.params,
    script:
        "../scripts/job.py"
