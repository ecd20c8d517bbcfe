"""Switchboard's markup of disfluencies, as in `[ I want, + {F uh, } I need ]`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from lexadapt.corpus.layer_names import FILLER, FLUENT, FRAGMENT, RETRACED
from lexadapt.text.words import is_cut_off

Marked = list[list[str]]  # a row's words, each as [its letters, its label]

_NO_SPEECH = re.compile(r"<<[^<>]*>>|<[^<>]*>|\*.*")  # events, and a transcriber's remarks
_ITEM = re.compile(r"\{[A-Z]|[\[\]+}]|[^\s\[\]{}+]+")
_NO_LETTER = re.compile(r"[\W_]+")


def disfluencies(rows: Sequence[tuple[str, str]]) -> list[Marked]:
    """Takes a call's rows as (caller, text). A bracket goes on across a caller's rows."""
    words: dict[str, Marked] = defaultdict(list)
    # For each open `[`: the number of its first word, or None once its `+` has come.
    brackets: dict[str, list[int | None]] = defaultdict(list)
    by_row = []
    for caller, text in rows:
        said, opened, is_filler = words[caller], brackets[caller], False
        first_of_row = len(said)
        for item in _ITEM.findall(_NO_SPEECH.sub(" ", text)):
            if item == "[":
                opened.append(len(said))
            elif item == "+" and opened and opened[-1] is not None:
                # Only now are they retraced, as a few brackets never get their `+`.
                for word in said[opened[-1] :]:
                    word[1] = RETRACED if word[1] == FLUENT else word[1]
                opened[-1] = None
            elif item == "]":
                del opened[-1:]
            elif item[0] in "{}":
                is_filler = item == "{F"
            elif letters := _letters(item):
                is_fragment = is_cut_off(item.rstrip(",.?"))
                said.append([letters, FILLER if is_filler else FRAGMENT if is_fragment else FLUENT])
        by_row.append(said[first_of_row:])
    return by_row


def aligned(forms: Sequence[str], marked: Marked) -> list[str]:
    """Returns each tagged word's label, which is empty if the marked text lacks the word.

    The two are cut differently, as in `don't` and `do n't`, so their letters are aligned.
    """
    labels = [label for letters, label in marked for _ in letters]
    words = list(map(_letters, forms))
    ours, theirs = "".join(words), "".join(letters for letters, _ in marked)
    if ours != theirs:
        matched = [""] * len(ours)
        for a, b, size in SequenceMatcher(None, ours, theirs, False).get_matching_blocks():
            matched[a : a + size] = labels[b : b + size]
        labels = matched
    found, at = [], 0
    for letters in words:
        found.append(labels[at] if letters else FLUENT)
        at += len(letters)
    return found


def _letters(word: str) -> str:
    return word.lower() if word.isalpha() else _NO_LETTER.sub("", word).lower()
