import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import yaml

from lexadapt.corpus.sentence import Sentence
from lexadapt.io.yaml_files import merge
from lexadapt.models.build import fit_model
from lexadapt.models.bundle import TaggingDefaults
from lexadapt.taggers.data import Trained, TrainingData
from lexadapt.transcripts.corrections.tagged_output import TSV_COLUMNS

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "workflow" / "sample"
TINY = ROOT / "tests" / "tiny.yaml"
FIXTURES = ROOT / "tests" / "fixtures"
CASES = ROOT / "tests" / "cases"
MODEL = FIXTURES / "format1" / "crf.model"
SYSTEMS = ("crf", "nn", "nn-er", "nn-er-aer", "bilstm")
TSV_HEADER = "\t".join(TSV_COLUMNS)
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


def fitted(system, speech, lexicon, config, seed=1, start_from=None, **resources):
    defaults = TaggingDefaults.of(speech, config.study_defaults.tokeniser, 1)
    start = start_from and Trained(start_from.run, start_from.lexicon)
    material = TrainingData(speech, lexicon, start_from=start, **resources)
    return fit_model(system, material, config, defaults, seed)


def changed(config, **sections):
    return type(config).model_validate(merge(config.model_dump(), sections))


def error_of(model, sentences):
    tagged = model.predictor.tag([s.forms for s in sentences]).tags
    wrong = [
        a != b
        for s, tags in zip(sentences, tagged, strict=True)
        for a, b in zip(s.tags, tags, strict=True)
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


def real_snakemake(folder, *arguments, root=ROOT, succeeds=True):
    """Returns all that it printed. Each job has a process of its own, unlike in `one_process`."""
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


def job_blocks(printed):
    """Each job that Snakemake listed, as its rule and the lines about it."""
    return re.findall(r"(?m)^ *(?:local)?rule (\w+):\n((?: +\w+: .*\n)+)", printed)


def planned_jobs(printed):
    """The jobs that Snakemake listed, each as its rule and then its wildcards' values."""
    jobs = set()
    for rule, body in job_blocks(printed):
        wildcards = re.search(r"wildcards: (.*)", body)
        values = re.findall(r"\w+=([^,]+)", wildcards[1]) if wildcards else []
        jobs.add(" ".join([rule, *values]))
    return jobs


def planned_rules(printed):
    return {job.split()[0] for job in planned_jobs(printed)}


def own_study(folder, *, config=None, **changes):
    """Writes a small study of the CRF at D10, and returns the options that build it."""
    study = {"train": "train.txt", "test": "test.txt", "written": "text.xml", "seeds": 1}
    study["learn_tokeniser"] = False  # so that the written text does not depend on the speech
    settings = {"data_dir": ".", "partitions": ["D10"], "systems": ["crf"], **(config or {})}
    for name in ("train.txt", "dev.txt", "test.txt"):
        shutil.copy(SAMPLE / name, folder)
    (folder / "text.xml").write_text(dump(("A", "the printer is on. " * 9)))
    settings["studies"] = {"own": study | changes}
    (folder / "study.yaml").write_text(yaml.dump(settings, sort_keys=False))
    return ["--configfile", TINY, "study.yaml"]


def experiment(variants, **changes):
    fields = {"target": "sensitivity", "title": "", "scored_on": "test", "claims": False}
    fields |= {"partitions": ["D10"], "systems": ["crf"], "seeds": 1, "variants": variants}
    return fields | changes
