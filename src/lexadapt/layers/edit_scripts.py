"""A lemma as an edit of its form, so that a word never seen gets one too."""

from collections.abc import Callable

from lexadapt.text.words import shared_letters

UNCHANGED = "same\t\t"

_WITH_DOTLESS_I = ("tr", "az")  # languages in which I is the capital of ı


def _lower(form: str) -> str:
    """Returns the text in lower case. `str.lower` leaves a combining dot behind the İ."""
    return form.replace("İ", "i").lower()


# Of two that fit, the first is taken. So the lemma `MH` teaches no capitals to the filler `mh`.
_CASES: dict[str, Callable[[str], str]] = {
    "lower": _lower,
    "same": str,
    "title": str.capitalize,
    "upper": str.upper,
}


def script_of(form: str, lemma: str, language: str | None = None) -> str:
    """Returns the case, the ending to take off and the ending to add, parted by tabs."""
    stems = {case: shared_letters(_cased(form, case, language), lemma) for case in _CASES}
    case, stem = max(stems.items(), key=lambda pair: pair[1])
    return "\t".join([case, _cased(form, case, language)[stem:], lemma[stem:]])


def apply_script(script: str, form: str, language: str | None = None) -> str | None:
    """Returns the lemma, or None if the form lacks the ending or nothing would be left."""
    case, old, new = script.split("\t")
    cased = _cased(form, case, language)
    return (cased.removesuffix(old) + new or None) if cased.endswith(old) else None


def _cased(form: str, case: str, language: str | None) -> str:
    if case == "lower" and language in _WITH_DOTLESS_I:
        form = form.replace("I", "ı")
    return _CASES[case](form)
