"""What tagging needs of the config. Checking all the rest would delay its first turn."""

from pathlib import Path

from lexadapt.core.project import DEFAULTS_FILE
from lexadapt.io.yaml_files import read_yaml
from lexadapt.tokeniser.settings import Marks


def marks_and_plugins(path: Path | None) -> tuple[Marks, dict[str, str]]:
    if path is None:
        return Marks(**read_yaml(DEFAULTS_FILE)["marks"]), {}
    from lexadapt.config.loading import load_config

    config = load_config(path)
    return config.marks, config.plugin_paths
