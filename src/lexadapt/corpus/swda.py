"""The Switchboard Dialog Act Corpus, as one zip of CSV files: its calls in order of time."""

import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.layer_names import DISFLUENCY, FILLER, FLUENT, FRAGMENT, RETRACED
from lexadapt.corpus.rows import Break, Comment, Row, WordRow
from lexadapt.corpus.swda_markup import aligned, disfluencies
from lexadapt.io.zips import ZIP_DAMAGE, open_zip

PUNCTUATION = (",", ".", ":", "``", "''")
_CALL = re.compile(r"swda/sw\d\dutt/sw_\d+_(\d+)\.utt\.csv")
# A leading ^ marks a typo; what follows another ^, or a |, is a second opinion.
_TAG = re.compile(r"\^?([^^|]*)")
_LAYERS = {label: {DISFLUENCY: label} for label in (FLUENT, RETRACED, FILLER, FRAGMENT, "")}
_BLANK_ROW = {"caller": "", "text": ""}


def parse(path: Path) -> Iterator[Row]:
    for call, rows in _calls(path):
        yield Comment(f"# newdoc id = sw{call}")
        marked = disfluencies([(row["caller"], row["text"]) for row in rows])
        for number, (row, of_row) in enumerate(zip(rows, marked, strict=True), 2):
            words = tagged_words(row["pos"])
            labels = aligned([form for form, _ in words], of_row)
            for (form, tag), label in zip(words, labels, strict=True):
                yield WordRow(
                    number, form, tag, column=5, layers=_LAYERS[label], turn=row["caller"]
                )
            yield Break()


def content_digest(path: Path) -> str:
    """Returns a digest of the corpus's spoken words and tags, however the zip was packed."""
    digest = hashlib.sha256()
    for _, rows in _calls(path):
        for words in (tagged_words(row["pos"]) for row in rows):
            if line := " ".join(f"{form}/{tag}" for form, tag in words if tag not in PUNCTUATION):
                digest.update(f"{line}\n".encode())
    return digest.hexdigest()


def _calls(path: Path) -> Iterator[tuple[int, list[dict[str, str]]]]:
    try:
        with open_zip(path) as archive:
            metadata = _rows(archive, "swda/swda-metadata.csv")
            days = {int(row["conversation_no"]): int(row["talk_day"]) for row in metadata}
            members = {int(m[1]): m[0] for m in map(_CALL.fullmatch, archive.namelist()) if m}
            for call in sorted(members, key=lambda call: (days[call], call)):
                yield call, [_BLANK_ROW | row for row in _rows(archive, members[call])]
    except (*ZIP_DAMAGE, csv.Error) as error:
        raise LexadaptError(f"{path}: damaged, or not the corpus's swda.zip ({error})") from error


def _rows(archive: zipfile.ZipFile, name: str) -> list[dict[str, str]]:
    with archive.open(name) as member:
        return list(csv.DictReader(io.TextIOWrapper(member, "utf-8", newline="")))


def tagged_words(text: str) -> list[tuple[str, str]]:
    """The brackets around noun phrases have no slash, and so no form."""
    items = (item.rpartition("/") for item in text.split())
    return [(form, _TAG.findall(tag)[0]) for form, _, tag in items if form]
