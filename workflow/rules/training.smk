# Training. One job trains all the seeds of a system on one training set, and sees no test word.
# With more than one thread, its seeds run side by side.

from lexadapt.pipeline.stages import training
from lexadapt.taggers.registry import built_in

CRF = planned(training.train, system="crf")


rule crf:
    """The baseline: a CRF over words, their n-grams and their affixes."""
    input:
        train=CRF.input("train"),  # from split_corpus
        treebank=CRF.input("treebank"),  # from read_treebank, in some experiments
        marker=CRF.marker,
    output:
        runs="<results>/{study}/trained/{size}/crf.zip",
    log:
        "<results>/{study}/logs/crf/{size}.log",
    priority: 2
    group:
        CRF.group
    conda:
        ENV
    threads: CRF.threads
    resources:
        mem_mb=request_per_thread(1000, per_input_mb=150),
        runtime=CRF.minutes_per_seed(10, per_input_mb=5),
    params:
        job=CRF.params,
    script:
        "../scripts/job.py"


CRF_VECTORS = planned(training.train, system="crf-vectors")


rule crf_vectors:
    """The CRF with the networks' word vectors as features too, for an experiment."""
    input:
        train=CRF_VECTORS.input("train"),  # from split_corpus
        vectors=CRF_VECTORS.input("vectors"),  # from word2vec
        marker=CRF_VECTORS.marker,
    output:
        runs="<results>/{study}/trained/{size}/crf-vectors.zip",
    log:
        "<results>/{study}/logs/crf_vectors/{size}.log",
    priority: 2
    group:
        CRF_VECTORS.group
    conda:
        ENV
    threads: CRF_VECTORS.threads
    resources:
        mem_mb=request_per_thread(2000, per_input_mb=20),
        runtime=CRF_VECTORS.minutes_per_seed(30, per_input_mb=0.5),
    params:
        job=CRF_VECTORS.params,
    script:
        "../scripts/job.py"


NN = planned(training.train, system="nn")


rule nn:
    """NN: the paper's window network, with the word vectors frozen."""
    input:
        train=NN.input("train"),  # from split_corpus
        vectors=NN.input("vectors"),  # from word2vec
        marker=NN.marker,
    output:
        runs="<results>/{study}/trained/{size}/nn.zip",
        losses=directory("<results>/{study}/losses/{size}/nn"),
    log:
        "<results>/{study}/logs/nn/{size}.log",
    priority: 2
    group:
        NN.group
    conda:
        ENV
    threads: NN.threads
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=NN.minutes_per_seed(10, per_input_mb=0.02),
        gpu=NN.gpus,
    params:
        job=NN.params,
    script:
        "../scripts/job.py"


NN_ER = planned(training.train, system="nn-er")


rule nn_er:
    """NN+ER: the same network, which also refines the vectors of its training words."""
    input:
        train=NN_ER.input("train"),  # from split_corpus
        vectors=NN_ER.input("vectors"),  # from word2vec
        marker=NN_ER.marker,
    output:
        runs="<results>/{study}/trained/{size}/nn-er.zip",
        losses=directory("<results>/{study}/losses/{size}/nn-er"),
    log:
        "<results>/{study}/logs/nn_er/{size}.log",
    priority: 3
    group:
        NN_ER.group
    conda:
        ENV
    threads: NN_ER.threads
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=NN_ER.minutes_per_seed(10, per_input_mb=0.02),
        gpu=NN_ER.gpus,
    params:
        job=NN_ER.params,
    script:
        "../scripts/job.py"


NN_ER_AER = planned(training.train, system="nn-er-aer")


rule nn_er_aer:
    """NN+ER+AER: move each unseen word as training moved its nearest seen words."""
    input:
        train=NN_ER_AER.input("train"),  # from split_corpus
        vectors=NN_ER_AER.input("vectors"),  # from word2vec
        parent=NN_ER_AER.input("parent"),  # from nn_er
        marker=NN_ER_AER.marker,
    output:
        runs="<results>/{study}/trained/{size}/nn-er-aer.zip",
    log:
        "<results>/{study}/logs/nn_er_aer/{size}.log",
    priority: 2
    group:
        NN_ER_AER.group
    conda:
        ENV
    threads: NN_ER_AER.threads
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=NN_ER_AER.minutes_per_seed(10, per_input_mb=0.02),
        gpu=NN_ER_AER.gpus,
    params:
        job=NN_ER_AER.params,
    script:
        "../scripts/job.py"


