"""The paper's Table 1: four kinds of test words."""

from collections.abc import Container

from lexadapt.core.words import normalise

CATEGORIES = ("W1", "W2", "W3", "W4")


def category(form: str, v_task: Container[str], v_emb: Container[str]) -> str:
    word = normalise(form)
    if word in v_emb:
        return "W1" if word in v_task else "W2"
    return "W3" if word in v_task else "W4"
