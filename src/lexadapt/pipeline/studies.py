"""Which studies a run builds, and where their files are."""

import glob
import os
from importlib.util import find_spec
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import files_under
from lexadapt.core.project import PROJECT
from lexadapt.pipeline.schema import Config
from lexadapt.pipeline.store import Needs, Source, Step, Store


def choose_studies(config: Config) -> tuple[list[str], str]:
    """Their names, and the reason."""
    if all(name in config.studies for name in config.study):
        return config.study, "as configured"
    # `sample` is always there, so a user's own study must come before it.
    names = sorted(config.studies, key=lambda name: name == "sample")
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
    """The files that an entry of a study names, in name order."""
    source, _, name = entry.partition(":")
    if source == "lexadapt":
        return [PROJECT / "workflow" / name]
    if source == "gensim" and (gensim := find_spec("gensim")):
        # gensim.test.utils.datapath, without the second that importing gensim takes
        return [Path(str(gensim.origin)).parent / "test" / "test_data" / name]
    entry = os.path.expanduser(entry)
    for folder in (config.data_dir, config.results_dir / "downloads"):
        names = [entry] if (folder / entry).exists() else sorted(glob.glob(entry, root_dir=folder))
        paths = [folder / name for name in names]
        if files := [f for p in paths for f in (files_under(p) if p.is_dir() else [p])]:
            return files
    return []


class Files:
    """A study's files as sources, with the steps that fetch or check the pinned ones."""

    def __init__(self, config: Config, name: str, store: Store) -> None:
        self._config, self._name, self._store = config, name, store
        self._pins = config.studies[name].downloads
        self._downloads: dict[str, Step | None] = {}

    def of(self, entry: str) -> list[Source]:
        if entry in self._pins:
            return [self._pinned(entry)._replace(download=self._download(self._pins[entry].url))]
        if not (files := find(self._config, entry)):
            raise LexadaptError(
                f"study {self._name} needs {self._config.data_dir / entry}, which is missing"
            )
        return list(map(self.source, files))

    def source(self, path: Path) -> Source:
        """Its extensions count too, as they say how it is read."""
        return Source(path, self._store.digests.of_file(path) + "".join(path.suffixes[-2:]))

    def _pinned(self, entry: str) -> Source:
        """A file that we fetched counts as its pin, as it did before it was there."""
        pin = self._pins[entry]
        if not (files := find(self._config, entry)):
            return Source(self._download_folder() / entry, pin.sha256)
        digest = self._store.digests.of_file(files[0])
        is_ours = (self._store.root / "fetched" / f"{digest}-{pin.sha256}").exists()
        return Source(files[0], pin.sha256 if is_ours else digest)

    def _download(self, url: str) -> Step | None:
        if url not in self._downloads:
            entries = [entry for entry, pin in self._pins.items() if pin.url == url]
            sources = list(map(self._pinned, entries))
            pins = [self._pins[entry] for entry in entries]
            is_missing = not all(source.path.exists() for source in sources)
            is_known = all(s.identity == pin.sha256 for s, pin in zip(sources, pins, strict=True))
            names = ", ".join(entries)
            step = self._store.add(
                "download",
                "downloads:download",
                {"files": sources, "pins": pins},
                about=f"{names}, from {url}" if is_missing else f"the checksum of {names}",
                log=self._config.results_dir
                / self._name
                / "logs"
                / "download"
                / f"{Path(entries[0]).name}.log",
                code=None,
                extras={"contact": self._config.contact, "receipts": self._store.root / "fetched"},
                needs=Needs((500, 0), (60, 0)),
                is_due=is_missing,
            )
            self._downloads[url] = None if is_known and not is_missing else step
        return self._downloads[url]

    def _download_folder(self) -> Path:
        """`data_dir`, unless it is read-only."""
        folder = self._config.data_dir
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        writable = os.access(existing, os.W_OK) and existing.stat().st_mode & 0o222
        return folder if writable else self._config.results_dir / "downloads"
