"""One HTTP transfer as a stream, which resumes where it broke."""

import hashlib
import io
import logging
from typing import Any

import requests
import tenacity
import urllib3

from lexadapt import __version__
from lexadapt.core.errors import LexadaptError

logger = logging.getLogger(__name__)

ATTEMPTS = 4  # in a row, with no byte gained
FIRST_WAIT_S = 1.0
_LONGEST_WAIT_S = 3600
_TIMEOUT_S = (15, 60)
_NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)


class TransferError(LexadaptError):
    def __init__(self, url: str, error: BaseException) -> None:
        response = getattr(error, "response", None)
        self.status: int | None = None if response is None else response.status_code
        cause = f"HTTP {self.status}" if self.status else "the connection failed"
        if self.status == 403:
            cause += "; the server may want your address as `contact` in the config"
        super().__init__(f"cannot download {url.rpartition('/')[2] or url} ({cause})")


class Transfer(io.RawIOBase):
    def __init__(self, url: str, contact: str | None) -> None:
        self.url, self.position, self.digest = url, 0, hashlib.sha256()
        self.size: int | None = None
        # Wikimedia refuses a library's default, and asks for `name/version (contact)`.
        about = contact or "research on part-of-speech tagging; one download a study"
        self._headers = {
            "User-Agent": f"lexadapt/{__version__} ({about})",
            "Accept-Encoding": "identity",
        }
        self._response: requests.Response | None = None
        self._version: str | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            before_sleep=lambda state: logger.info("attempt %d failed", state.attempt_number),
            reraise=True,
        )
        try:
            data = retrying(self._read, len(buffer))
        except _NETWORK_ERRORS as error:
            raise TransferError(self.url, error) from error
        buffer[: len(data)] = data
        self.position += len(data)
        self.digest.update(data)
        return len(data)

    def close(self) -> None:
        if self._response is not None:
            self._response.close()
        super().close()

    def _read(self, size: int) -> bytes:
        try:
            if self._response is None:
                self._response = self._open()
            return self._response.raw.read1(size, decode_content=True) or b""
        except _NETWORK_ERRORS:
            if self._response is not None:
                self._response.close()
            self._response = None
            raise

    def _open(self) -> requests.Response:
        resuming = {"Range": f"bytes={self.position}-"} if self.position else {}
        response = requests.get(
            self.url, headers=self._headers | resuming, stream=True, timeout=_TIMEOUT_S
        )
        response.raise_for_status()
        version = response.headers.get("ETag") or response.headers.get("Last-Modified")
        if not self.position:
            length = response.headers.get("Content-Length", "")
            self._version, self.size = version, int(length) if length.isdecimal() else None
        elif version != self._version:
            raise LexadaptError(f"{self.url} changed during the download: run again")
        # A server that cannot resume starts again.
        ahead = 0 if response.status_code == 206 else self.position
        while ahead:
            if not (skipped := response.raw.read1(min(ahead, 1 << 20), decode_content=True)):
                raise requests.ConnectionError("the file ends sooner than before")
            ahead -= len(skipped)
        return response


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code >= 500 or error.response.status_code in (408, 429)
    return isinstance(error, _NETWORK_ERRORS)


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    response = getattr(error, "response", None)
    if response is not None and (asked := response.headers.get("Retry-After")):
        try:
            return min(urllib3.Retry().parse_retry_after(asked), _LONGEST_WAIT_S)
        except urllib3.exceptions.InvalidHeader:
            logger.info("Retry-After is neither seconds nor a date: %r", asked)
    return FIRST_WAIT_S * 2.0 ** (state.attempt_number - 1)
