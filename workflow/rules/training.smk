# The paper's systems. One job trains all the seeds of a system on one training set, and sees no
# test word. With more than one thread, its seeds run side by side.

from lexadapt.taggers.registry import built_in

# The tagged speech, such as D10. One experiment trains on the written treebank instead.
TRAINING_SET = branch(
    setting("resources.tagged_speech"),
    then=shared(rules.split_corpus.output.train),
    otherwise=shared(rules.read_treebank.output.treebank),
)

# The paper's Φ0: word2vec's vectors, unless the study brings ready ones.
VECTORS = branch(
    setting("study.vectors"),
    then=shared(rules.ready_vectors.output.vectors),
    otherwise=shared(rules.word2vec.output.vectors),
)


rule crf:
    """The baseline: a CRF over words, their n-grams and their affixes."""
    input:
        train=TRAINING_SET,
        treebank=shared(rules.read_treebank.output.treebank, when=derived(systems.adds_treebank)),
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/crf.zip",
    log:
        "<results>/{study}/logs/crf/{size}.log",
    priority: 2
    group:
        group_of("crf")
    conda:
        ENV
    threads: threads_of("crf")
    resources:
        mem_mb=request_per_thread(1000, per_input_mb=150),
        runtime=minutes_per_seed(seeds_of("crf"), 10, per_input_mb=5),
    params:
        call=function("lexadapt.pipeline.jobs.systems.crf:train", CRFSUITE, trains="crf"),
        settings=setting("crf"),
        task=setting("task"),
        seeds=seeds_of("crf"),
        housekeeping=housekeeping_of("crf"),
    script:
        "../scripts/job.py"


rule nn:
    """NN: the paper's window network, with the word vectors frozen."""
    input:
        train=TRAINING_SET,
        vectors=VECTORS,
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/nn.zip",
        losses=directory("<results>/{study}/losses/{size}/nn"),
    log:
        "<results>/{study}/logs/nn/{size}.log",
    priority: 2
    group:
        group_of("nn")
    conda:
        ENV
    threads: threads_of("nn")
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=minutes_per_seed(setting("seeds"), 10, per_input_mb=0.02),
        gpu=gpus_of("nn"),
    params:
        call=function("lexadapt.pipeline.jobs.systems.window:train", TORCH, trains="nn"),
        refine=False,
        settings=setting("window", ignoring=["embedding_rate", "refine"]),
        accelerator=setting("accelerator"),
        task=setting("task"),
        seeds=setting("seeds"),
        housekeeping=housekeeping_of("nn"),
    script:
        "../scripts/job.py"


rule nn_er:
    """NN+ER: the same network, which also refines the vectors of its training words."""
    input:
        train=TRAINING_SET,
        vectors=VECTORS,
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/nn-er.zip",
        losses=directory("<results>/{study}/losses/{size}/nn-er"),
    log:
        "<results>/{study}/logs/nn_er/{size}.log",
    priority: 3
    group:
        group_of("nn-er")
    conda:
        ENV
    threads: threads_of("nn-er")
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=minutes_per_seed(setting("seeds"), 10, per_input_mb=0.02),
        gpu=gpus_of("nn-er"),
    params:
        call=function("lexadapt.pipeline.jobs.systems.window:train", TORCH, trains="nn-er"),
        refine=True,
        settings=setting("window", ignoring=["unseen_in_nn"]),
        accelerator=setting("accelerator"),
        task=setting("task"),
        seeds=setting("seeds"),
        housekeeping=housekeeping_of("nn-er"),
    script:
        "../scripts/job.py"


rule nn_er_aer:
    """NN+ER+AER: move each unseen word as training moved its nearest seen words."""
    input:
        train=TRAINING_SET,
        vectors=VECTORS,
        parent=shared(rules.nn_er.output.runs),
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/nn-er-aer.zip",
    log:
        "<results>/{study}/logs/nn_er_aer/{size}.log",
    priority: 2
    group:
        group_of("nn-er-aer")
    conda:
        ENV
    threads: threads_of("nn-er-aer")
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=minutes_per_seed(setting("seeds"), 10, per_input_mb=0.02),
        gpu=gpus_of("nn-er-aer"),
    params:
        call=function("lexadapt.pipeline.jobs.systems.window:carry", TORCH, trains="nn-er-aer"),
        settings=setting("aer"),
        accelerator=setting("accelerator"),
        task=setting("task"),
        seeds=setting("seeds"),
        housekeeping=housekeeping_of("nn-er-aer"),
    script:
        "../scripts/job.py"


rule crf_vectors:
    """The CRF with the networks' word vectors as features too, for an experiment."""
    input:
        train=TRAINING_SET,
        vectors=VECTORS,
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/crf-vectors.zip",
    log:
        "<results>/{study}/logs/crf_vectors/{size}.log",
    priority: 2
    group:
        group_of("crf-vectors")
    conda:
        ENV
    threads: threads_of("crf-vectors")
    resources:
        mem_mb=request_per_thread(2000, per_input_mb=20),
        runtime=minutes_per_seed(seeds_of("crf-vectors"), 30, per_input_mb=0.5),
    params:
        call=function(
            "lexadapt.pipeline.jobs.systems.crf:train_with_vectors", CRFSUITE, trains="crf-vectors"
        ),
        settings=setting("crf_vectors"),
        task=setting("task"),
        seeds=seeds_of("crf-vectors"),
        housekeeping=housekeeping_of("crf-vectors"),
    script:
        "../scripts/job.py"


rule plugin:
    """Train someone else's tagger."""
    input:
        data(systems.plugin_files),
        train=TRAINING_SET,
        vectors=branch(derived(systems.reads_vectors), VECTORS),
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/{system}.zip",
    log:
        "<results>/{study}/logs/plugin/{size}/{system}.log",
    wildcard_constraints:
        system=rf"(?!{any_of(built_in())}\.zip)[^/]+",
    priority: 2
    group:
        group_of("{system}")
    conda:
        ENV
    threads: threads_of("{system}")
    resources:
        mem_mb=request(derived(systems.memory_mb), per_input_mb=3),
        runtime=minutes_per_seed(seeds_of("{system}"), 10, per_input_mb=0.02),
        gpu=gpus_of("{system}"),
    params:
        call=function(
            "lexadapt.pipeline.jobs.systems.plugin:train",
            derived(systems.plugin_libraries),
            trains="{system}",
        ),
        system=derived(systems.declared),
        settings=derived(systems.plugin_settings),
        layers=derived(systems.layers),
        hides_layers=derived(systems.hides_layers),
        accelerator=derived(systems.accelerator),
        task=setting("task"),
        seeds=seeds_of("{system}"),
        housekeeping=housekeeping_of("{system}"),
    script:
        "../scripts/job.py"
