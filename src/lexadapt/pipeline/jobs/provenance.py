"""What a run was made from. Nothing in it names a local folder."""

import json
import platform
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from lexadapt.core.files import sha256
from lexadapt.core.outputs import write_text
from lexadapt.core.project import PROJECT

_PACKAGES = (
    *("lexadapt", "snakemake", "torch", "pytorch-lightning", "gensim", "numpy", "scipy"),
    *("pandas", "scikit-learn", "sklearn-crfsuite", "python-crfsuite", "matplotlib", "regex"),
)


def provenance(
    out: Path,
    files: list[Path],
    written: list[Path],
    tokens: Path | None,
    tables: Path,
    config: dict[str, Any],
) -> None:
    content = {
        "inputs": list(map(_input, [*files, *written])),
        "written_words": int((tokens / "words.txt").read_text()) if tokens else None,
        "config": config,
        "versions": {"python": platform.python_version()}
        | {name: _version(name) for name in _PACKAGES},
        "platform": f"{platform.system()} {platform.machine()}",
        "commit": _commit(),
    }
    write_text(out / "provenance.json", json.dumps(content, indent=2, ensure_ascii=False))


def _input(path: Path) -> dict[str, Any]:
    """A folder is that of a streamed Wikipedia, which knows its URL and its month."""
    source = json.loads((path / "source.json").read_text()) if path.is_dir() else {}
    file = path / "wikipedia.xml.gz" if source else path
    return {"name": file.name, "bytes": file.stat().st_size, "sha256": sha256(file), **source}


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
