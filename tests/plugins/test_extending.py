"""The examples of docs/extending.md, from outside the package."""

import shutil
from functools import reduce

import pytest
import yaml
from helpers import MODEL, ROOT, SAMPLE, TINY, blocks, planned_rules, read_tsv, sentence, shell
from one_process import snakemake

from lexadapt import LexadaptError
from lexadapt.corpus.alignment import same_words
from lexadapt.io.yaml_files import merge


@pytest.fixture
def plugin(write):
    write("lookup.py", blocks("extending.md", "python")[0])


@pytest.fixture
def settings(tmp_path, write, written):
    """Writes the examples' data, and returns their configs after the tests' small one."""
    write("data/written.txt", written.read_text())
    for name in ("train.txt", "test.txt"):
        shutil.copy(SAMPLE / name, tmp_path / "data")
    return [yaml.safe_load(text) for text in (TINY.read_text(), *blocks("extending.md", "yaml"))]


def test_the_examples(tmp_path, write, settings, plugin):
    exporting, building, _ = blocks("extending.md", "sh")
    write("config.yaml", yaml.dump(reduce(merge, settings[:2])))
    shell(f'my-tagger() {{ lexadapt tag "{MODEL}" "$2"; }}\n{exporting}', tmp_path)
    write("config.yaml", yaml.dump(reduce(merge, settings), sort_keys=False))
    assert "MyTagger" in shell(building, tmp_path)
    tables = tmp_path / "results/mine/tables"
    rows = read_tsv(tables / "table5.tsv")
    errors = {(row["train"], row["model"]): float(row["All"]) for row in rows}
    assert list(errors) == [(s, m) for s in ("tiny", "D25") for m in ("CRF", "Lookup", "MyTagger")]
    assert errors["D25", "MyTagger"] == 20.07 and errors["D25", "Lookup"] < errors["tiny", "Lookup"]
    assert {row["model"] for row in read_tsv(tables / "differences.tsv")} == {"Lookup", "MyTagger"}
    assert float(read_tsv(tables / "fallback.tsv")[1]["delta"]) > 0


@pytest.fixture
def beside_a_clone(tmp_path, write, settings):
    (tmp_path / "lexadapt").symlink_to(ROOT)
    write("config.yaml", yaml.dump(reduce(merge, settings[:2]) | {"systems": ["crf"]}))

    def run(*arguments):
        options = ["--configfile", "config.yaml"]
        return snakemake(tmp_path, *arguments, *options, snakefile=tmp_path / "Snakefile")

    return run


def test_the_example_of_a_rule(tmp_path, write, beside_a_clone):
    write("Snakefile", blocks("extending.md", "snakemake")[0])
    code = write("hardest.py", blocks("extending.md", "python")[1])
    command = blocks("extending.md", "sh")[2]
    shell(command, tmp_path)
    target = command.split()[1]
    table = read_tsv(tmp_path / target)
    words = read_tsv(tmp_path / "results/mine/predictions/tiny/crf/seed1.tsv")
    wrong = [word["form"] for word in words if word["gold"] != word["predicted"]]
    assert len(table) == 10
    assert int(table[0]["errors in your own corpus"]) == max(map(wrong.count, wrong))
    assert "Nothing to be done" in beside_a_clone(target, "-n")
    code.write_text(code.read_text() + "EDITED = 1\n")
    assert planned_rules(beside_a_clone(target, "-n")) == {"hardest_words"}


def test_an_including_snakefile_keeps_its_settings_and_its_keys(write, beside_a_clone):
    write("mine.yaml", "{colour: blue, seeds: 2, systems: [crf], draw: {method: random-sentences}}")
    write("Snakefile", 'configfile: "mine.yaml"\ninclude: "lexadapt/Snakefile"\n')
    printed = beside_a_clone("tables", "-n")
    assert "crf/seed2.tsv" in printed and "leaves these keys to your Snakefile: colour" in printed


def test_the_example_of_a_module(tmp_path, write, beside_a_clone):
    changed = "use rule crf from lexadapt as lexadapt_crf with:\n    priority: 77\n"
    write("Snakefile", f"{blocks('extending.md', 'snakemake')[1]}\n{changed}")
    printed = beside_a_clone("my_table")
    assert "lexadapt_crf" in planned_rules(printed) and "priority: 77" in printed
    assert "CRF" in (tmp_path / "paper/table3.tex").read_text()
    assert "Nothing to be done" in beside_a_clone("my_table", "-n")


def test_a_plug_in_is_found_by_its_entry_point(tmp_path, write, plugin):
    write("lookup-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: lookup\nVersion: 1\n")
    write("lookup-1.dist-info/entry_points.txt", "[lexadapt.taggers]\nlookup = lookup:Lookup\n")
    commands = "echo bus/X | lexadapt train - --system lookup -o m; echo bus car | lexadapt tag m"
    printed = shell(commands, tmp_path, PYTHONPATH=str(tmp_path))
    assert "bus\t_\tX" in printed and "car\t_\tNOUN" in printed


@pytest.mark.parametrize(
    "theirs, message",
    [
        ("a/X c/X", "word 2 is 'c', where the test set has 'b'"),
        ("a/X", "word 2 is missing"),
        ("a/X b/X c/X", "word 3, 'c', is past the test set's end"),
    ],
)
def test_the_first_difference_from_the_test_set_is_named(theirs, message):
    with pytest.raises(LexadaptError, match=message):
        same_words([sentence("a/X b/X")], [sentence(theirs)], "theirs")
