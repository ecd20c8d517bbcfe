"""What a workflow run says: a line for each long job, and then its results."""

import logging
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from lexadapt.io.terminal import align
from lexadapt.pipeline.plan import Plan
from lexadapt.text.characters import printable

BRIEF = "LEXADAPT_BRIEF"  # the variable by which `lexadapt run` asks for the short view
_QUICK_RULES = re.compile(
    r"read_\w+|split_corpus|categorise|predict|gather_\w+|plot_\w+|measure_shifts|all"
)
# How many columns of each kind of experiment's table hold names rather than figures.
_LABEL_COLUMNS = {"differences": 3, "means": 2, "unseen": 3}  # the others have 4
# A failed job's cause is in its log, and `errors` shows it.
_NOISE = re.compile(
    "RuleException|At least one job did not|CalledProcessError|Complete log"
    "|^(Building DAG|Using |Assuming|Select jobs|host:|Conda env|Config file|Exiting because)"
)


class ShortView(logging.Filter):
    """A filter that shortens Snakemake's console. Snakemake's log file still gets everything."""

    def __init__(self) -> None:
        super().__init__()
        self._share, self._has_jobs = 0.0, False

    def filter(self, record: logging.LogRecord) -> bool:
        event, fields = str(getattr(record, "event", "")), vars(record)
        if event == "progress":
            self._share = fields["done"] / fields["total"]
        elif event == "job_info":
            self._has_jobs = True
            if not _QUICK_RULES.fullmatch(fields["rule_name"]):
                job = " ".join([fields["rule_name"], *fields["wildcards"].values()])
                print(f"[{self._share:4.0%}] {printable(job)}", file=sys.stderr)
        if _NOISE.search(str(record.msg)) or event in ("job_error", "group_error"):
            return False
        # Until a job starts, plain messages answer such options as --unlock and --report.
        return record.levelno >= logging.WARNING or not (event or self._has_jobs)


def closing(plan: Plan, since: float) -> str:
    """Returns the tables that this run wrote, and where they are."""
    lines = []
    for name in plan.studies:
        folder, study = plan.config.results_dir / name, plan.config.studies[name]
        fresh = {p.stem: p for p in folder.glob("tables/*.tsv") if p.stat().st_mtime >= since}
        if not fresh:
            continue
        if "table5" in fresh:
            lines += ["", f"POS error (%) on {study.description}", *_main_tables(fresh), ""]
        for table, experiment in plan.config.experiments.items():
            if table in fresh:
                labels = _LABEL_COLUMNS.get(experiment.shows, 4)
                lines += [
                    "",
                    f"{name}: {experiment.title}",
                    "",
                    align(_read(fresh[table]), labels),
                    "",
                ]
        if "table2_check" in fresh:
            lines.append(_verdict_on_table2(fresh["table2_check"]))
        lines.append(f"Tables are in {folder / 'tables'}, and figures in {folder / 'figures'}.")
        lines += filter(None, [study.caveat])
    return "\n".join(lines)


def _main_tables(fresh: dict[str, Path]) -> Iterator[str]:
    """Yields the rows of any further systems, and last of all the paper's own two tables."""
    papers = {f"Table {n}": _read(fresh[f"table{n}"]) for n in (3, 4) if f"table{n}" in fresh}
    systems = {row[1] for rows in papers.values() for row in rows[1:]}
    further = [row for row in _read(fresh["table5"]) if row[1] not in systems]
    for title, rows in {"Further systems, from Table 5": further, **papers}.items():
        if rows[1:]:
            yield from ("", title, "", align(rows, 2))


def _verdict_on_table2(check: Path) -> str:
    differing = [f"{train} {count}" for train, count, *_, same in _read(check) if same == "no"]
    if not differing:
        return "Table 2 matches the paper's."
    return f"Table 2 differs from the paper's in: {', '.join(differing)}."


def errors(plan: Plan, since: float) -> str:
    """Returns the causes that this run's failed jobs logged, each once."""
    causes = [
        found[1]
        for log in sorted(plan.root.glob("**/logs/**/*.log"))
        if log.stat().st_mtime >= since
        for line in log.read_text(encoding="utf-8", errors="replace").splitlines()
        if (found := re.fullmatch(r"\S+ \S+ ERROR (.*)", line))
    ]
    return "".join(f"\nError: {printable(cause)}" for cause in dict.fromkeys(causes))


def _read(table: Path) -> list[list[str]]:
    return [line.split("\t") for line in table.read_text(encoding="utf-8").splitlines()]
