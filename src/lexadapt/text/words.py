"""What counts as the same word, for the vectors, the taggers and W1-W4 alike."""

import re
import unicodedata

# Unicode files these under punctuation, but they are read aloud.
_SPOKEN_SIGNS = frozenset("%‰&@#§")
# Each is one character for one, so that a word is cut at the same places in either spelling.
ASCII_MARKS = str.maketrans(
    dict.fromkeys("’ʼ‘‛´`′＇", "'") | dict.fromkeys("\u2010\u2011\ufe63\uff0d", "-")
)
_TITLE = re.compile(r"(?![MH][mh]+\.)[A-Z][b-df-hj-np-tv-xz]{1,3}\.|(?:Prof|Mme|Mlle)\.")


def clean(text: str) -> str:
    """Compose accents and straighten the curly apostrophe; keep the case."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'")


def straighten(form: str) -> str:
    """`clean`, with ASCII's apostrophe and hyphen for any other in a word. Quotes stay apart."""
    if form.isalnum() or not any(map(str.isalnum, form)):
        return clean(form)
    return clean(form).translate(ASCII_MARKS)


def normalise(form: str) -> str:
    """The key of a word in V_task and V_emb. Stored models depend on it, so it never changes."""
    return clean(form).lower()


def is_punctuation(form: str) -> bool:
    return all(unicodedata.category(c)[0] == "P" and c not in _SPOKEN_SIGNS for c in form or " ")


def shape_flags(form: str) -> tuple[bool, bool, bool]:
    """The paper's three flags: a capital, a digit, a character that is neither letter nor digit."""
    return form != form.lower(), any(c.isdigit() for c in form), not form.isalnum()


def shared_letters(first: str, second: str) -> int:
    """Returns the length of the start that two words share."""
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def is_cut_off(form: str) -> bool:
    """Tells whether a word is spelt as a fragment, such as `th-` or `dis~`."""
    return form[-1:] in ("-", "~") and form[-2:-1].isalpha()


def is_title(form: str) -> bool:
    """Tells an abbreviation that stands before a name. Most have no vowel, as `Dr.` has none."""
    return bool(_TITLE.fullmatch(form))
