# The tables. One job writes a table's TSV, its LaTeX and its page of the report, so they agree.

from lexadapt.pipeline.lookups import tables
from lexadapt.pipeline.lookups.rows import by_seed, layout

ERROR_TABLES = tables.error_tables(PLAN)

PREDICTIONS = branch(
    derived(rows.is_outside),
    then=shared(rules.read_outside.output.predictions),
    otherwise=shared(rules.predict.output.predictions),
)


rule record_provenance:
    """Note the inputs, settings, versions, processors and commit that the predictions come from."""
    input:
        for_each(by_seed(rows.main), PREDICTIONS),
        files=data("train", "dev", "test", "vectors", written.sources),
        word_count=shared(rules.tokenise.output.word_count, when=derived(tables.learns_vectors)),
        trained=for_each(rows.trained, TRAINED),  # for the processors that they ran on
        marker=marker(),
    output:
        provenance=in_report("<results>/{study}/provenance.json", "Provenance", "provenance"),
    log:
        "<results>/{study}/logs/record_provenance.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    params:
        # It names the commit and the versions that the tables and figures are made with.
        call=function(
            "lexadapt.pipeline.jobs.provenance:record_provenance",
            PLOTTING,
            loads=["lexadapt.pipeline.jobs.tables"],
        ),
        config=derived(tables.settings_to_note),
    script:
        "../scripts/job.py"


rule error_tables:
    """The paper's Tables 2-4, our Table 5, their intervals, and the verdict on each claim."""
    input:
        shared(rules.record_provenance.output.provenance),  # so that no table is newer than it says
        predictions=for_each(by_seed(rows.main), PREDICTIONS),
        baseline=for_each(by_seed(rows.baseline), PREDICTIONS),
        train=for_each(rows.sizes, shared(rules.split_corpus.output.train)),
        marker=marker(),
    output:
        tsv=expand("<results>/{{study}}/tables/{name}.tsv", name=ERROR_TABLES),
        latex=expand("<results>/{{study}}/tables/{name}.tex", name=ERROR_TABLES),
        pages=in_report(
            expand("<results>/{{study}}/pages/{name}.html", name=ERROR_TABLES), "Tables"
        ),
    log:
        "<results>/{study}/logs/error_tables.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=10),
    params:
        call=function("lexadapt.pipeline.jobs.tables:error_tables", STATISTICS),
        rows=derived(layout(rows.main)),
        baseline_rows=derived(layout(rows.baseline)),
        resamples=setting("resamples"),
        source=derived(tables.source),
    script:
        "../scripts/job.py"


rule table_of_test:
    """Table 5 on one of the study's test files."""
    input:
        predictions=for_each(by_seed(rows.main), PREDICTIONS),
        test_sizes=shared(rules.read_corpus.output.test_sizes),
        marker=marker(),
    output:
        tsv="<results>/{study}/tables/table5_{test}.tsv",
        latex="<results>/{study}/tables/table5_{test}.tex",
        page=in_report("<results>/{study}/pages/table5_{test}.html", "Tables"),
    log:
        "<results>/{study}/logs/table_of_test/{test}.log",
    wildcard_constraints:
        study=STUDIES,
        test=r"(?!pm\.)\w+",
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=10),
    params:
        call=function("lexadapt.pipeline.jobs.tables:table_of_test", STATISTICS),
        rows=derived(layout(rows.main)),
        test="{test}",
        position=derived(tables.position_of_test),
        source=derived(tables.source),
    script:
        "../scripts/job.py"


rule aer_examples:
    """The words that AER mends and breaks, in context."""
    input:
        predictions=for_each(by_seed(rows.with_and_without_aer), PREDICTIONS),
        marker=marker(),
    output:
        tsv="<results>/{study}/tables/aer_examples.tsv",
        latex="<results>/{study}/tables/aer_examples.tex",
        page=in_report("<results>/{study}/pages/aer_examples.html", "Tables"),
    log:
        "<results>/{study}/logs/aer_examples.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    resources:
        mem_mb=request(1500, per_input_mb=10),
    params:
        call=function("lexadapt.pipeline.jobs.tables:aer_examples", STATISTICS),
        rows=derived(layout(rows.with_and_without_aer)),
        source=derived(tables.source),
    script:
        "../scripts/job.py"


rule check_table2:
    """For holders of RATP-DECODA: whether their counts are the paper's."""
    input:
        table2=error_table("table2"),
        marker=marker(),
    output:
        tsv="<results>/{study}/tables/table2_check.tsv",
        latex="<results>/{study}/tables/table2_check.tex",
        page=in_report("<results>/{study}/pages/table2_check.html", "Tables"),
    log:
        "<results>/{study}/logs/check_table2.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.tables:check_table2"),
        source=derived(tables.source),
    script:
        "../scripts/job.py"


rule gather_tables:
    """One LaTeX document with all of these tables."""
    input:
        files=derived(targets.latex_tables),  # from the rules above, and `measure_shifts`
        marker=marker(),
    output:
        document="<results>/{study}/tables/all_tables.tex",
    log:
        "<results>/{study}/logs/gather_tables.log",
    wildcard_constraints:
        study=STUDIES,
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.paper.tables.latex:gather_latex"),
    script:
        "../scripts/job.py"


if "claims" in ERROR_TABLES:

    rule summary_claims:
        """The claims of all the studies of this run, side by side."""
        input:
            claims=for_each(targets.main_runs, error_table("claims")),
            marker=marker(),
        output:
            tsv="<results>/summary/claims.tsv",
            latex="<results>/summary/claims.tex",
        log:
            "<results>/summary/logs/summary_claims.log",
        localrule: True
        conda:
            ENV
        params:
            call=function("lexadapt.pipeline.jobs.summary:summary_claims", STATISTICS),
            studies=PLAN.studies,
        script:
            "../scripts/job.py"


rule summary_curves:
    """The learning curves of all the studies of this run, beside the paper's."""
    input:
        table2=for_each(targets.main_runs, error_table("table2")),
        uncertainty=for_each(targets.main_runs, error_table("uncertainty")),
        marker=marker(),
    output:
        png="<results>/summary/learning_curves.png",
        pdf="<results>/summary/learning_curves.pdf",
    log:
        "<results>/summary/logs/summary_curves.log",
    localrule: True
    conda:
        ENV
    params:
        call=function("lexadapt.pipeline.jobs.summary:summary_curves", PLOTTING),
        studies=PLAN.studies,
    script:
        "../scripts/job.py"
