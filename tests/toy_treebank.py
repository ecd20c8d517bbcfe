"""A toy language with every layer, written by a small grammar."""

import random

from helpers import TINY

VERBS = ["walk", "call", "help", "pull", "ask", "kick", "lift", "mark", "paint", "fill"]
NOUNS = ["dog", "cat", "printer", "clerk", "car", "door", "friend", "lamp", "book", "bird"]
NAMES = [("Ada", "Moreau"), ("Bo", "Lind"), ("Kim", "Ito")]


def _phrase(chance, first, verb, relation):
    """Returns two rows of form, lemma, UPOS, XPOS, features, head, relation and name label."""
    if chance.random() < 0.3:
        given, family = chance.choice(NAMES)
        return [
            (given, given, "PROPN", "NNP", "_", verb, relation, "B-PER"),
            (family, family, "PROPN", "NNP", "_", first, "flat:name", "I-PER"),
        ]
    noun, ending = chance.choice(NOUNS), chance.choice(["", "s"])
    number = "Number=Plur" if ending else "Number=Sing"
    return [
        ("the", "the", "DET", "DT", "Definite=Def|PronType=Art", first + 1, "det", "O"),
        (noun + ending, noun, "NOUN", "NN" + ending.upper(), number, verb, relation, "O"),
    ]


def sentences(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        verb = chance.choice(VERBS)
        rows = _phrase(chance, 1, 3, "nsubj")
        rows.append((verb + "ed", verb, "VERB", "VBD", "Tense=Past|VerbForm=Fin", 0, "root", "O"))
        rows += _phrase(chance, 4, 3, "obj")
        yield [*rows, (".", ".", "PUNCT", ".", "_", 3, "punct", "O")]


def conllu(count, seed, tags_alone=False):
    text = ""
    for number, rows in enumerate(sentences(count, seed), 1):
        text += f"# sent_id = {number}\n# text = {' '.join(row[0] for row in rows)}\n"
        for position, (form, *cells, _) in enumerate(rows, 1):
            cells = ["_", cells[1], *"____"] if tags_alone else cells
            text += "\t".join(map(str, [position, form, *cells, "_", "_"])) + "\n"
        text += "\n"
    return text


def table(count, seed):
    blocks = ("".join(f"{r[0]},{r[2]},{r[7]}\n" for r in rows) for rows in sentences(count, seed))
    return "word,pos,Entity\n" + "\n".join(blocks)


def text(count, seed):
    return "".join(" ".join(row[0] for row in rows) + "\n" for rows in sentences(count, seed))


def as_english_starter(folder):
    """Writes `data/` and `toy.yaml`, with which `starter en` takes seconds."""
    for name, content in {
        "data/toy.conllu": conllu(1200, seed=1),
        "data/enwiki/text.txt": text(500, seed=2),
        "toy.yaml": TINY.read_text().replace(
            "{at_10k_words: 6}}", "{at_10k_words: 9, at_least: 6}}"
        )
        + "starters: {en: {spoken: [], written: toy.conllu, untagged: []}}\n",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
