"""`evaluate`."""

import json
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH
from lexadapt.io.terminal import align
from lexadapt.text.characters import json_safe, printable

_KINDS = (
    "W1: seen in training, and known from the untagged text. W2: known from that text alone.\n"
    "W3: seen in training alone. W4: known from neither."
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="MODEL GOLD...")
@click.option(
    "--predictions",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Score this tagged file, from any tool, and give no MODEL.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@options.layout
@options.config
def evaluate(
    files: tuple[Path, ...],
    predictions: tuple[Path, ...],
    as_json: bool,
    config_file: Path | None,
    **layout: Any,
) -> None:
    """Measure the error (%) of a model or of any tool on tagged files."""
    from lexadapt.api.evaluate import scored

    model, gold = (None, files) if predictions else (files[0], files[1:])
    if not gold:
        raise click.UsageError("Missing argument 'GOLD...'.")
    summary = scored(model, gold, predictions or None, options.configure(config_file, layout))
    if as_json:
        click.echo(json_safe(json.dumps(summary, indent=2, ensure_ascii=False)))
    else:
        click.echo("\n\n".join(_report(summary)) + "\n")


def _headline(summary: dict[str, Any]) -> list[str]:
    """The first line leaves out punctuation, as the tables of a study do."""
    spoken, lines = summary["without_punctuation"], []
    if spans := summary["layers"].get("tag"):
        lines.append(f"Of {spans['spans']:,} spans: {_span_scores(spans)}.")
    if spoken["words"]:
        lines.append(f"{spoken['error']:.2f}% of the tags are wrong{_interval(spoken)}.")
    if spoken["words"] < summary["words"]["All"]:
        lines.append(f"Counting punctuation, {summary['All']:.2f}% are{_interval(summary)}.")
    if summary.get("training_error"):
        lines.append(
            "This is a training error: the model was trained on all of these sentences, and will "
            "do worse on others."
        )
    if unmatched := summary.get("cut_differently"):
        lines.append(f"{unmatched:,} gold words were cut differently, and count as errors.")
    return lines


def _interval(scores: dict[str, Any]) -> str:
    return (
        " (95% interval: {:.2f} to {:.2f})".format(*scores["interval"])
        if scores["interval"]
        else ""
    )


def _span_scores(scores: dict[str, Any]) -> str:
    if scores["f1"] is None:
        return "there is none, and none was guessed"
    precision, recall, f1 = (scores[key] or 0 for key in ("precision", "recall", "f1"))
    of_f1 = {"interval": [100 - bound for bound in reversed(scores["interval"] or [])]}
    return f"precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f}{_interval(of_f1)}"


def _layer_line(name: str, scores: dict[str, Any]) -> str:
    if "f1" in scores:
        return f"{name}: {_span_scores(scores)}"
    label = {"uas": "heads (100 - UAS)", "las": "heads with relations (100 - LAS)"}.get(name, name)
    by_label = [
        f"; F1 {found['f1']:.2f} on {value}"
        for value, found in scores.get("by_label", {}).items()
        if found["f1"] is not None
    ]
    return f"{label}: {scores['error'] or 0:.2f}% wrong{_interval(scores)}{''.join(by_label)}"


def _report(summary: dict[str, Any]) -> list[str]:
    parts = ["\n".join(lines)] if (lines := _headline(summary)) else []
    if layers := [pair for pair in summary["layers"].items() if pair[0] != "tag"]:
        parts.append("\n".join(printable(_layer_line(*pair)) for pair in layers))
    if confusions := summary["confusions"]:
        rows = [[c["gold"], c["predicted"] or "(cut)", f"{c['errors']:,}"] for c in confusions]
        parts.append(align([["gold", "predicted", "errors"], *rows], labels=2))
    kinds = [(kind, words, summary[kind]) for kind, words in summary["words"].items()]
    if "cut_differently" in summary:  # W1-W4 need a model
        kinds = kinds[:1]
    tags = [(name, tag["words"], tag["error"]) for name, tag in summary["by_tag"].items()]
    for heading, scores in (("kind", kinds), ("tag", tags)):
        cells = [
            [name, f"{words:,}", "-" if error is None else f"{error:.2f}"]
            for name, words, error in scores
        ]
        parts.append(align([[heading, "words", "error %"], *cells], labels=1))
    if len(kinds) > 1:
        parts.insert(-1, _KINDS)
    return parts
