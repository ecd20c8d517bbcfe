"""What a run was made from. Nothing in it names a local folder."""

import json
import platform
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from lexadapt.core.files import sha256, write_text
from lexadapt.core.project import PROJECT

_PACKAGES = (
    *("lexadapt", "snakemake", "torch", "pytorch-lightning", "gensim", "numpy", "scipy"),
    *("pandas", "scikit-learn", "sklearn-crfsuite", "python-crfsuite", "matplotlib", "regex"),
)


def record(files: list[Path], provenance: Path, config: dict[str, Any]) -> None:
    content = {
        "inputs": [{"name": f.name, "bytes": f.stat().st_size, "sha256": sha256(f)} for f in files],
        "config": _without_folders(config),
        "versions": {"python": platform.python_version()}
        | {name: _version(name) for name in _PACKAGES},
        "commit": _commit(),
    }
    write_text(provenance, json.dumps(content, indent=2, ensure_ascii=False))


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_folders, value))
    is_local = isinstance(value, str) and value.startswith(("/", "~/", "../"))
    return Path(value).name if is_local else value


def _version(package: str) -> str | None:
    return next((found.version for found in metadata.distributions(name=package)), None)


def _commit() -> str | None:
    """Of the checkout, ending in `-dirty` if it has changes; or of an install from a git URL."""
    if (PROJECT / ".git").exists():
        command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout.strip()
    for distribution in metadata.distributions(name="lexadapt"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id")
    return None
