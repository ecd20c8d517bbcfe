"""The one exception that reaches users."""


class LexadaptError(Exception):
    """Bad input or settings. The message names the file, the line and the cause where it can."""
