"""What counts as the same word, for the vectors, the taggers and W1-W4 alike."""

import unicodedata

MAX_SENTENCE_WORDS = 10_000

# Unicode files these under punctuation, but they are read aloud.
_SPOKEN_SIGNS = frozenset("%‰&@#§")


def clean(text: str) -> str:
    """Compose accents and straighten apostrophes; keep the case."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'")


def normalise(form: str) -> str:
    """The key of a word in V_task and V_emb."""
    return clean(form).lower()


def is_punctuation(form: str) -> bool:
    return all(unicodedata.category(c)[0] == "P" and c not in _SPOKEN_SIGNS for c in form or " ")


def shape_flags(form: str) -> tuple[bool, bool, bool]:
    """The paper's three flags: a capital, a digit, a character that is neither letter nor digit."""
    return form != form.lower(), any(c.isdigit() for c in form), not form.isalnum()
