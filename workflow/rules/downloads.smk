# Downloads run on the submit host, as a cluster's nodes are often offline.
# These rules match only what is missing. So neither `--forceall` nor `--delete-all-output` can
# touch a user's file or a finished download.

from lexadapt.pipeline.lookups import downloads


rule download:
    """Fetch a pinned file, and check it."""
    input:
        data(downloads.first_of_archive),
    output:
        update("<downloads>/{file}"),
    log:
        "<results>/downloads/logs/download/{file}.log",
    wildcard_constraints:
        file=any_of(downloads.missing_pins(PLAN)),
    priority: 9
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.downloads:download"),
        pins=derived(downloads.pins_of_archive),
        contact=setting("contact"),
    script:
        "../scripts/job.py"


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
    params:
        call=function("lexadapt.pipeline.jobs.downloads:stream_wikipedia"),
        stream=derived(downloads.stream),
        contact=setting("contact"),
    script:
        "../scripts/job.py"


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
    resources:
        mem_mb=request(4000),
    params:
        call=function("lexadapt.pipeline.jobs.systems.transformer:download_encoder"),
    script:
        "../scripts/job.py"
