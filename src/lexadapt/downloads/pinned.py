"""Fetching pinned files, which are checked by their content."""

import fnmatch
import hashlib
import shutil
import tarfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import progress
from lexadapt.corpus import swda
from lexadapt.downloads.settings import Download
from lexadapt.downloads.transfer import Transfer, TransferError
from lexadapt.io.files import COMPRESSORS, first_bytes, html_error, is_html, open_bytes, sha256
from lexadapt.io.outputs import atomic, scratch_folder


def content_digest(path: Path, pin: Download) -> str:
    if pin.content == "swda":
        return swda.content_digest(path)
    if pin.content == "bytes":
        return sha256(path)
    with open_bytes(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]


def fetch(files: Mapping[Path, Download], contact: str | None = None) -> None:
    """The files that one URL gives. Those that are there already stay as they are."""
    if not (missing := {path: pin for path, pin in files.items() if not path.exists()}):
        return
    path, pin = next(iter(missing.items()))
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent) as folder:
        try:
            _save(pin.url, whole := Path(folder, "whole"), contact)
        except TransferError as error:
            what = f"join its files {pin.members} and put them" if pin.members else "put it"
            advice = f"Fetch it from {pin.url} and {what} as {path}"
            raise LexadaptError(
                ". ".join(filter(None, [str(error), advice, pin.if_gone]))
            ) from error
        if is_html(first_bytes(whole, 200)):
            raise html_error(pin.url)
        for path, pin in missing.items():
            fetched = Path(folder, f"fetched-{path.name}")
            _extract(whole, fetched, pin) if pin.members else shutil.copyfile(whole, fetched)
            if (found := content_digest(fetched, pin)) != pin.sha256:
                raise LexadaptError(
                    f"{path.name} from {pin.url} has the checksum {found}, not {pin.sha256}"
                )
            with atomic(path) as partial:
                shutil.move(fetched, partial)


def _save(url: str, path: Path, contact: str | None) -> None:
    with (
        Transfer(url, contact) as transfer,
        path.open("wb") as file,
        progress(url.rpartition("/")[2], "B") as bar,
    ):
        while block := transfer.read(1 << 16):
            bar.total = transfer.size
            bar.update(file.write(block))


def _extract(archive: Path, path: Path, pin: Download) -> None:
    """The members of a tar archive that match, end to end in the order of their names."""
    try:
        with tarfile.open(archive) as tar, _quickly_compressed(path) as joined:
            members = [m for m in tar if m.isfile() and fnmatch.fnmatch(m.name, str(pin.members))]
            for member in sorted(members, key=lambda member: member.name):
                shutil.copyfileobj(tar.extractfile(member), joined)  # type: ignore[arg-type]
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise LexadaptError(f"{pin.url}: damaged, or no tar archive") from error


def _quickly_compressed(path: Path) -> IO[bytes]:
    level = {"preset": 1} if path.suffix == ".xz" else {}
    return COMPRESSORS.get(path.suffix.lower(), open)(path, "wb", **level)
