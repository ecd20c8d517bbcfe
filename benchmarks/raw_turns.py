"""Gold treebanks as the raw turns that users give, and UD's scores of what is made of those."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from udtools import udeval

from lexadapt.corpus.conllu import with_features_of_misc
from lexadapt.corpus.heads import upwards

WORDS_PER_TURN = 60
SPOKEN_GUM = re.compile(r"GUM_(conversation|vlog|podcast|court)")
Rows = list[list[str]]  # a sentence's lines of CoNLL-U, as cells


class Gold(NamedTuple):
    document: str
    speaker: str
    rows: Rows

    @property
    def words(self) -> Rows:
        return [row for row in self.rows if row[0].isdigit()]


def read(paths: Iterable[Path]) -> Iterator[Gold]:
    for path in paths:
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            comments = dict(re.findall(r"(?m)^# (sent_id|speaker) = (.*)", block))
            rows = [line.split("\t") for line in block.splitlines() if re.match(r"[\d-]+\t", line)]
            for row in rows:
                row[5] = with_features_of_misc(row[5], row[9])
            # Each sentence of CHILDES has a bare number, and so is a document and a turn alone.
            document = re.sub(r"[-_]\d+[a-z]*$", "", comments["sent_id"])
            yield Gold(document, comments.get("speaker", ""), rows)


def turns(sentences: Iterable[Gold]) -> Iterator[list[Gold]]:
    for _, group in groupby(sentences, lambda gold: (gold.document, gold.speaker)):
        turn: list[Gold] = []
        for sentence in group:
            turn.append(sentence)
            if sum(len(gold.words) for gold in turn) >= WORDS_PER_TURN:
                yield turn
                turn = []
        if turn:
            yield turn


def bare(gold: Gold) -> Gold:
    """Returns the sentence as a recogniser gives it: in lower case, and with no punctuation."""
    heads = [int(row[6]) for row in gold.words]
    kept = [int(row[0]) for row in gold.words if row[3] != "PUNCT"]
    numbers = {old: new for new, old in enumerate(kept, 1)}
    rows: Rows = []
    for number, form, *cells in gold.rows:
        if not all(int(old) in numbers for old in number.split("-")):
            for row in rows[-3:]:  # the words before a mark keep a space after them
                if int(row[0].split("-")[-1]) == len(
                    [n for n in kept if n < int(number.split("-")[0])]
                ):
                    row[9] = "_"
            continue
        if number.isdigit():
            above = (word for word in upwards(int(cells[4]), heads) if word in numbers)
            cells[4] = str(numbers.get(next(above, 0), 0))
        rows.append(
            ["-".join(str(numbers[int(n)]) for n in number.split("-")), form.lower(), *cells]
        )
    return gold._replace(rows=rows)


def text_of(turn: list[Gold]) -> str:
    pieces = []
    for gold in turn:
        spelt = 0
        for row in gold.rows:
            if (last := int(row[0].split("-")[-1])) > spelt:
                pieces.append(row[1] if "SpaceAfter=No" in row[9] else f"{row[1]} ")
                spelt = last
        pieces[-1] = f"{pieces[-1].rstrip()} "
    return "".join(pieces).strip()


def ud_scores(gold: list[list[Gold]], conllu: str) -> dict[str, float]:
    """Returns 100 - F1 for each of UD's measures, and F1 for the starts within turns."""
    blocks = (block.splitlines() for block in conllu.strip().split("\n\n"))
    found = [[line.split("\t") for line in block if line[0] != "#"] for block in blocks]
    right, guessed = _load(sentence.rows for turn in gold for sentence in turn), _load(found)
    scores = {name: 100 - 100 * s.f1 for name, s in udeval.evaluate(right, guessed).items()}
    firsts = iter(right.sentences)
    of_turns = {[next(firsts).start for _ in turn][0] for turn in gold}  # noqa: RUF015
    starts, guesses = ({s.start for s in side.sentences} - of_turns for side in (right, guessed))
    return scores | {"starts": f1(starts, guesses)}


def f1(right: set, guessed: set) -> float:
    return 200 * len(right & guessed) / (len(right) + len(guessed)) if right else float("nan")


def _load(sentences: Iterable[Rows]) -> "udeval.UDRepresentation":
    lines = [
        line
        for rows in sentences
        for line in (*("\t".join([*r[:2], r[2].lower(), *r[3:8], "_", "_"]) for r in rows), "")
    ]
    return udeval.load_conllu(io.StringIO("\n".join(lines) + "\n"), "", {})
