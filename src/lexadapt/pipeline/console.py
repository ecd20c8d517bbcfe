"""What a workflow run says: a line for each long job, and then its results."""

import logging
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from lexadapt.core.characters import printable
from lexadapt.core.terminal import align
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.store import Step

BRIEF = "LEXADAPT_BRIEF"  # the variable by which `lexadapt run` asks for the short view
_QUICK_RULES = ("read", "partition", "predict")
# A failed job's cause is in its log, and `errors` shows it.
_NOISE = re.compile(
    "RuleException|At least one job did not|CalledProcessError|Complete log"
    "|^(Building DAG|Using |Assuming|Select jobs|host:|Conda env|Config file|Exiting because)"
)


class ShortView(logging.Filter):
    """For Snakemake's console. Its own log file still gets everything."""

    def __init__(self, steps: Mapping[str, Step]) -> None:
        super().__init__()
        self._steps, self._share, self._has_jobs = steps, 0.0, False

    def filter(self, record: logging.LogRecord) -> bool:
        event, fields = str(getattr(record, "event", "")), vars(record)
        if event == "progress":
            self._share = fields["done"] / fields["total"]
        elif event == "job_info":
            self._has_jobs, step = True, self._steps.get(fields["wildcards"].get("key"))
            if step and step.rule not in _QUICK_RULES:
                print(f"[{self._share:4.0%}] {printable(step.about)}", file=sys.stderr)
        if _NOISE.search(str(record.msg)) or event in ("job_error", "group_error"):
            return False
        # Until a job starts, plain messages answer such options as --unlock and --report.
        return record.levelno >= logging.WARNING or not (event or self._has_jobs)


def closing(plan: Plan, since: float) -> str:
    """Of the tables that this run wrote."""
    lines = []
    for name in plan.studies:
        folder, study = plan.config.results_dir / name, plan.config.studies[name]
        if not (
            fresh := [
                p.stem for p in sorted(folder.glob("tables/*.tsv")) if p.stat().st_mtime >= since
            ]
        ):
            continue
        if "table5" in fresh:
            lines += [
                "",
                f"POS error (%) on {study.description}",
                "",
                align(_read(folder, "table5"), 2),
                "",
            ]
        for experiment in (own for own in plan.config.experiments if own in fresh):
            title = plan.config.experiments[experiment].title
            lines += ["", f"{name}: {title}", "", align(_read(folder, experiment), 3), ""]
        if "table2_check" in fresh:
            checks = _read(folder, "table2_check")[1:]
            differing = ", ".join(
                f"{train} {count}" for train, count, *_, same in checks if same == "no"
            )
            lines.append(
                f"Table 2 differs from the paper's in: {differing}."
                if differing
                else "Table 2 matches the paper's."
            )
        lines.append(f"Tables are in {folder / 'tables'}, and figures in {folder / 'figures'}.")
        lines += filter(None, [study.caveat])
    return "\n".join(lines)


def errors(plan: Plan, since: float) -> str:
    """The causes that this run's failed jobs logged, each once."""
    causes = [
        line.partition(" ERROR ")[2]
        for log in sorted(plan.store.root.glob("*/*/log.txt"))
        if log.stat().st_mtime >= since
        for line in log.read_text(encoding="utf-8", errors="replace").splitlines()
        if " ERROR " in line
    ]
    return "".join(f"\nError: {printable(cause)}" for cause in dict.fromkeys(causes))


def _read(folder: Path, table: str) -> list[list[str]]:
    lines = (folder / "tables" / f"{table}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]
