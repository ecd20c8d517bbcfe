"""CHAT's tiers %mor and %gra, spelt as TalkBank spells them, since CLAN counts by the spelling."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lexadapt.corpus.heads import upwards
from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, LEMMA
from lexadapt.corpus.sentence import Sentence
from lexadapt.layers.trees import as_one_tree
from lexadapt.text.words import is_punctuation, straighten
from lexadapt.transcripts.chat.utterances import Said, Utterance

FOREIGN, COMMA = "L2|xxx", "cm|cm"
_OF_A_VERB = ("VerbForm", "Aspect", "Mood", "Tense", "Polarity")
_FEATURES = {  # by the universal tag, in their order
    "VERB": _OF_A_VERB,
    "AUX": _OF_A_VERB,
    "PRON": ("PronType", "Case", "Reflex"),
    "DET": ("Gender", "Definite", "PronType", "Number"),
    "NOUN": ("Gender", "Number", "Case"),
    "PROPN": ("Gender", "Number", "Case"),
    "ADJ": ("Degree", "Case"),
    "ADV": ("Degree",),
}
_RESPELT = {"Pos": "", "Sing": "", "Yes": "reflx"}
_NOT_IN_A_LEMMA = re.compile(r"[^\w']+")
_HAS_TWO_MORPHEMES = re.compile(
    r"~part\|s\b|-Plur|-Past(?!.*-Irr)|-Part\b.*-Pres|^aux\|.*~part\|not|^(noun|pron)\|.*~aux\|"
)


class Item(NamedTuple):
    text: str  # such as `pron|it-Prs-S3~aux|be-Fin-Ind-Pres-S3`
    places: list[int]  # of the word behind each of its parts
    lemmas: list[str]

    @property
    def morphemes(self) -> int:
        """Counts as CLAN does in English: two at most, and none for a third person's -s."""
        return 2 if _HAS_TWO_MORPHEMES.search(self.text) else 1


def items(utterance: Utterance, language: str | None) -> list[Item]:
    """Returns none if there is no word to analyse."""
    analysed = [said for said in utterance.said if said.has_item]
    if not any(said.word.is_word for said in analysed):
        return []
    return [_item(said, utterance.sentence, language) for said in analysed]


def _item(said: Said, sentence: Sentence, language: str | None) -> Item:
    if not said.word.is_word:
        return Item(COMMA, [said.places[0]], [])
    places = [at for at in said.places if not is_punctuation(sentence.forms[at])]
    lemmas = [sentence.layers[LEMMA][at] for at in places]
    clitics = [at for at in places[1:] if straighten(sentence.forms[at]) in ("'s", "n't")]
    if said.word.language or (said.word.is_compound and places[1:]):
        parts = [at for at in places if at not in clitics]
        heads = sentence.layers.get(HEAD)
        top = min(parts, key=lambda at: len(list(upwards(at + 1, heads))) if heads else -at)
        if said.word.language:
            return Item(FOREIGN, [top], [])
        lemma = "_".join(sentence.layers[LEMMA][at] for at in parts)
        places, lemmas = [top, *clitics], [lemma, *(sentence.layers[LEMMA][at] for at in clitics)]
    analyses = [_analysis(sentence, *pair, language) for pair in zip(places, lemmas, strict=True)]
    last = said.places[-1]
    if language == "en" and sentence.forms[last] in ("'", "’") and said.word.text[-2:-1] == "s":
        places, analyses = [*places, last], [*analyses, "part|s"]  # as in `kids'`
    return Item("~".join(analyses), places, lemmas)


def _analysis(sentence: Sentence, at: int, lemma: str, language: str | None) -> str:
    """Returns a word's part of an item, such as `verb|go-Fin-Ind-Past-S3-Irr`."""
    form, upos = straighten(sentence.forms[at]), sentence.layers.get("upos", sentence.tags)[at]
    if language == "en" and upos == "PART" and form.lower() == "'s":
        return "part|s"
    features = dict(item.partition("=")[::2] for item in sentence.layers[FEATS][at].split("|"))
    values = [
        _RESPELT.get(features.get(x, ""), features.get(x, "")) for x in _FEATURES.get(upos, ())
    ]
    values += _agreement(upos, features)
    is_past = language == "en" and upos in ("VERB", "AUX") and features.get("Tense") == "Past"
    if is_past and not is_regular_past(form, sentence.layers[LEMMA][at]):
        values.append("Irr")
    stem = _NOT_IN_A_LEMMA.sub("_", lemma).strip("_") or "symbol"
    return "-".join([f"{upos.lower()}|{stem}", *(x.replace(",", "") for x in values if x)])


def _agreement(upos: str, features: Mapping[str, str]) -> Iterator[str]:
    """A verb that is not finite has a bare S, which KIDEVAL and DSS look for."""
    if upos in ("VERB", "AUX") or (upos == "PRON" and {"Person", "Number"} & features.keys()):
        yield features.get("Number", "S")[:1] + features.get("Person", "")


def is_regular_past(form: str, lemma: str) -> bool:
    """Tells whether an English form is its lemma with -ed, as `stopped`, `tried` and `goed` are."""
    form, lemma = form.lower(), lemma.lower()
    stems = {lemma, lemma.removesuffix("e"), lemma + lemma[-1:], f"{lemma}k", f"{lemma[:-1]}i"}
    lacks_a_lemma = form == lemma and len(form) > len("shed")
    return form.endswith("ed") and (form[:-2] in stems or lacks_a_lemma)


def dependent_tiers(utterance: Utterance, terminator: str, language: str | None) -> list[str]:
    if not (analysed := items(utterance, language)):
        return []
    kept, sentence = {at for item in analysed for at in item.places}, utterance.sentence
    tree = as_one_tree(sentence.only([at in kept for at in range(len(sentence.forms))]))
    arcs = [
        (head, relation.upper().replace(":", "-") if head else "ROOT")
        for head, relation in zip(tree.layers[HEAD], tree.layers[DEPREL], strict=True)
    ]
    arcs.append((tree.layers[HEAD].index(0) + 1, "PUNCT"))
    gra = (f"{number}|{head}|{relation}" for number, (head, relation) in enumerate(arcs, 1))
    mor = " ".join(item.text for item in analysed)
    return [f"%mor:\t{mor} {terminator or '.'}", f"%gra:\t{' '.join(gra)}"]
