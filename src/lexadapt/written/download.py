"""Fetching pinned files, and streaming a Wikipedia dump."""

import bz2
import gzip
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import tenacity
import urllib3
from tqdm import tqdm

from lexadapt import __version__
from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import atomic
from lexadapt.core.progress import progress
from lexadapt.written import dumps

logger = logging.getLogger(__name__)

# Wikimedia refuses a library's default.
USER_AGENT = f"lexadapt/{__version__} (research on part-of-speech tagging; one download a study)"
ATTEMPTS = 4
FIRST_WAIT_S = 1.0
_TIMEOUT_S = (15, 60)
_NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open}


def fetch(url: str, path: Path, sha256: str) -> None:
    """Download to `path`, unless it is there already."""

    def attempt(partial: Path) -> None:
        digest = hashlib.sha256()
        with _get(url) as response, partial.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm.wrapattr(file, "write", total=size, desc=path.name) as counted:
                for chunk in response.iter_content(1 << 16):
                    counted.write(chunk)
                    digest.update(chunk)
        if digest.hexdigest() != sha256:
            raise LexadaptError(
                f"{path.name} from {url} has the checksum {digest.hexdigest()}, not {sha256}"
            )

    if not path.exists():
        with atomic(path) as partial:
            _retry(lambda: attempt(partial), url, f"as {path}")


def stream_dump(url: str, path: Path, max_words: int | None, folder: Path) -> None:
    """Write the prose of a dump's first articles, and hang up once it holds `max_words`.

    `folder` is where a user could put the dump instead.
    """

    def attempt(partial: Path) -> None:
        words = 0
        with (
            _get(url) as response,
            gzip.open(partial, "wt", compresslevel=1, encoding="utf-8") as text,
            progress("Wikipedia", "words", max_words) as bar,
        ):
            response.raw.decode_content = True
            decompress = _DECOMPRESSORS.get(Path(urlsplit(url).path).suffix)
            xml: Any = decompress(response.raw) if decompress else response.raw
            for article in map(dumps.prose, dumps.articles(xml, url)):
                text.write(article + "\n")
                # Fewer than the tokeniser will count, so that it reaches the cap too.
                bar.update(count := sum(chunk[0].isalnum() for chunk in article.split()))
                words += count
                if max_words and words >= max_words:
                    return

    with atomic(path) as partial:
        try:
            _retry(lambda: attempt(partial), url, f"in the folder {folder}")
        except EOFError as error:
            raise LexadaptError(f"{url}: the dump is truncated ({error})") from error


@contextmanager
def _get(url: str) -> Iterator[requests.Response]:
    headers = {"User-Agent": USER_AGENT}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_S) as response:
        response.raise_for_status()
        yield response


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    return isinstance(error, _NETWORK_ERRORS)


def _retry(attempt: Callable[[], None], url: str, where: str) -> None:
    """Retry whole attempts: urllib3's own retries end once the body has begun."""
    try:
        tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=tenacity.wait_exponential(FIRST_WAIT_S),
            before_sleep=lambda state: logger.info("attempt %d failed", state.attempt_number),
            reraise=True,
        )(attempt)
    except _NETWORK_ERRORS as error:
        response = getattr(error, "response", None)
        cause = "the connection failed" if response is None else f"HTTP {response.status_code}"
        raise LexadaptError(
            f"cannot download {Path(urlsplit(url).path).name} ({cause}). "
            f"Fetch it from {url} and put it {where}"
        ) from error
