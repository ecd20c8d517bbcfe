"""The one exception that reaches users."""


class LexadaptError(Exception):
    """Bad input or settings. The message names the file, the line and the cause where it can."""


def shown(value: object) -> str:
    """A user's value in a message: quoted, escaped, and short."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
