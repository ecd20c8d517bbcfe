# A rule for each kind of step. Each fills a folder of the store, which is named by the step's key.

# name: (priority, whether it stays on the submit host, what it does)
# Bad speech should stop a run early. Then come the jobs that want every core, or hold others back.
STEPS = {
    "download": (9, True, "Fetch a pinned file, or stream Wikipedia. Nodes are often offline."),
    "read": (9, True, "Read tagged speech, a treebank, transcripts or outside predictions."),
    "partition": (9, True, "Cut a training set from the pool."),
    "tokenise": (8, False, "Cut the written text into words."),
    "vectors": (7, False, "Train word vectors, or read ready ones."),
    "contexts": (6, False, "Count each word's neighbours."),
    "pretrain": (5, False, "Pretrain the BiLSTM's encoder."),
    "train": (2, False, "Train a system, with all its seeds."),
    "teach": (3, False, "Let a teacher tag the untagged speech."),
    "on_gpu": (4, False, "Any of the above that uses a GPU."),
    "predict": (1, False, "Tag the test or the dev set."),
    "export": (0, True, "Make a run a self-contained model."),
    "tabulate": (0, True, "Make tables, figures or the provenance from the predictions."),
}
SHOWS_PROGRESS = ("download", "tokenise", "vectors")
for name, (urgency, is_local, purpose) in STEPS.items():

    rule:
        name:
            name
        input:
            step_inputs,
        output:
            f"{OUT}/_store/{name}/{{key,[^/]+}}/about.txt",
        log:
            f"{OUT}/_store/{name}/{{key}}/log.txt",
        benchmark:
            f"{OUT}/_store/{name}/{{key}}/benchmark.tsv"
        priority: urgency
        # On a cluster, short jobs are submitted together. A group would add up its GPUs.
        group:
            "taggers" if name in ("train", "predict") else None
        localrule: is_local
        conda:
            ENV
        threads: lambda wildcards: step_of(wildcards).needs.threads * seeds_at_once(wildcards)
        resources:
            mem_mb=request("megabytes", seeds_at_once),
            runtime=request("minutes"),
            gpu=int(name == "on_gpu"),
        params:
            order=lambda wildcards: step_of(wildcards).order(),
            show_progress=name in SHOWS_PROGRESS,
        script:
            str(PROJECT / "workflow" / "scripts" / "job.py")

    workflow.get_rule(name).docstring = purpose