BILSTM = planned(training.train, system="bilstm")


rule bilstm:
    """Our own tagger: fine-tune the pretrained encoder."""
    input:
        train=BILSTM.input("train"),  # from split_corpus
        contexts=BILSTM.input("contexts"),  # from contexts
        encoder=BILSTM.input("encoder"),  # from pretrain
        vectors=BILSTM.input("vectors"),  # only if the encoder reads them, or there is no written text
        treebank=BILSTM.input("treebank"),  # from read_treebank, in some experiments
        taught=BILSTM.input("taught"),  # from teach, likewise
        start_from=BILSTM.input("start_from"),  # an earlier model, likewise
        marker=BILSTM.marker,
    output:
        runs="<results>/{study}/trained/{size}/bilstm.zip",
        losses=directory("<results>/{study}/losses/{size}/bilstm"),
    log:
        "<results>/{study}/logs/bilstm/{size}.log",
    priority: 4
    group:
        BILSTM.group
    conda:
        ENV
    threads: BILSTM.threads
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=BILSTM.minutes_per_seed(10, per_input_mb=0.02),
        gpu=BILSTM.gpus,
    params:
        job=BILSTM.params,
    script:
        "../scripts/job.py"


TRANSFORMER = planned(training.train, system="transformer")


rule transformer:
    """Fine-tune a Hugging Face encoder: the teacher of `bilstm`, and its peer."""
    input:
        train=TRANSFORMER.input("train"),  # from split_corpus
        pretrained=TRANSFORMER.input("pretrained"),  # from download_encoder, or a user's folder
        treebank=TRANSFORMER.input("treebank"),  # from read_treebank, in some experiments
        marker=TRANSFORMER.marker,
    output:
        runs="<results>/{study}/trained/{size}/transformer.zip",
        losses=directory("<results>/{study}/losses/{size}/transformer"),
    log:
        "<results>/{study}/logs/transformer/{size}.log",
    priority: 4
    conda:
        ENV
    threads: TRANSFORMER.threads
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(8000, per_input_mb=3),
        runtime=TRANSFORMER.minutes_per_seed(120),
        gpu=TRANSFORMER.gpus,
    params:
        job=TRANSFORMER.params,
    script:
        "../scripts/job.py"


TEACH = planned(training.teach)


rule teach:
    """Let the fine-tuned encoder tag the untagged speech."""
    input:
        teacher=TEACH.input("teacher"),  # from transformer
        speech=TEACH.input("speech"),  # from gather_untagged
        marker=TEACH.marker,
    output:
        taught="<results>/{study}/taught/{size}.zip",
    log:
        "<results>/{study}/logs/teach/{size}.log",
    priority: 4
    conda:
        ENV
    threads: 1
    resources:
        **ON_GPU,
        mem_mb=request(8000),
        runtime=TEACH.minutes_per_seed(PLAN.config.teacher.words / 5000),
        gpu=TEACH.gpus,
    params:
        job=TEACH.params,
    script:
        "../scripts/job.py"


PLUGIN = planned(training.train)


rule plugin:
    """Train someone else's tagger."""
    input:
        train=PLUGIN.input("train"),  # from split_corpus
        vectors=PLUGIN.input("vectors"),  # from word2vec, if it asks for them
        plugin_files=PLUGIN.input("plugin_files"),  # those that it declares
        marker=PLUGIN.marker,
    output:
        runs="<results>/{study}/trained/{size}/{system}.zip",
    log:
        "<results>/{study}/logs/plugin/{size}/{system}.log",
    wildcard_constraints:
        system=rf"(?!{any_of(built_in())}\.zip)[^/]+",
    priority: 2
    group:
        PLUGIN.group
    conda:
        ENV
    threads: PLUGIN.threads
    resources:
        mem_mb=PLUGIN.system_memory,
        runtime=PLUGIN.minutes_per_seed(10, per_input_mb=0.02),
        gpu=PLUGIN.gpus,
    params:
        job=PLUGIN.params,
    script:
        "../scripts/job.py"
