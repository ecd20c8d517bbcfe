"""A study's own untagged transcripts."""

import logging
from pathlib import Path

from lexadapt.corpus.identity import copied_dialogs
from lexadapt.corpus.partitions import by_dialog
from lexadapt.corpus.sentence import Sentence, load_sentences
from lexadapt.corpus.settings import Marks
from lexadapt.corpus.transcripts.reader import Options
from lexadapt.models.cutting import Cutter
from lexadapt.models.speech import spoken_words
from lexadapt.vectors.stream import write_speech
from lexadapt.written.settings import TokeniserRules

logger = logging.getLogger(__name__)


def gather_untagged(
    files: list[Path],
    dev: Path,
    test: Path,
    rules: TokeniserRules,
    marks: Marks,
    encoding: str,
    untagged: Path,
) -> None:
    cutter, options = Cutter(rules, marks), Options(encoding=encoding)
    turns = [
        Sentence(str(file), "", words, [], [])
        for file in files
        for words in spoken_words([file], options, cutter)
    ]
    scored = [*load_sentences(dev), *load_sentences(test)]
    copies = copied_dialogs(by_dialog(turns), by_dialog(scored))
    for file, dialog in copies.items():
        logger.warning("%s repeats %s of dev or test, so it is left out", file, dialog)
    write_speech((turn.forms for turn in turns if turn.dialog not in copies), untagged)
