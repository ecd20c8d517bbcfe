"""A lemma as an edit of its form, so that a word never seen gets one too."""

from collections.abc import Callable

# Of two that fit, the first is taken. So the lemma `MH` teaches no capitals to the filler `mh`.
_CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "same": str,
    "title": str.capitalize,
    "upper": str.upper,
}
UNCHANGED = "same\t\t"


def script_of(form: str, lemma: str) -> str:
    """Returns the case, the ending to take off and the ending to add, parted by tabs."""
    stems = {case: _shared_letters(change(form), lemma) for case, change in _CASES.items()}
    case, stem = max(stems.items(), key=lambda pair: pair[1])
    return "\t".join([case, _CASES[case](form)[stem:], lemma[stem:]])


def _shared_letters(first: str, second: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def apply_script(script: str, form: str) -> str | None:
    """Returns None if the form lacks the ending, or if nothing would be left."""
    case, old, new = script.split("\t")
    cased = _CASES[case](form)
    return (cased.removesuffix(old) + new or None) if cased.endswith(old) else None
