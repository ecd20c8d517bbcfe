# Copies from the store to the documented paths, whenever the two differ.

FOLDERS = "|".join(map(re.escape, [*PLAN.config.studies, SUMMARY]))
REPORTED = r"pages/[^/]+\.html|figures/[^/]+\.png|provenance\.json"
CATEGORIES = {".html": "Tables", ".png": "Figures", ".json": "Provenance"}


rule publish:
    """Copy a result to its documented path."""
    input:
        stored_inputs,
    output:
        f"{OUT}/{{path}}",
    log:
        f"{OUT}/_store/publish/{{path}}.log",
    wildcard_constraints:
        path=f"(?:{FOLDERS})/(?!{REPORTED}).+",
    localrule: True
    conda:
        ENV
    threads: 1
    params:
        source=lambda wildcards: str(PLAN.stored(wildcards.path).path),
    shell:
        "cp -- {params.source:q} {output:q}"


use rule publish as publish_and_report with:
    output:
        report(
            f"{OUT}/{{path}}",
            caption="../report/result.rst",
            category=lambda wildcards: CATEGORIES[Path(wildcards.path).suffix],
            labels=lambda wildcards: {
                "study": wildcards.path.partition("/")[0],
                "name": Path(wildcards.path).stem,
            },
        ),
    wildcard_constraints:
        path=f"(?:{FOLDERS})/(?:{REPORTED})",


# A derived rule does not inherit `localrule`.
localrules:
    publish_and_report,
