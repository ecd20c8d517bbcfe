"""What the systems get wrong, and what AER changes."""

import pandas as pd

from lexadapt.paper.scores.counts import Predictions
from lexadapt.paper.tables.published import AER, ER
from lexadapt.paper.tables.table import Table, Value

_CONFUSIONS, _EXAMPLES, _CONTEXT = 2, 4, 3


def confusion_table(predictions: Predictions, source: str) -> Table:
    rows: list[list[Value]] = []
    for (train, system), seeds in predictions.items():
        wrong = pd.concat(seeds).query("gold != predicted")
        commonest = wrong.groupby(["gold", "predicted"]).size().nlargest(_CONFUSIONS)
        for (gold, predicted), errors in commonest.items():
            share = 100 * errors / len(wrong)
            rows.append([train, system, gold, predicted, errors / len(seeds), share])
    caption = f"Commonest confusions: errors a run, and their share (%) of all errors. {source}"
    return Table(["train", "model", "gold", "predicted", "errors", "share"], rows, caption)


def aer_table(predictions: Predictions, source: str) -> Table:
    rows: list[list[Value]] = []
    for train in (train for train, system in predictions if system == AER):
        before = pd.concat(predictions[train, ER])
        after = pd.concat(predictions[train, AER])["predicted"]
        both = before.assign(after=after.to_numpy()).reset_index(names="token")
        changed = both.query("predicted != after")
        for effect, right in (("mends", "after"), ("breaks", "predicted")):
            cases = changed[changed["gold"] == changed[right]].groupby(
                ["form", "predicted", "after"]
            )
            tokens = cases["token"].agg(["size", "first"]).nlargest(_EXAMPLES, "size")
            for (form, er, aer), (times, token) in tokens.iterrows():
                context = _context(predictions[train, ER][0], token)
                rows.append([train, effect, form, er, aer, int(times), context])
    caption = f"The words whose tag AER most often mends or breaks, over all seeds. {source}"
    return Table(["train", "effect", "word", "ER", "AER", "times", "context"], rows, caption)


def _context(frame: pd.DataFrame, token: int) -> str:
    near = frame.loc[token - _CONTEXT : token + _CONTEXT]
    keys = ["dialog", "sentence"]
    forms = near["form"][(near[keys] == frame.loc[token, keys]).all(axis=1)]
    return " ".join(f"[{form}]" if position == token else form for position, form in forms.items())
