"""simplemma's dictionaries, which give a form's lemma but know nothing of its tag."""

from functools import lru_cache

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_LOOKUP = DictionaryLookupStrategy()
# Where simplemma's code is not the standard one, or one dictionary serves several languages.
_THEIR_CODES = {"fil": "tl", "no": "nb", "sr": "hbs", "hr": "hbs", "bs": "hbs"}


def has_dictionary(language: str | None) -> bool:
    return _THEIR_CODES.get(language or "", language) in SUPPORTED_LANGUAGES


@lru_cache(maxsize=1 << 16)
def look_up(form: str, language: str) -> str | None:
    """Returns the form's lemma, or None if the language has no such word."""
    return _LOOKUP.get_lemma(form, _THEIR_CODES.get(language, language))
