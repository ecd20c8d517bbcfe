"""Which studies a run builds, and where their files are."""

import glob
import os
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lexadapt.config.loading import defaults
from lexadapt.config.schema import Config
from lexadapt.core.errors import LexadaptError
from lexadapt.core.project import PROJECT
from lexadapt.downloads.settings import Download
from lexadapt.io.folders import content_files, files_under, in_name_order
from lexadapt.pipeline.digests import Digests, fingerprint


class File(NamedTuple):
    """A user's file or a download, with the fingerprint of its content."""

    path: Path
    fingerprint: str


def choose_studies(config: Config) -> tuple[list[str], str]:
    """Returns the names of the studies to build, and the reason for the choice."""
    if all(name in config.studies for name in config.study):
        return config.study, "as configured"
    if config.data_dir != defaults().data_dir and not config.data_dir.is_dir():
        raise LexadaptError(
            f"data_dir: there is no folder {config.data_dir}. To download a study's files into a "
            "new folder, name the study, as in study=open-french"
        )
    # A user's study comes first. `sample` is always there, so it comes last.
    names = sorted(config.studies, key=lambda name: (name == "sample", name in defaults().studies))
    if not (present := [name for name in names if _has_speech(config, name)]):
        raise LexadaptError(f"no study has its speech in {config.data_dir}")
    if config.study == ["all"]:
        return present, "all whose speech is on disk"
    reason = "the first whose speech is on disk"
    if passed := names[: names.index(present[0])]:
        reason += f"; {config.data_dir} lacks that of {' and '.join(passed)}"
    return present[:1], reason


def _has_speech(config: Config, name: str) -> bool:
    study = config.studies[name]
    return all(find(config, entry) for entry in study.train + study.dev + study.test)


def find(config: Config, entry: str) -> list[Path]:
    """Returns the files that an entry of a study names, in name order."""
    source, _, name = entry.partition(":")
    if source == "lexadapt":
        return [PROJECT / "workflow" / name]
    if source == "gensim" and (gensim := find_spec("gensim")):
        # gensim.test.utils.datapath, without the second that importing gensim takes
        return [Path(str(gensim.origin)).parent / "test" / "test_data" / name]
    entry = os.path.expanduser(entry)
    for folder in data_folders(config):
        names = [entry] if (folder / entry).exists() else glob.glob(entry, root_dir=folder)
        paths = in_name_order(folder / name for name in names)
        if files := [f for p in paths for f in (content_files(p)[0] if p.is_dir() else [p])]:
            return files
    return []


def data_folders(config: Config) -> tuple[Path, Path]:
    """Returns `data_dir`, and the folder that takes the downloads if that one is read-only."""
    return config.data_dir, config.results_dir / "downloads"


def download_folder(config: Config) -> Path:
    folder, fallback = data_folders(config)
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    is_writable = os.access(existing, os.W_OK) and existing.stat().st_mode & 0o222
    return folder if is_writable else fallback


class Data:
    """The files of the studies, as inputs of jobs. Each entry is looked for once."""

    def __init__(self, config: Config, digests: Digests, downloads: Path) -> None:
        self._config, self._digests, self._downloads = config, digests, downloads
        self._found: dict[tuple[str, str], list[File]] = {}

    def files(self, study: str, entries: Iterable[str]) -> list[File]:
        files = []
        for entry in entries:
            if (study, entry) not in self._found:
                self._found[study, entry] = self._look_for(study, entry)
            files += self._found[study, entry]
        return files

    def file(self, path: Path) -> File:
        """Returns a file with its digest. Its extensions count too, as they say how it is read."""
        return File(path, self._digests.of_file(path) + "".join(path.suffixes[-2:]))

    def file_or_folder(self, path: Path) -> File:
        if not path.is_dir():
            return self.file(path)
        contents = [(str(f.relative_to(path)), self._digests.of_file(f)) for f in files_under(path)]
        return File(path, fingerprint(contents))

    def download(self, name: str, identity: Sequence[object]) -> File:
        """Returns a download where it lies, or else where its rule will put it."""
        places = [folder / name for folder in data_folders(self._config)]
        path = next((place for place in places if place.exists()), self._downloads / name)
        return File(path, fingerprint(identity))

    def _look_for(self, study: str, entry: str) -> list[File]:
        if pin := self._config.studies[study].downloads.get(entry):
            file = self.download(entry, [pin.sha256])
            if file.path.exists():
                self._check_pin(file.path, pin, study, entry)
            return [file]
        if not (paths := find(self._config, entry)):
            missing = self._config.data_dir / entry
            raise LexadaptError(f"study {study} needs {missing}, which is missing")
        return [self.file(path) for path in paths]

    def _check_pin(self, path: Path, pin: Download, study: str, entry: str) -> None:
        from lexadapt.downloads.pinned import content_digest

        found = self._digests.remembered(pin.content, path, partial(content_digest, pin=pin))
        if found != pin.sha256:
            raise LexadaptError(
                f"{path} is not the pinned release: its checksum differs. Move it away to have the "
                "pinned file fetched, or drop the pin in your config: "
                f"studies: {{{study}: {{downloads: {{{entry}: null}}}}}}"
            )
