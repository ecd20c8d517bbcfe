"""How far `lexadapt measure` is from CLAN's MLU, on twelve children's narratives.

They are measured as transcribed, and again as bare turns: what a speaker says at a stretch, in
lower case, with no punctuation and no code. It needs the English model of `starters.py`.
"""

import measure  # isort: skip

import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pandas as pd

import lexadapt
from lexadapt.text.words import is_punctuation


def bare(narrative: Path) -> str:
    lines = []
    for speaker, turns in groupby(lexadapt.read_turns(narrative), lambda turn: turn.speaker):
        words = (word for turn in turns for word in turn.text.lower().split())
        lines.append(f"{speaker}\t{' '.join(x for x in words if not is_punctuation(x))}\n")
    return "speaker\ttext\n" + "".join(lines)


def differences(files: list[Path], clan: pd.DataFrame) -> Iterator[float]:
    """Yields the mean distance and the mean difference, in words and then in morphemes."""
    ours = lexadapt.measure(measure.STARTERS / "en.model", files, speaker="CHI")
    ours.index = [int(Path(file).stem) for file in ours["file"]]
    for unit in ("words", "morphemes"):
        gaps = ours[f"mlu_{unit}"] - clan[unit] / clan["utterances"]
        yield from (gaps.abs().mean(skipna=False), gaps.mean())


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    folder = options.data_dir / "narratives"
    narratives = sorted(folder.glob("*.cha"))
    clan = pd.read_csv(folder / "clan.tsv", sep="\t", index_col="session")
    rows = [["CHAT", *differences(narratives, clan)]]
    with tempfile.TemporaryDirectory() as scratch:
        tables = [Path(scratch, f"{narrative.stem}.tsv") for narrative in narratives]
        for table, narrative in zip(tables, narratives, strict=True):
            table.write_text(bare(narrative), encoding="utf-8")
        rows.append(["bare turns", *differences(tables, clan)])
    measure.table("mlu", "input words_off words_bias morphemes_off morphemes_bias", rows, options)
