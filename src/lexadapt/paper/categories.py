"""Section 5, Table 1: four kinds of test words."""

from collections.abc import Callable, Container
from functools import cache

from lexadapt.text.privacy import disguised
from lexadapt.text.words import normalise

CATEGORIES = ("W1", "W2", "W3", "W4")


def category(form: str, v_task: Container[str], v_emb: Container[str]) -> str:
    word = normalise(form)
    if word in v_emb:
        return "W1" if word in v_task else "W2"
    return "W3" if word in v_task else "W4"


def categoriser(v_task: Container[str], v_emb: Container[str]) -> Callable[[str], str]:
    """The taggers know a long number or an address by its shape, so it counts as that."""
    return cache(lambda form: category(disguised(form), v_task, v_emb))
