"""Which study a run builds, and where its files are."""

import glob
import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import files_under
from lexadapt.core.project import PROJECT
from lexadapt.pipeline.config import Config, Download, Study


@dataclass(frozen=True)
class Inputs:
    """A study's files. Those in `downloads` do not exist yet."""

    name: str
    reason: str
    study: Study
    train: list[list[Path]]
    dev: list[Path]
    test: list[list[Path]]
    downloads: dict[Path, Download]
    checksums: dict[str, str]
    written: list[Path]
    streams: bool
    vectors: Path | None


def choose_study(config: Config) -> Inputs:
    if config.study != "auto":
        return _inputs(config, config.study, "as configured")
    passed: list[str] = []
    # `sample` is always there, so a user's own study must come before it.
    for name in sorted(config.studies, key=lambda name: name == "sample"):
        study = config.studies[name]
        if all(_find(config, entry) for entry in study.train + study.dev + study.test):
            reason = "the first whose speech is on disk"
            if passed:
                reason += f"; {config.data_dir} lacks that of {' and '.join(passed)}"
            return _inputs(config, name, reason)
        passed.append(name)
    raise LexadaptError(f"no study has its speech in {config.data_dir}")


def _inputs(config: Config, name: str, reason: str) -> Inputs:
    study = config.studies[name]
    downloads = {}
    checksums = {}

    def locate(entry: str) -> list[Path]:
        files = _find(config, entry)
        if download := study.downloads.get(entry):
            if not files:
                files = [_download_folder(config) / entry]
                downloads[files[0]] = download
            checksums[str(files[0])] = download.sha256
        if not files:
            raise LexadaptError(f"study {name} needs {config.data_dir / entry}, which is missing")
        return files

    streams = bool(study.written_url) and not any(_find(config, e) for e in study.written or [])
    return Inputs(
        name=name,
        reason=reason,
        study=study,
        train=[locate(entry) for entry in study.train],
        dev=[file for entry in study.dev for file in locate(entry)],
        test=[locate(entry) for entry in study.test],
        downloads=downloads,
        checksums=checksums,
        written=[] if streams else [file for e in study.written or [] for file in locate(e)],
        streams=streams,
        vectors=locate(study.vectors)[0] if study.vectors else None,
    )


def _find(config: Config, entry: str) -> list[Path]:
    """The files that an entry of a study names, in name order."""
    source, _, name = entry.partition(":")
    if source == "lexadapt":
        return [PROJECT / "workflow" / name]
    if source == "gensim" and (gensim := find_spec("gensim")):
        # gensim.test.utils.datapath, without the second that importing gensim takes
        return [Path(str(gensim.origin)).parent / "test" / "test_data" / name]
    entry = os.path.expanduser(entry)
    for folder in (config.data_dir.expanduser(), config.results_dir / "downloads"):
        names = [entry] if (folder / entry).exists() else sorted(glob.glob(entry, root_dir=folder))
        paths = [folder / name for name in names]
        if files := [f for p in paths for f in (files_under(p) if p.is_dir() else [p])]:
            return files
    return []


def _download_folder(config: Config) -> Path:
    """`data_dir`, unless it is read-only."""
    folder = config.data_dir.expanduser()
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    writable = os.access(existing, os.W_OK) and existing.stat().st_mode & 0o222
    return folder if writable else config.results_dir / "downloads"
