"""Which code may depend on which."""

import re
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT

from lexadapt.pipeline.digests import Digests
from lexadapt.taggers.registry import built_in

SOURCE = ROOT / "src/lexadapt"
PACKAGES = sorted(path.parent.name for path in SOURCE.glob("*/__init__.py"))
JOBS = (
    "speech tokenise word2vec categories systems.crf systems.window prediction tables figures "
    "experiments summary provenance downloads runner"
)


def of_the_papers_jobs():
    """Returns the modules in the fingerprints of the jobs that build the paper's tables."""
    modules = [f"lexadapt.pipeline.jobs.{job}" for job in JOBS.split()]
    modules += [f"lexadapt.corpus.{name}" for name in ("conllu", "columns", "inline", "swda")]
    for system in map(built_in().get, ("crf", "nn", "nn-er", "nn-er-aer")):
        modules += system.modules(system.fit, system.tagger)
    return Digests().closure(*modules)


def test_the_papers_jobs_import_nothing_of_our_own_taggers_or_the_tool():
    packages = {module.split(".")[1] for module in of_the_papers_jobs()}
    assert "paper" in packages
    assert not packages & {"layers", "neural", "models", "transcripts", "starters", "api", "cli"}


def imported_by(package):
    text = "".join(path.read_text() for path in (SOURCE / package).rglob("*.py"))
    return set(re.findall(r"(?:from|import) lexadapt\.(\w+)", text)) - {package}


def test_the_packages_form_no_cycle():
    order = TopologicalSorter({package: imported_by(package) for package in PACKAGES})
    assert sorted(order.static_order()) == PACKAGES


@pytest.mark.parametrize("package", PACKAGES)
def test_the_manual_maps_each_package_after_those_that_it_imports(package):
    mapped = re.findall(r"(?m)^\| `(\w+)/`", (ROOT / "docs/extending.md").read_text())
    assert imported_by(package) <= set(mapped[: mapped.index(package)])
