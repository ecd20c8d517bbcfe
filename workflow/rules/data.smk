"""Downloads. They run on the submit host, since compute nodes are often offline."""

# Only a missing file has a rule, so that not even --forceall touches a user's data.
for number, (path, download) in enumerate(INPUTS.downloads.items(), 1):

    rule:
        name:
            f"download_{number}"
        localrule: True
        output:
            file=str(path),
        params:
            job=job("data:download"),
            url=literal(download.url),
            sha256=download.sha256,
            show_progress=True,
        log:
            f"{OUT}/logs/download/{number}.log",
        threads: 1
        resources:
            mem_mb=300,
            runtime=30,
        conda:
            ENV
        script:
            JOB


rule stream_wikipedia:
    localrule: True
    output:
        text=f"{OUT}/written/wikipedia.txt.gz",
    params:
        job=job("data:stream_wikipedia", only="lexadapt.written.dumps"),
        url=literal(STUDY.written_url),
        max_words=MAX_WORDS,
        folder=str(CONFIG.data_dir / (STUDY.written or [""])[0]),
        show_progress=True,
    log:
        f"{OUT}/logs/stream_wikipedia.log",
    threads: 1
    resources:
        mem_mb=500,
        runtime=24 * 60,
    conda:
        ENV
    script:
        JOB
