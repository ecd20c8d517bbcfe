"""What a run was made from. Nothing in it names a local folder."""

import json
import platform
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

from lexadapt.core.project import PROJECT
from lexadapt.io.files import sha256
from lexadapt.io.outputs import write_text
from lexadapt.pipeline.jobs.passed_on import machine_of

_PACKAGES = (
    *("lexadapt", "snakemake", "torch", "pytorch-lightning", "gensim", "numpy", "scipy"),
    *("pandas", "scikit-learn", "sklearn-crfsuite", "python-crfsuite", "matplotlib", "regex"),
)


def record_provenance(
    files: list[Path],
    trained: list[Path],
    config: dict[str, Any],
    provenance: Path,
    word_count: Path | None = None,
) -> None:
    machines = {json.dumps(machine): machine for machine in map(machine_of, trained)}
    content = {
        "inputs": list(map(_describe, files)),
        "written_words": int(word_count.read_text()) if word_count else None,
        "config": config,
        "versions": {"python": platform.python_version()}
        | {name: _version(name) for name in _PACKAGES},
        "platform": f"{platform.system()} {platform.machine()}",
        "machines": list(machines.values()),
        "commit": current_commit(),
    }
    write_text(provenance, json.dumps(content, indent=2, ensure_ascii=False))


def _describe(file: Path) -> dict[str, Any]:
    """A streamed Wikipedia has its URL and its month noted beside it."""
    note = file.with_suffix(".source")
    is_streamed = file.parent.name == "streamed" and note.exists()
    source = json.loads(note.read_text()) if is_streamed else {}
    return {"name": file.name, "bytes": file.stat().st_size, "sha256": sha256(file), **source}


def _git(*arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=PROJECT, capture_output=True, text=True)
    return result.stdout.strip()


def _version(package: str) -> str | None:
    return next((found.version for found in metadata.distributions(name=package)), None)


def current_commit() -> str | None:
    """Returns the commit of the checkout or of a git install, with `-dirty` if it has changes."""
    if (PROJECT / ".git").exists():
        # The references are what a run writes, so a change to them is none to the code.
        is_dirty = _git("status", "--porcelain", "--untracked-files=no", "--", ":!results")
        return _git("rev-parse", "HEAD") + ("-dirty" if is_dirty else "")
    for distribution in metadata.distributions(name="lexadapt"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id")
    return None
