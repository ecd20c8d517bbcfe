"""The examples of docs/extending.md, from outside the package."""

import shutil
from functools import reduce

import pytest
import yaml
from helpers import MODEL, SAMPLE, TINY, blocks, read_tsv, sentence, shell

from lexadapt import LexadaptError
from lexadapt.config.yaml_files import merge
from lexadapt.corpus.alignment import same_words


@pytest.fixture
def plugin(write):
    write("lookup.py", *blocks("extending.md", "python"))


def test_the_examples(tmp_path, write, written, plugin):
    write("data/written.txt", written.read_text())
    for name in ("train.txt", "test.txt"):
        shutil.copy(SAMPLE / name, tmp_path / "data")
    settings = [
        yaml.safe_load(text) for text in (TINY.read_text(), *blocks("extending.md", "yaml"))
    ]
    exporting, building = blocks("extending.md", "sh")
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
