# Downloads run on the submit host, as a cluster's nodes are often offline.
# These rules match only what is missing. So neither `--forceall` nor `--delete-all-output` can
# touch a user's file or a finished download.

from lexadapt.pipeline.stages import downloads

DOWNLOAD = planned(downloads.download)


rule download:
    """Fetch a pinned file, and check it."""
    input:
        first_of_archive=DOWNLOAD.input("first_of_archive"),
    output:
        file=update("<downloads>/{file}"),
    log:
        "<results>/downloads/logs/download/{file}.log",
    wildcard_constraints:
        file=any_of(downloads.missing_pins(PLAN)),
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500),
        runtime=request(60),
    params:
        job=DOWNLOAD.params,
    script:
        "../scripts/job.py"


STREAM_WIKIPEDIA = planned(downloads.stream_wikipedia)


rule stream_wikipedia:
    """Save the first articles of a Wikipedia, up to `max_words`."""
    output:
        dump=update("<downloads>/streamed/{dump}"),
    log:
        "<results>/downloads/logs/stream_wikipedia/{dump}.log",
    wildcard_constraints:
        dump=none_of(downloads.finished(PLAN, "streamed")),
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500),
        runtime=request(24 * 60),
    params:
        job=STREAM_WIKIPEDIA.params,
    script:
        "../scripts/job.py"


DOWNLOAD_ENCODER = planned(downloads.download_encoder)


rule download_encoder:
    """Fetch the teacher's encoder from Hugging Face."""
    output:
        folder=update(directory("<downloads>/encoders/{encoder}")),
    log:
        "<results>/downloads/logs/download_encoder/{encoder}.log",
    wildcard_constraints:
        encoder=none_of(downloads.finished(PLAN, "encoders")),
    priority: 9
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(4000),
        runtime=request(60),
    params:
        job=DOWNLOAD_ENCODER.params,
    script:
        "../scripts/job.py"
