"""Streaming Wikipedia: one dump, or the latest of Wikimedia's monthly exports."""

import datetime
import gzip
import io
import re
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import urlsplit
from xml.sax.saxutils import escape

from lexadapt.core.errors import LexadaptError
from lexadapt.core.progress import progress
from lexadapt.downloads.transfer import Transfer, TransferError
from lexadapt.io.files import COMPRESSORS, html_error, is_html, peek
from lexadapt.io.outputs import atomic
from lexadapt.written import dumps
from lexadapt.written.sources import first_page
from lexadapt.written.wikitext import prose

_MONTHS_BACK = 12
_EXPORTS = re.compile(r"/$|/mediawiki_content_current/[^/]+$")
_LISTED = re.compile(r"^([0-9a-f]{64}) +\*?(?:\./)?([\w.-]+\.xml[\w.-]*)\s*$", re.MULTILINE)


class DumpPart(NamedTuple):
    url: str
    sha256: str | None


def stream_wikipedia(
    url: str, path: Path, max_words: int | None, folder: Path, contact: str | None = None
) -> str | None:
    """Save the first articles, and hang up once they hold `max_words`. Returns the export's month.

    Their markup is saved, so that a change to how it is read needs no new download. `folder` is
    where a user could put a dump instead.
    """
    parts = [DumpPart(url, None)]
    try:
        month = None
        if _EXPORTS.search(url):
            parts = [DumpPart(_whole_dump(url), None)]  # to advise, if no export is found
            month, parts = _latest_export(url, contact)
        with (
            atomic(path) as partial,
            gzip.open(partial, "wt", compresslevel=1, encoding="utf-8") as dump,
        ):
            _copy(parts, dump, max_words, contact)
    except LexadaptError as error:
        name = Path(urlsplit(parts[0].url).path).name
        raise LexadaptError(
            f"{error}. Fetch {parts[0].url} in some other way, save it as {folder / name}, and run "
            "this again. Any other dump or plain text in that folder serves too"
        ) from error
    return month


def _whole_dump(exports: str) -> str:
    """Returns the URL of the wiki's latest dump, on the same host as its exports."""
    parent, _, wiki = exports.rstrip("/").rpartition("/")
    host = parent.removesuffix("/other/mediawiki_content_current")
    return f"{host}/{wiki}/latest/{wiki}-latest-pages-articles.xml.bz2"


def _copy(parts: list[DumpPart], dump: IO[str], max_words: int | None, contact: str | None) -> None:
    words = 0
    dump.write("<mediawiki>\n")
    with progress("Wikipedia", "words", max_words) as bar:
        for part in parts:
            with closing(_articles(part, contact)) as articles:
                for article in articles:
                    dump.write(
                        f"<page><ns>0</ns><revision><text>{escape(article)}</text></revision></page>\n"
                    )
                    # Fewer than the tokeniser will count, so that it reaches the cap too.
                    bar.update(count := sum(chunk[0].isalnum() for chunk in prose(article).split()))
                    words += count
                    if max_words and words >= max_words:
                        break
            if max_words and words >= max_words:
                break
    dump.write("</mediawiki>\n")


def _articles(part: DumpPart, contact: str | None) -> Generator[str, None, None]:
    with Transfer(part.url, contact) as transfer:
        start, stream = peek(io.BufferedReader(transfer), 200)
        if is_html(start):
            raise html_error(part.url)
        decompress = COMPRESSORS.get(Path(urlsplit(part.url).path).suffix)
        try:
            yield from dumps.articles(decompress(stream) if decompress else stream, part.url)
        except (EOFError, OSError) as error:
            raise LexadaptError(
                f"{part.url}: the dump is truncated or damaged ({error})"
            ) from error
        if part.sha256 not in (None, transfer.digest.hexdigest()):
            raise LexadaptError(f"{part.url} does not have the checksum that its export lists")


def _latest_export(wiki: str, contact: str | None) -> tuple[str, list[DumpPart]]:
    """An export is whole once its list of checksums exists."""
    month = datetime.date.today().replace(day=1)
    for _ in range(_MONTHS_BACK + 1):
        folder = f"{wiki.rstrip('/')}/{month}/xml/bzip2"
        if (listing := _listing(f"{folder}/SHA256SUMS", contact)) is not None:
            if not (listed := _LISTED.findall(listing)):
                raise LexadaptError(f"{folder}/SHA256SUMS lists no part of a dump")
            listed.sort(key=lambda entry: (first_page(entry[1]), entry[1]))
            return str(month), [DumpPart(f"{folder}/{name}", digest) for digest, name in listed]
        month = (month - datetime.timedelta(days=1)).replace(day=1)
    raise LexadaptError(f"{wiki} has no whole export of the last {_MONTHS_BACK} months (HTTP 404)")


def _listing(url: str, contact: str | None) -> str | None:
    try:
        with Transfer(url, contact) as transfer:
            content = io.BufferedReader(transfer).read(1 << 24)
    except TransferError as error:
        if error.status == 404:
            return None
        raise
    if is_html(content):
        raise html_error(url)
    return content.decode(errors="replace")
