"""Where the Snakefile, the workflow and the default config lie: in the wheel, or a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PROJECT = PACKAGE / "_project" if (PACKAGE / "_project").is_dir() else PACKAGE.parents[1]
DEFAULTS_FILE = PROJECT / "config.yaml"
DEFAULT_FILES = (
    DEFAULTS_FILE,
    PROJECT / "workflow" / "studies.yaml",
    PROJECT / "workflow" / "experiments.yaml",
    PROJECT / "workflow" / "starters.yaml",
)
