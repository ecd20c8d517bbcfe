"""The folders in which the commands look for open data, and keep what they download."""

import logging
import os
import re
from pathlib import Path

import platformdirs

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.downloads.pinned import content_digest, fetch
from lexadapt.downloads.settings import Download
from lexadapt.downloads.wikimedia import stream_wikipedia

logger = logging.getLogger(__name__)

_WIKIMEDIA = "https://dumps.wikimedia.org"


class Store:
    """`data_dir` is laid out as a study's. The user's cache folder takes what it cannot."""

    def __init__(self, data_dir: Path | None, contact: str | None, mirror: str | None) -> None:
        self._contact, self._host = contact, (mirror or _WIKIMEDIA).rstrip("/")
        cache = platformdirs.user_cache_path("lexadapt")
        self._folders = [data_dir, cache] if data_dir else [cache]
        is_read_only = data_dir and data_dir.exists() and not os.access(data_dir, os.W_OK)
        self._downloads = cache if is_read_only else self._folders[0]

    def file(self, name: str, pin: Download | None) -> Path:
        """Returns the file, which is fetched if it is pinned and missing."""
        if path := self._find(name):
            if pin and content_digest(path, pin) != pin.sha256:
                raise LexadaptError(
                    f"{path} is not the pinned release: its checksum differs. Move it away to have "
                    "the pinned file fetched"
                )
            return path
        if not pin:
            raise LexadaptError(f"{self._folders[0] / name} is missing, and has no download")
        logger.info("downloading %s", path := self._downloads / name)
        fetch({path: pin}, self._contact)
        return path

    def wikipedia(self, code: str, max_words: int | None) -> Path:
        """Returns a folder such as `frwiki`, or else the wiki's first articles, streamed once."""
        if not re.fullmatch(r"[a-z]{2,12}(?:[-_][a-z]+)*", code := str(code).lower()):
            raise LexadaptError(f"{shown(code)} is no code of a Wikipedia, such as fr or pt")
        wiki = code.removesuffix("wiki").replace("-", "_") + "wiki"
        streamed = f"streamed/{wiki}-{max_words or 'all'}.xml.gz"
        if path := self._find(wiki) or self._find(streamed):
            return path
        logger.info("downloading %s", path := self._downloads / streamed)
        url = f"{self._host}/other/mediawiki_content_current/{wiki}/"
        stream_wikipedia(url, path, max_words, self._downloads / wiki, self._contact)
        return path

    def _find(self, name: str) -> Path | None:
        paths = (folder / name for folder in self._folders)
        return next((p for p in paths if p.is_file() or any(p.glob("*"))), None)
