"""Punctuation, by UD's own validator."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from udtools import Validator

from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.marks_in_trees import with_lawful_marks


@st.composite
def trees(draw):
    """Any tree at all, in which a mark may be the root, a head, or cross an arc."""
    tags = [*draw(st.lists(st.sampled_from(["NOUN", "PUNCT"]), max_size=8)), "NOUN"]
    tags, order = draw(st.permutations(tags)), draw(st.permutations(range(len(tags))))
    heads, relations = [0] * len(tags), ["root"] * len(tags)
    for count, at in enumerate(order[1:], 1):
        heads[at] = draw(st.sampled_from(order[:count])) + 1
        relations[at] = draw(st.sampled_from(["dep", "punct"]))
    forms = ["," if tag == "PUNCT" else "dog" for tag in tags]
    return Sentence("", "", forms, tags, layers={"head": heads, "deprel": relations})


@pytest.fixture(scope="module")
def validator():
    return Validator(lang="ud", level=3, output=None)


@settings(max_examples=200)
@given(trees())
def test_marks_pass_level_3(validator, tmp_path_factory, tree):
    mended = with_lawful_marks(tree)
    words = zip(mended.forms, mended.tags, *map(mended.values, ("head", "deprel")), strict=True)
    rows = (
        f"{n}\t{w}\t{w}\t{t}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, t, h, r) in enumerate(words, 1)
    )
    path = tmp_path_factory.getbasetemp() / "tree.conllu"
    path.write_text(f"# sent_id = 1\n# text = {' '.join(tree.forms)}\n{''.join(rows)}\n")
    state = validator.validate_files([str(path)])
    assert state.passed(), path.read_text()
