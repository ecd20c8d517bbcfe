"""The exceptions that reach users. All are a LexadaptError."""

from collections.abc import Sequence


class LexadaptError(Exception):
    """Bad input or settings. The message names the file, the line and the cause where it can."""


class EncodingError(LexadaptError):
    """A file is not in the encoding that was assumed. `option` is how a user names another."""

    def __init__(self, place: str, encoding: str, option: str | None = "--encoding") -> None:
        super().__init__(place, encoding, option)
        self.place, self.encoding, self.option = place, encoding, option

    def __str__(self) -> str:
        advice = f"Name its encoding with {self.option}, such as cp1252, latin-1 or utf-16"
        return f"{self.place}: not {self.encoding} text. {advice if self.option else 'Save it so'}"


class SeveralErrors(LexadaptError):
    def __init__(self, errors: Sequence[LexadaptError]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "\n  ".join([f"{len(self.errors)} files have faults:", *map(str, self.errors)])


def raise_all(errors: Sequence[LexadaptError]) -> None:
    if errors:
        raise errors[0] if len(errors) == 1 else SeveralErrors(errors)


def shown(value: object) -> str:
    """A user's value in a message: quoted, escaped, and short."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
