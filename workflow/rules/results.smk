# Tables and figures, from the prediction files.

PREDICTIONS = [file for size in SIZES for s in CHOSEN for file in prediction_files(size, s)]
HAS_AER = {"nn-er", "nn-er-aer"} <= set(CHOSEN)
FIGURES = ["learning_curves", "errors_by_category"] + ["word_shifts"] * HAS_AER
# Each table, and the file of its caption in the report.
TABLES = {
    **{name: name for name in ("table2", "table3", "table4", "table5", "claims")},
    **{f"table5_{name}": "table5" for name in test_names()},
    **{f"table{number}_pm": "uncertainty" for number in (3, 4, 5)},
    **{name: name for name in ["uncertainty", "confusions"] + ["aer_examples"] * HAS_AER},
    **({"table2_check": "table2"} if INPUTS.name == "decoda" else {}),
}


rule tables:
    input:
        predictions=PREDICTIONS,
        partitions=partition_files(SIZES),
        test_sizes=rules.corpus.output.test_sizes,
    output:
        tables=table_files(TABLES),
        pages=[reported(f"{OUT}/pages/{n}.html", "Tables", text) for n, text in TABLES.items()],
        document=f"{OUT}/tables/all_tables.tex",
    log:
        f"{OUT}/logs/tables.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(1000, 10),
        runtime=grows(10),
    params:
        job=job("tables:write"),
        test_names=test_names(),
        gathered=list(TABLES),
        resamples=CONFIG.resamples,
        source=literal(SOURCE),
    script:
        JOB


rule figures:
    input:
        predictions=PREDICTIONS,
        partitions=partition_files(SIZES),
        aer_run=run_files(SIZES[0], "nn-er-aer")[:1] if HAS_AER else [],
        vectors=f"{OUT}/lexicon/vectors.zip",
    output:
        figures=[
            *(reported(f"{OUT}/figures/{name}.png", "Figures", name) for name in FIGURES),
            *(f"{OUT}/figures/{name}.pdf" for name in FIGURES),
        ],
    log:
        f"{OUT}/logs/figures.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(1000, 3),
        runtime=grows(10),
    params:
        job=job("figures:draw"),
        resamples=CONFIG.resamples,
        study=INPUTS.name,
    script:
        JOB


rule provenance:
    input:
        files=[
            *CORPUS_FILES,
            *(rules.tokenise.input.sources if HAS_TEXT else []),
            *filter(None, [INPUTS.vectors]),
        ],
        after=rules.tables.output.tables,
    output:
        provenance=reported(f"{OUT}/provenance.json", "Provenance", "provenance"),
    log:
        f"{OUT}/logs/provenance.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=grows(500),
        runtime=grows(10, 0.002),
    params:
        job=job("provenance:record"),
        config={
            **CONFIG.recipe({}).model_dump(),
            **CONFIG.model_dump(include={"partitions", "systems", "max_words", "resamples"}),
            "seeds": SEEDS,
            "study": INPUTS.name,
            "studies": {INPUTS.name: STUDY.model_dump()},
        },
    script:
        JOB
