"""What a workflow run says when it ends."""

from collections.abc import Sequence
from pathlib import Path

from lexadapt.pipeline.config import Study


def align(rows: Sequence[Sequence[str]], labels: int) -> str:
    """A plain-text table whose first `labels` columns stand left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if position < labels else cell.rjust(width)
            for position, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )


def closing(folder: Path, study: Study) -> str:
    lines = []
    if rows := _read(folder / "tables" / "table3.tsv"):
        lines += ["", f"Table 3. POS error (%) on {study.description}", "", align(rows, 2), ""]
    if rows := _read(folder / "tables" / "table2_check.tsv"):
        differing = [f"{train} {name}" for train, name, *_, matches in rows[1:] if matches == "no"]
        lines.append(
            f"Table 2 differs from the paper's in: {', '.join(differing)}."
            if differing
            else "Table 2 matches the paper's."
        )
    lines.append(f"Tables are in {folder / 'tables'}, and figures in {folder / 'figures'}.")
    return "\n".join([*lines, *filter(None, [study.caveat])])


def errors(logs: Path, since: float) -> str:
    """The causes that this run's failed jobs logged, each once."""
    causes = [
        line.partition(" ERROR ")[2]
        for log in sorted(logs.rglob("*.log"))
        if log.stat().st_mtime >= since
        for line in log.read_text(encoding="utf-8", errors="replace").splitlines()
        if " ERROR " in line
    ]
    return "".join(f"\nError: {cause}" for cause in dict.fromkeys(causes))


def _read(table: Path) -> list[list[str]]:
    lines = table.read_text(encoding="utf-8").splitlines() if table.exists() else []
    return [line.split("\t") for line in lines]
