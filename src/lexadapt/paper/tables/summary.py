"""The claims of several studies, side by side."""

from collections.abc import Mapping

import pandas as pd

from lexadapt.paper.tables import claims, draws
from lexadapt.paper.tables.table import DASH, Table, Value

_KEYS = ["claim", "category", "train"]


def long_table(studies: Mapping[str, pd.DataFrame]) -> Table:
    rows = [[name, *row] for name, frame in studies.items() for row in frame.to_numpy().tolist()]
    return Table(["study", *claims.COLUMNS], rows, "")


def across_table(studies: Mapping[str, pd.DataFrame]) -> Table:
    rows: list[list[Value]] = []
    for name, frame in studies.items():
        numbers = frame.drop(columns=claims.LEAD).apply(pd.to_numeric, errors="coerce")
        rows += [[name, *row] for row in frame.assign(**numbers).itertuples(index=False)]
    caption = f"The paper's claims across draws of the training dialogs. {draws.EXPLANATION}"
    return Table(["study", *draws.COLUMNS], rows, caption, ["study", *claims.LEAD])


def wide_table(studies: Mapping[str, pd.DataFrame]) -> Table:
    """A column for each study."""
    cells: dict[tuple[str, ...], dict[str | None, str]] = {}
    for name, frame in studies.items():
        for row in frame.to_dict("records"):
            found = cells.setdefault(tuple(row[key] for key in _KEYS), {None: _published(row)})
            mark = "*" if row["verdict"] == "not-comparable" else ""
            found[name] = f"{row['better']} ({row['delta']}){mark}"
    order = list(dict.fromkeys(key[:2] for key in cells))
    rows: list[list[Value]] = [
        [*key, *(cells[key].get(name, DASH) for name in (None, *studies))]
        for key in sorted(cells, key=lambda key: order.index(key[:2]))
    ]
    caption = (
        "The system that is ahead, and the first system's error less the second's, in points. In "
        "our studies, neither is ahead if the 95% interval covers zero; the paper has single runs. "
        "* marks a training size that is not within 1.5 times the paper's."
    )
    return Table(["claim", "kind", "train", "paper", *studies], rows, caption)


def _published(row: Mapping[str, str]) -> str:
    if (delta := row["paper_delta"]) == DASH:
        return DASH
    first, second = row["claim"].split(" vs ")
    return f"{second if float(delta) > 0 else first} ({delta})"
