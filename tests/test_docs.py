"""The docs against the references, and against each other."""

import re

import pytest
from doc_tables import PAGES, REFERENCES, with_tables
from helpers import ROOT, read_tsv

each_page = pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)


@each_page
def test_its_tables_are_those_of_the_references(page):
    text = page.read_text()
    assert text == with_tables(text), "run: python tests/doc_tables.py"
    unchecked = re.sub(r"<!-- table: \w+ -->\n\n(\|.*\n)+", "", text)
    assert not re.findall(r"\| \**−?\d+\.\d\d\** \|", unchecked)


@each_page
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", name.lower()).replace(" ", "-") for name in headings]
        assert not anchor or anchor in anchors, f"{file}#{anchor}"


def test_each_reference_table_names_a_clean_commit():
    commits = {row["table"]: row["commit"] for row in read_tsv(REFERENCES / "commits.tsv")}
    tables = [*REFERENCES.glob("*/tables/*.tsv"), *REFERENCES.glob("benchmarks/*.tsv")]
    assert set(commits) == {table.relative_to(REFERENCES).as_posix() for table in tables}
    assert all(re.fullmatch("[0-9a-f]{40}", commit) for commit in commits.values())
