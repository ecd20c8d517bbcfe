# Downloads. They run on the submit host, since compute nodes are often offline.

# Only a missing file has a rule, so that not even --forceall touches a user's data.
for number, (path, download) in enumerate(INPUTS.downloads.items(), 1):

    rule:
        name:
            f"download_{number}"
        output:
            file=str(path),
        log:
            f"{OUT}/logs/download/{number}.log",
        localrule: True
        conda:
            ENV
        threads: 1
        resources:
            mem_mb=300,
            runtime=30,
        params:
            job=job("data:download"),
            url=literal(download.url),
            sha256=download.sha256,
            show_progress=True,
        script:
            JOB


rule stream_wikipedia:
    output:
        text=f"{OUT}/written/wikipedia.txt.gz",
    log:
        f"{OUT}/logs/stream_wikipedia.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=500,
        runtime=24 * 60,
    params:
        job=job("data:stream_wikipedia", only="lexadapt.written.dumps"),
        url=literal(STUDY.written_url),
        max_words=MAX_WORDS,
        folder=str(CONFIG.data_dir / (STUDY.written or [""])[0]),
        show_progress=True,
    script:
        JOB
