"""A study's provenance and tables, and the summary over the studies."""

import re
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.job import Job
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages import speech, training, written
from lexadapt.pipeline.stages.rows import (
    files_of,
    layout_of,
    main_rows,
    sizes_of,
    system_row,
    training_sets,
)
from lexadapt.pipeline.stages.sharing import Stage

ERROR_TABLES = (
    *("table2", "table3", "table4", "table5", "claims", "beside_paper"),
    *("table3_pm", "table4_pm", "table5_pm", "uncertainty", "differences", "confusions"),
    "distinct_words",
)
QUOTES_THE_CORPUS = "aer_examples"
LIBRARIES = ("numpy", "scipy", "pandas")


def caption_source(setup: Setup) -> str:
    return f"Study {setup.name}: {setup.study.description}. {setup.study.caveat or ''}".strip()


def has_aer(setup: Setup) -> bool:
    return {"nn-er", "nn-er-aer"} <= set(setup.systems)


def names_of_tests(setup: Setup) -> list[str]:
    """Returns a short, distinct name for each entry of the study's `test`."""
    stems = [Path(entry).name.split(".")[0] for entry in setup.study.test]
    names = [re.sub(r"\W+", "_", stem).strip("_") for stem in stems]
    are_distinct = len(set(names)) == len(names)
    is_any_reserved = "" in names or "pm" in names  # table5_pm is another table
    if are_distinct and not is_any_reserved:
        return names
    return [f"{name}{number}" for number, name in enumerate(names, 1)]


def table_jobs(setup: Setup) -> dict[str, Job]:
    """Returns each table of the main run, in the order for reading, with the job that makes it."""
    jobs = dict.fromkeys(ERROR_TABLES[:6], error_tables(setup))
    jobs |= {f"table5_{name}": table_of_test(setup, name) for name in names_of_tests(setup)}
    jobs |= dict.fromkeys(ERROR_TABLES[6:], error_tables(setup))
    if has_aer(setup):
        jobs[QUOTES_THE_CORPUS] = aer_examples(setup)
    if setup.name == "decoda":
        jobs["table2_check"] = check_table2(setup)
    return jobs


@Stage
def record_provenance(setup: Setup) -> Job:
    study, config = setup.study, setup.plan.config
    tokens = written.tokenise(setup) if setup.has_written_text else None
    entries = [*study.train, *study.dev, *study.test, *filter(None, [study.vectors])]
    settings = setup.recipe.model_dump(mode="json") | {
        **config.model_dump(include={"partitions", "systems", "resamples"}),
        "seeds": len(setup.seeds),
        "study": setup.name,
        "studies": {setup.name: study.model_dump()},
    }
    return Job(
        "provenance:record_provenance",
        setup.plan.digests,
        setup.folder / "provenance.json",
        inputs={
            "files": setup.files(*entries) + (tokens.files("sources") if tokens else []),
            "word_count": (
                tokens.file(tokens.output.with_name("word_count.txt"))
                if tokens and not study.vectors
                else None
            ),
            "predictions": files_of(main_rows(setup)),
            "trained": [
                training.train(setup, size, name).file()
                for size in sizes_of(setup)
                for name in setup.systems
            ],
        },
        settings={"config": _without_folders(settings)},
        # It names the commit and the versions that the tables and figures are made with.
        code=["lexadapt.pipeline.jobs.tables"],
        libraries=[*LIBRARIES, "matplotlib"],
    )


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_folders(item) for item in value]
    is_local = isinstance(value, str) and value.startswith(("/", "~/", "../"))
    return Path(value).name if is_local else value


@Stage
def error_tables(setup: Setup) -> Job:
    rows, sizes = main_rows(setup), sizes_of(setup)
    # Other people's systems are set against the CRF, whatever `systems` says.
    has_crf = setup.study.outside or "crf" in setup.systems
    baseline = [system_row(setup, size, "crf") for size in sizes] if has_crf else []
    return Job(
        "tables:error_tables",
        setup.plan.digests,
        setup.folder / "tables/table2.tsv",
        inputs={
            "predictions": files_of(rows),
            "baseline": files_of(baseline),
            "train": training_sets(setup, sizes),
            "provenance": record_provenance(setup).file(),
        },
        settings={
            "rows": layout_of(rows),
            "baseline_rows": layout_of(baseline),
            "sizes": sizes,
            "resamples": setup.plan.config.resamples,
            "source": caption_source(setup),
        },
        libraries=LIBRARIES,
    )


@Stage
def table_of_test(setup: Setup, name: str) -> Job:
    if name not in names_of_tests(setup):
        raise LexadaptError(f"study {setup.name} has no test file {name}")
    rows = main_rows(setup)
    return Job(
        "tables:table_of_test",
        setup.plan.digests,
        setup.folder / f"tables/table5_{name}.tsv",
        inputs={
            "predictions": files_of(rows),
            "test_sizes": speech.corpus_file(setup, "test_sizes.json"),
        },
        settings={
            "rows": layout_of(rows),
            "position": names_of_tests(setup).index(name),
            "source": f"Only {name}. {caption_source(setup)}",
        },
        libraries=LIBRARIES,
    )


@Stage
def aer_examples(setup: Setup) -> Job:
    systems = ("nn-er", "nn-er-aer")
    rows = [system_row(setup, size, name) for size in sizes_of(setup) for name in systems]
    return Job(
        "tables:aer_examples",
        setup.plan.digests,
        setup.folder / f"tables/{QUOTES_THE_CORPUS}.tsv",
        inputs={"predictions": files_of(rows)},
        settings={"rows": layout_of(rows), "source": caption_source(setup)},
        libraries=LIBRARIES,
    )


@Stage
def check_table2(setup: Setup) -> Job:
    return Job(
        "tables:check_table2",
        setup.plan.digests,
        setup.folder / "tables/table2_check.tsv",
        inputs={"table2": error_tables(setup).file()},
        settings={"source": caption_source(setup)},
    )


@Stage
def gather_tables(setup: Setup) -> Job:
    folder = setup.folder / "tables"
    tables = [job.file(folder / f"{name}.tex") for name, job in table_jobs(setup).items()]
    output = folder / "all_tables.tex"
    return Job("latex:gather_tables", setup.plan.digests, output, {"tables": tables})


@Stage
def summary(plan: Plan) -> Job:
    jobs = [error_tables(plan.main(name)) for name in plan.studies]
    return Job(
        "summary:summary",
        plan.digests,
        plan.root / "summary/claims.tsv",
        inputs={
            table: [job.file(job.output.with_stem(table)) for job in jobs]
            for table in ("claims", "table2", "uncertainty")
        },
        settings={"studies": plan.studies},
        libraries=[*LIBRARIES, "matplotlib"],
    )
