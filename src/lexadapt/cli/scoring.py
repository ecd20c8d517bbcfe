"""`evaluate`."""

import json
from pathlib import Path
from typing import Any

import click

from lexadapt.cli import options
from lexadapt.cli.options import PATH
from lexadapt.core.characters import json_safe
from lexadapt.core.terminal import align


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
    from lexadapt.api.scoring import scored

    model, gold = (None, files) if predictions else (files[0], files[1:])
    if not gold:
        raise click.UsageError("Missing argument 'GOLD...'.")
    summary = scored(model, gold, predictions or None, options.configure(config_file, layout))
    if as_json:
        click.echo(json_safe(json.dumps(summary, indent=2, ensure_ascii=False)))
    else:
        click.echo("\n\n".join(_report(summary)) + "\n")


def _report(summary: dict[str, Any]) -> list[str]:
    parts = []
    if summary["interval"]:
        low, high = summary["interval"]
        parts.append(
            f"{summary['All']:.2f}% of the tags are wrong (95% interval: {low:.2f} to {high:.2f})."
        )
    if unmatched := summary.get("cut_differently"):
        parts.append(f"{unmatched:,} gold words were cut differently, and count as errors.")
    if confusions := summary["confusions"]:
        rows = [
            [own["gold"], own["predicted"] or "(cut)", f"{own['errors']:,}"] for own in confusions
        ]
        parts.append(align([["gold", "predicted", "errors"], *rows], labels=2))
    kinds = [(kind, words, summary[kind]) for kind, words in summary["words"].items()]
    tags = [(name, own["words"], own["error"]) for name, own in summary["by_tag"].items()]
    for heading, own in (("kind", kinds[:1] if unmatched is not None else kinds), ("tag", tags)):
        cells = [
            [name, f"{n:,}", "-" if error is None else f"{error:.2f}"] for name, n, error in own
        ]
        parts.append(align([[heading, "words", "error %"], *cells], labels=1))
    return parts
