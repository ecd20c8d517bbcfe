# Our tagger, `bilstm`, with all that it is made from beyond the tagged speech.

# It does unless there is no text to learn from, or it starts from an earlier model.
READS_ENCODER = derived(systems.reads_contexts, system="bilstm")


rule contexts:
    """Count each word's neighbours, for `bilstm`."""
    input:
        tokens=shared(rules.tokenise.output.tokens, when=derived(Setup.has_written_text)),
        speech=shared(rules.gather_untagged.output.untagged, when=setting("resources.speech")),
        marker=marker(),
    output:
        counted="<results>/written/{text}/contexts.zip",
    log:
        "<results>/written/{text}/logs/contexts.log",
    priority: 6
    conda:
        ENV
    resources:
        mem_mb=request(2000, per_input_mb=6),
        runtime=request(10, per_input_mb=0.05),
    params:
        call=function(
            "lexadapt.pipeline.jobs.contexts:contexts", ["numpy", "scipy", "scikit-learn"]
        ),
        settings=setting("contexts"),
    script:
        "../scripts/job.py"


rule pretrain:
    """Pretrain the encoder of `bilstm` as a language model."""
    input:
        tokens=shared(rules.tokenise.output.tokens, when=derived(Setup.has_written_text)),
        speech=shared(rules.gather_untagged.output.untagged, when=setting("resources.speech")),
        contexts=shared(rules.contexts.output.counted),
        vectors=branch(setting("pretraining.reads_word2vec"), VECTORS),
        marker=marker(),
    output:
        encoder="<results>/written/{text}/encoder.zip",
        losses=directory("<results>/written/{text}/losses/pretraining"),
    log:
        "<results>/written/{text}/logs/pretrain.log",
    priority: 5
    conda:
        ENV
    resources:
        **ON_GPU,
        mem_mb=request(2000, per_input_mb=3),
        runtime=request(20 + PLAN.config.pretraining.words / 250_000),
        gpu=gpus_of("bilstm"),
    params:
        call=function("lexadapt.pipeline.jobs.pretrain:pretrain", [*TORCH, "scikit-learn"]),
        settings=setting("pretraining"),
        accelerator=setting("accelerator"),
    script:
        "../scripts/job.py"


rule freeze_encoder:
    """Store a pretrained encoder in 8 bits, for `bilstm` to read instead of the two above."""
    input:
        data(systems.frozen_folder),
        marker=marker(),
    output:
        frozen="<results>/written/{text}/frozen.zip",
    log:
        "<results>/written/{text}/logs/freeze_encoder.log",
    priority: 5
    localrule: True  # it may download
    conda:
        ENV
    resources:
        mem_mb=request(4000),
    params:
        call=function(
            "lexadapt.pipeline.jobs.frozen:freeze_encoder", [*TORCH, "transformers", "onnxruntime"]
        ),
        settings=setting("encoder"),
    script:
        "../scripts/job.py"


rule transformer:
    """Fine-tune a Hugging Face encoder: the teacher of `bilstm`, and its peer."""
    input:
        train=TRAINING_SET,
        pretrained=data(downloads.encoder_folder),
        treebank=shared(rules.read_treebank.output.treebank, when=derived(systems.adds_treebank)),
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/transformer.zip",
        losses=directory("<results>/{study}/losses/{size}/transformer"),
    log:
        "<results>/{study}/logs/transformer/{size}.log",
    priority: 4
    conda:
        ENV
    threads: threads_of("transformer")
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(8000, per_input_mb=3),
        runtime=minutes_per_seed(seeds_of("transformer"), 120),
        gpu=gpus_of("transformer"),
    params:
        call=function(
            "lexadapt.pipeline.jobs.systems.transformer:train",
            [*TORCH, "transformers", "tokenizers"],
            trains="transformer",
        ),
        settings=setting("teacher", ignoring=["encoder"]),  # the input counts by its content
        accelerator=setting("accelerator"),
        task=setting("task"),
        seeds=seeds_of("transformer"),
        housekeeping=housekeeping_of("transformer"),
    script:
        "../scripts/job.py"


rule teach:
    """Let the fine-tuned encoder tag the untagged speech."""
    input:
        teacher=shared(rules.transformer.output.runs),
        speech=shared(rules.gather_untagged.output.untagged),
        marker=marker(),
    output:
        taught="<results>/{study}/taught/{size}.zip",
    log:
        "<results>/{study}/logs/teach/{size}.log",
    priority: 4
    conda:
        ENV
    resources:
        **ON_GPU,
        mem_mb=request(8000),
        runtime=minutes_per_seed(derived(systems.teacher_seeds), PLAN.config.teacher.words / 5000),
        gpu=gpus_of("transformer"),
    params:
        call=function(
            "lexadapt.pipeline.jobs.systems.transformer:teach_untagged", tags_with="transformer"
        ),
        words=setting("teacher.words"),
        soft_labels=setting("teacher.soft_labels"),
        accelerator=setting("accelerator"),
        seeds=derived(systems.teacher_seeds),
    script:
        "../scripts/job.py"


rule bilstm:
    """Our tagger: fine-tune the pretrained encoder."""
    input:
        train=TRAINING_SET,
        contexts=shared(rules.contexts.output.counted, when=READS_ENCODER),
        encoder=shared(rules.pretrain.output.encoder, when=READS_ENCODER),
        frozen=shared(
            rules.freeze_encoder.output.frozen, when=derived(systems.reads_frozen, system="bilstm")
        ),
        vectors=branch(derived(systems.reads_vectors, system="bilstm"), VECTORS),
        treebank=shared(rules.read_treebank.output.treebank, when=derived(systems.adds_treebank)),
        taught=shared(rules.teach.output.taught, when=setting("resources.teacher")),
        start_from=data(systems.earlier_model),
        marker=marker(),
    output:
        runs="<results>/{study}/trained/{size}/bilstm.zip",
        losses=directory("<results>/{study}/losses/{size}/bilstm"),
    log:
        "<results>/{study}/logs/bilstm/{size}.log",
    priority: 4
    group:
        group_of("bilstm")
    conda:
        ENV
    threads: threads_of("bilstm")
    resources:
        **ON_GPU,
        mem_mb=request_per_thread(1000, per_input_mb=3),
        runtime=minutes_per_seed(setting("seeds"), 10, per_input_mb=0.02),
        gpu=gpus_of("bilstm"),
    params:
        call=function(
            "lexadapt.pipeline.jobs.systems.bilstm:train",
            TORCH,
            loads=branch(setting("resources.start_from"), ["lexadapt.models.bundle"]),
            trains="bilstm",
        ),
        settings=setting("bilstm"),
        layers=setting("layers"),
        hides_layers=derived(systems.hides_layers, system="bilstm"),
        accelerator=setting("accelerator"),
        task=setting("task"),
        seeds=setting("seeds"),
        housekeeping=housekeeping_of("bilstm"),
    script:
        "../scripts/job.py"
