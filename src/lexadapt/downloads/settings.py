"""A file to fetch, pinned by its content."""

from typing import Literal

from pydantic import Field

from lexadapt.core.settings import Settings


class Download(Settings):
    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    # What the checksum is of: the file, its text once decompressed, or Switchboard's tagged words.
    content: Literal["bytes", "text", "swda"] = "bytes"
    members: str | None = None  # of a tar archive, to be joined
    if_gone: str | None = None  # advice for when the URL fails
