import csv
import os
import subprocess
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from lexadapt.corpus.sentence import Sentence

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "workflow" / "sample"
TINY = ROOT / "tests" / "tiny.yaml"
FIXTURES = ROOT / "tests" / "fixtures"
# With the programs of this interpreter's environment first.
ENVIRON = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def sentence(text, dialog="d"):
    """From `word/TAG word/TAG`."""
    forms, tags = zip(*(item.rsplit("/", 1) for item in text.split()), strict=True)
    return Sentence(dialog, "1", list(forms), list(tags), [])


def conllu(*rows):
    """A comment or a blank line as it is; (id, form, tag) as ten columns."""
    lines = [r if isinstance(r, str) else f"{r[0]}\t{r[1]}\t_\t{r[2]}" + "\t_" * 6 for r in rows]
    return "\n".join(lines) + "\n\n"


def dump(*pages, schema="0.11"):
    """Each page is (title, markup) or (title, markup, extra XML)."""
    body = "".join(
        f"<page><title>{title}</title>{''.join(extra)}"
        f"<revision><text>{escape(markup)}</text></revision></page>\n"
        for title, markup, *extra in pages
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/">\n{body}</mediawiki>'


def read_tsv(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def snakemake_command(*arguments, root=ROOT):
    return [sys.executable, "-m", "snakemake", "-s", root / "Snakefile", *map(str, arguments)]


def snakemake(folder, *arguments, root=ROOT, succeeds=True):
    """Returns all that it printed."""
    result = subprocess.run(
        snakemake_command(*arguments, root=root),
        cwd=folder,
        env=ENVIRON | {"PYTHONPATH": str(root / "src")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == succeeds, result.stdout[-5000:]
    return result.stdout
