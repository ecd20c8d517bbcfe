import csv
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from lexadapt.corpus.sentence import Sentence
from lexadapt.models.build import Extras, fit_model
from lexadapt.models.bundle import Memory
from lexadapt.pipeline.yaml_files import merge

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "workflow" / "sample"
TINY = ROOT / "tests" / "tiny.yaml"
FIXTURES = ROOT / "tests" / "fixtures"
CASES = ROOT / "tests" / "cases"
MODEL = FIXTURES / "format1" / "crf.model"
SYSTEMS = ("crf", "nn", "nn-er", "nn-er-aer", "bilstm")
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


FRENCH = conllu(
    *[(1, "l'", "DET"), (2, "été", "NOUN"), ("3-4", "du", "_"), (3, "de", "ADP")],
    *[(4, "le", "DET"), (5, "chat", "NOUN")],
)


def rows(output):
    """The words of CoNLL-U, as cells."""
    return [line.split("\t") for line in output.split("\n") if re.match(r"\d+\t", line)]


def fitted(system, speech, lexicon, config, seed=1, **extras):
    memory = Memory.of(speech, config.study_defaults.tokeniser, 1)
    return fit_model(system, speech, lexicon, config, memory, seed, Extras(**extras))


def changed(config, **sections):
    return type(config).model_validate(merge(config.model_dump(), sections))


def error_of(model, sentences):
    tagged = model.predictor.tag([s.forms for s in sentences]).tags
    wrong = [
        a != b
        for s, own in zip(sentences, tagged, strict=True)
        for a, b in zip(s.tags, own, strict=True)
    ]
    return sum(wrong) / len(wrong)


def rewritten(source, target, name, change, compression=zipfile.ZIP_STORED):
    """A copy of an archive, with the members that end in `name` changed."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", compression) as new:
        for member in old.namelist():
            content = old.read(member)
            new.writestr(member, change(content) if member.endswith(name) else content)
    return target


def blocks(page, language):
    """The examples of a page of the docs."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def shell(commands, folder, **environ):
    command = ["bash", "-eo", "pipefail", "-c", commands]
    return subprocess.check_output(command, cwd=folder, env=ENVIRON | environ, text=True)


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
