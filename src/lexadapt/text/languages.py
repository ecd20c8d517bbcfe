"""Language codes, as users type them and as formats want them."""

from lexadapt.core.errors import LexadaptError, shown


def language_code(given: object) -> str:
    """Returns the shortest code of a language: `fr` for `fra`, `FR` or `fr-CA`."""
    import langcodes

    if langcodes.tag_is_valid(str(given)) and (code := langcodes.get(str(given)).language):
        return code
    raise LexadaptError(f"{shown(given)} is no code of a language, such as en, fr or pt")


def three_letter_code(language: str | None) -> str:
    """Returns the code of ISO 639-3, in which `und` stands for an unknown language."""
    import langcodes

    return langcodes.get(language or "und").to_alpha3()
