"""A starter's scores: from raw turns, by label, and on repairs and sentence starts."""

import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

import raw_turns
from raw_turns import Gold, f1

from lexadapt.cli.main import main
from lexadapt.config.loading import defaults
from lexadapt.corpus.layer_names import DISFLUENCY, RETRACED, SENTENCES
from lexadapt.corpus.reader import read_corpus
from lexadapt.corpus.sentence import Sentence, as_one_sentence, joined, untagged
from lexadapt.layers.annotation import annotate, with_turn_layers
from lexadapt.layers.choice import with_true_layers
from lexadapt.layers.turns import with_starts
from lexadapt.models.bundle import Bundle
from lexadapt.paper.partitions import hold_out
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.turn import Brackets, RawTurn

FILES = {
    "GUM": ["ud/en_gum-ud-dev.conllu"],
    "CHILDES": ["childes/Emma_Weist_eud_gold.conllu", "childes/Thomas_Thomas_eud_gold.conllu"],
    "French": ["ud/fr_parisstories-ud-dev.conllu", "ud/fr_rhapsodie-ud-dev.conllu"],
}
MEASURES = {
    "GUM": ("UPOS", "XPOS", "UFeats", "Lemmas", "LAS", "starts"),
    "CHILDES": ("UPOS", "Lemmas", "LAS"),
    "French": ("UPOS", "UFeats", "Lemmas", "LAS", "starts"),
}
Annotator = Callable[[list[str]], str]  # from the text of turns to CoNLL-U


def gold_of(corpus: str, data_dir: Path) -> list[Gold]:
    sentences = raw_turns.read(data_dir / name for name in FILES[corpus])
    return [s for s in sentences if corpus != "GUM" or raw_turns.SPOKEN_GUM.match(s.document)]


def by_the_command(model: Path) -> Annotator:
    def conllu(texts: list[str]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            (turns := Path(folder, "turns.txt")).write_text("\n".join(texts), encoding="utf-8")
            arguments = [model, turns, "--format", "text", "-o", output := Path(folder, "out")]
            main(["tag", *map(str, arguments), "--threads", "1"], standalone_mode=False)
            return output.read_text(encoding="utf-8")

    return conllu


def from_raw_turns(annotator: Annotator, gold: list[Gold], is_bare: bool) -> dict[str, float]:
    turns = list(raw_turns.turns(gold))
    if is_bare:
        turns = [[s for s in map(raw_turns.bare, turn) if s.rows] for turn in turns]
        turns = list(filter(None, turns))
    return raw_turns.ud_scores(turns, annotator(list(map(raw_turns.text_of, turns))))


def by_label(model: Bundle, gold: list[Gold]) -> Iterator[tuple[str, float]]:
    """On gold words and sentences, without punctuation."""
    sentences = [[row for row in sentence.words if row[3] != "PUNCT"] for sentence in gold]
    guesses = annotate(model.predictor, [as_one_sentence([row[1] for row in s]) for s in sentences])
    rows = [row for sentence in sentences for row in sentence]
    lemmas, features, relations = (
        [value for guess in guesses for value in guess.layers[name]]
        for name in ("lemma", "feats", "deprel")
    )
    wrong = [
        row[2].lower() != lemma.lower()
        for row, lemma in zip(rows, lemmas, strict=True)
        if row[3] in ("NOUN", "VERB", "ADJ") and row[2].lower() != row[1].lower()
    ]
    yield "wrong lemmas of inflected words", 100 * sum(wrong) / len(wrong)
    is_french = model.predictor.language == "fr"
    column, values = (5, features) if is_french else (7, relations)
    for label in ("Mood=Sub", "Tense=Fut") if is_french else ("vocative", "iobj"):
        right = {at for at, row in enumerate(rows) if label in row[column].split("|")}
        yield (
            f"F1 on {label}",
            f1(right, {n for n, x in enumerate(values) if label in x.split("|")}),
        )


def wrongly_cut(model: Bundle, gold: list[Gold]) -> tuple[int, int]:
    """Returns how many of `du` and `des` are cut wrongly, and how many there are."""
    cutter, wrong, total = Cutter(model.defaults.tokeniser, defaults().marks), 0, 0
    for sentence in gold:
        right = ["-" in row[0] for row in sentence.rows if row[1].lower() in ("du", "des")]
        tokens = cutter.cut(RawTurn("", 0, raw_turns.text_of([sentence])), Brackets.TEXT).tokens
        found = [len(token.words) > 1 for token in tokens if token.surface.lower() in ("du", "des")]
        wrong += sum(a != b for a, b in zip(right, found, strict=True))
        total += len(right)
    return wrong, total


@cache
def switchboard(data_dir: Path) -> tuple[list[Sentence], list[Sentence]]:
    """Returns the study's pool and its dev calls. The test calls are left out."""
    study = defaults().studies["switchboard"]
    calls = read_corpus([data_dir / name for name in study.train], study.layout)
    return hold_out(hold_out(calls, study.holdout.test)[0], study.holdout.dev)


def spoken_french(data_dir: Path) -> list[Sentence]:
    layout = defaults().studies["open-french"].layout
    return with_true_layers(read_corpus([data_dir / name for name in FILES["French"]], layout))


def bare_turns(sentences: list[Sentence]) -> list[Sentence]:
    """Returns each speaker's consecutive sentences as one turn, in lower case."""
    groups = groupby(sentences, lambda sentence: (sentence.dialog, sentence.turn))
    turns = (joined(list(map(with_starts, group))) for _, group in groups)
    return [turn._replace(forms=[form.lower() for form in turn.forms]) for turn in turns]


def turn_scores(gold: list[Sentence], guessed: list[Sentence]) -> tuple[float, float]:
    """Returns F1 on the retraced words, and on the sentence starts within turns."""

    def places(turns: list[Sentence], layer: str, value: object, first: int) -> set:
        return {
            (number, at)
            for number, turn in enumerate(turns)
            for at, found in enumerate(turn.values(layer))
            if found == value and at >= first
        }

    retraced = f1(*(places(side, DISFLUENCY, RETRACED, 0) for side in (gold, guessed)))
    return retraced, f1(*(places(side, SENTENCES, True, 1) for side in (gold, guessed)))


def by_the_model(model: Bundle, turns: list[Sentence]) -> list[Sentence]:
    return with_turn_layers(model.predictor, [untagged(turn.forms) for turn in turns])


def by_exact_repeats(turns: list[Sentence]) -> list[Sentence]:
    """The baseline: up to five words are retraced if they come again at once, or after a filler."""
    guesses = []
    for turn in turns:
        places = [at for at, form in enumerate(turn.forms) if form not in ("uh", "um", "euh")]
        words, labels = [turn.forms[at] for at in places], [None] * len(turn.forms)
        for first in range(len(words)):
            for end in range(first + 1, first + 6):
                if words[first:end] == words[end : 2 * end - first]:
                    for at in places[first:end]:
                        labels[at] = RETRACED
        guesses.append(untagged(turn.forms, {DISFLUENCY: labels}))
    return guesses
