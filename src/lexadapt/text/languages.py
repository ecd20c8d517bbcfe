"""Language codes, as users type them and as formats want them."""

from contextlib import suppress

from lexadapt.core.errors import LexadaptError, shown

_NEARLY_THE_SAME = 10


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


def declared_code(declared: str) -> str | None:
    """Takes a code or a name, as in `fra` or `french`. Returns None for any other value."""
    import langcodes

    if langcodes.tag_is_valid(declared):
        return langcodes.get(declared).language
    with suppress(LookupError):
        return langcodes.find(declared, "en").language
    return None


def are_one_language(first: str, second: str) -> bool:
    """Norwegian and Bokmål count as one, as do other codes of nearly the same speech."""
    import langcodes

    return first == second or langcodes.tag_distance(first, second) < _NEARLY_THE_SAME
