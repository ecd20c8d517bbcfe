# The tables. One job writes a table's TSV, its LaTeX and its page of the report, so they agree.

from lexadapt.pipeline.stages import tables

RECORD_PROVENANCE = planned(tables.record_provenance)


rule record_provenance:
    """Note the inputs, settings, versions, processors and commit that the predictions come from."""
    input:
        files=RECORD_PROVENANCE.input("files"),  # the study's own
        word_count=RECORD_PROVENANCE.input("word_count"),  # from tokenise
        predictions=RECORD_PROVENANCE.input("predictions"),  # from predict
        trained=RECORD_PROVENANCE.input("trained"),  # for the processors that they ran on
        marker=RECORD_PROVENANCE.marker,
    output:
        provenance=report(
            "<results>/{study}/provenance.json",
            caption="../report/provenance.rst",
            category="Provenance",
            subcategory="{study}",
        ),
    log:
        "<results>/{study}/logs/record_provenance.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500),
        runtime=request(10),
    params:
        job=RECORD_PROVENANCE.params,
    script:
        "../scripts/job.py"


ERROR_TABLES = planned(tables.error_tables)


rule error_tables:
    """The paper's Tables 2-4, our Table 5, their intervals, and the verdict on each claim."""
    input:
        predictions=ERROR_TABLES.input("predictions"),  # from predict
        baseline=ERROR_TABLES.input("baseline"),  # the CRF's predictions
        train=ERROR_TABLES.input("train"),  # from split_corpus
        provenance=ERROR_TABLES.input("provenance"),  # so that no table is newer than it says
        marker=ERROR_TABLES.marker,
    output:
        tsv=expand("<results>/{{study}}/tables/{name}.tsv", name=tables.ERROR_TABLES),
        latex=expand("<results>/{{study}}/tables/{name}.tex", name=tables.ERROR_TABLES),
        pages=report(
            expand("<results>/{{study}}/pages/{name}.html", name=tables.ERROR_TABLES),
            category="Tables",
            subcategory="{study}",
        ),
    log:
        "<results>/{study}/logs/error_tables.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=10),
        runtime=request(10),
    params:
        job=ERROR_TABLES.params,
    script:
        "../scripts/job.py"


TABLE_OF_TEST = planned(tables.table_of_test)


rule table_of_test:
    """Table 5 on one of the study's test files."""
    input:
        predictions=TABLE_OF_TEST.input("predictions"),  # from predict
        test_sizes=TABLE_OF_TEST.input("test_sizes"),  # from read_corpus
        marker=TABLE_OF_TEST.marker,
    output:
        tsv="<results>/{study}/tables/table5_{test}.tsv",
        latex="<results>/{study}/tables/table5_{test}.tex",
        page=report(
            "<results>/{study}/pages/table5_{test}.html", category="Tables", subcategory="{study}"
        ),
    log:
        "<results>/{study}/logs/table_of_test/{test}.log",
    wildcard_constraints:
        study=STUDIES,
        test=r"(?!pm\.)\w+",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=10),
        runtime=request(10),
    params:
        job=TABLE_OF_TEST.params,
    script:
        "../scripts/job.py"


AER_EXAMPLES = planned(tables.aer_examples)


rule aer_examples:
    """The words that AER mends and breaks, in context."""
    input:
        predictions=AER_EXAMPLES.input("predictions"),  # from predict
        marker=AER_EXAMPLES.marker,
    output:
        tsv="<results>/{study}/tables/aer_examples.tsv",
        latex="<results>/{study}/tables/aer_examples.tex",
        page=report(
            "<results>/{study}/pages/aer_examples.html", category="Tables", subcategory="{study}"
        ),
    log:
        "<results>/{study}/logs/aer_examples.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1500, per_input_mb=10),
        runtime=request(10),
    params:
        job=AER_EXAMPLES.params,
    script:
        "../scripts/job.py"


CHECK_TABLE2 = planned(tables.check_table2)


rule check_table2:
    """For holders of RATP-DECODA: whether their counts are the paper's."""
    input:
        table2=CHECK_TABLE2.input("table2"),  # from error_tables
        marker=CHECK_TABLE2.marker,
    output:
        tsv="<results>/{study}/tables/table2_check.tsv",
        latex="<results>/{study}/tables/table2_check.tex",
        page=report(
            "<results>/{study}/pages/table2_check.html", category="Tables", subcategory="{study}"
        ),
    log:
        "<results>/{study}/logs/check_table2.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500),
        runtime=request(10),
    params:
        job=CHECK_TABLE2.params,
    script:
        "../scripts/job.py"


GATHER_TABLES = planned(tables.gather_tables)


rule gather_tables:
    """One LaTeX document with all of these tables."""
    input:
        tables=GATHER_TABLES.input("tables"),
        marker=GATHER_TABLES.marker,
    output:
        document="<results>/{study}/tables/all_tables.tex",
    log:
        "<results>/{study}/logs/gather_tables.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(500),
        runtime=request(10),
    params:
        job=GATHER_TABLES.params,
    script:
        "../scripts/job.py"


SUMMARY = planned(tables.summary)


rule summary:
    """The claims and the learning curves of all the studies of this run, side by side."""
    input:
        claims=SUMMARY.input("claims"),  # from error_tables, as are the next two
        table2=SUMMARY.input("table2"),
        uncertainty=SUMMARY.input("uncertainty"),
        marker=SUMMARY.marker,
    output:
        tsv="<results>/summary/claims.tsv",
        latex="<results>/summary/claims.tex",
        png="<results>/summary/learning_curves.png",
        pdf="<results>/summary/learning_curves.pdf",
    log:
        "<results>/summary/logs/summary.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=request(1000),
        runtime=request(10),
    params:
        job=SUMMARY.params,
    script:
        "../scripts/job.py"
