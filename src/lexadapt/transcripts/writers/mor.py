"""CHAT's tiers %mor and %gra, in TalkBank's style for Universal Dependencies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lexadapt.corpus.heads import upwards
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.trees import as_one_tree
from lexadapt.text.words import is_punctuation

_FEATURES = ("VerbForm", "Mood", "Tense", "Definite", "PronType", "Case", "Gender", "Degree")
_NOT_IN_A_LEMMA = re.compile(r"[^\w']+")


class Item(NamedTuple):
    """The words of a sentence that one word of the main line stands for."""

    words: Sequence[int]
    is_compound: bool = False  # then they are analysed as one; else each is a clitic of the first


def dependent_tiers(sentence: Sentence, items: Sequence[Item], terminator: str) -> list[str]:
    """Returns both lines, or none if there is no word to analyse."""
    if all(is_punctuation(sentence.forms[at]) for item in items for at in item.words):
        return []
    lemmas, by_item = list(sentence.layers[LEMMA]), []
    for words, is_compound in items:
        spoken = [at for at in words if not is_punctuation(sentence.forms[at])] or [words[0]]
        if is_compound and spoken[1:]:
            top = min(spoken, key=lambda at: len(list(upwards(at + 1, sentence.layers[HEAD]))))
            lemmas[top] = "_".join(sentence.layers[LEMMA][at] for at in spoken)
            spoken = [top]
        by_item.append(spoken)
    mor = ["~".join(_analysis(sentence, at, lemmas[at]) for at in words) for words in by_item]
    kept = {at for words in by_item for at in words}
    tree = as_one_tree(sentence.only([at in kept for at in range(len(lemmas))]))
    arcs = [
        (head, relation.upper().replace(":", "-") if head else "ROOT")
        for head, relation in zip(tree.layers[HEAD], tree.layers[DEPREL], strict=True)
    ]
    if terminator:
        mor.append(terminator)
        arcs.append((tree.layers[HEAD].index(0) + 1, "PUNCT"))
    gra = (f"{number}|{head}|{relation}" for number, (head, relation) in enumerate(arcs, 1))
    return [f"%mor:\t{' '.join(mor)}", f"%gra:\t{' '.join(gra)}"]


def _analysis(sentence: Sentence, at: int, lemma: str) -> str:
    """Returns a word's item of %mor, such as `aux|be-Fin-Ind-Pres-S3`."""
    if is_punctuation(sentence.forms[at]):
        return "cm|cm"
    upos = sentence.layers.get("upos", sentence.tags)[at]
    features = dict(item.partition("=")[::2] for item in sentence.layers[FEATS][at].split("|"))
    values = [features[name] for name in _FEATURES if features.get(name, "Pos") != "Pos"]
    if "Person" in features:
        values.append(features.get("Number", "")[:1] + features["Person"])
    elif features.get("Number") == "Plur":
        values.append("Plur")
    stem = _NOT_IN_A_LEMMA.sub("_", lemma).strip("_") or "symbol"
    return "-".join([f"{upos.lower()}|{stem}", *values])
