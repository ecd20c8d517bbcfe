"""A study's untagged speech."""

import logging
from pathlib import Path

from lexadapt.corpus.identity import copied_dialogs
from lexadapt.corpus.partitions import by_dialog
from lexadapt.corpus.sentence import Sentence, load_sentences
from lexadapt.corpus.settings import Marks
from lexadapt.corpus.transcripts.reader import Options
from lexadapt.models.cutting import Cutter
from lexadapt.models.speech import spoken_words, write_speech
from lexadapt.written.settings import TokeniserRules

logger = logging.getLogger(__name__)


def gather(
    out: Path, corpus: Path, files: list[Path], rules: TokeniserRules, marks: Marks, encoding: str
) -> None:
    scored = [*load_sentences(corpus / "dev.jsonl"), *load_sentences(corpus / "test.jsonl")]
    if files:
        cutter, options = Cutter(rules, marks), Options(encoding=encoding)
        turns = [
            Sentence(str(f), "", words, [], [])
            for f in files
            for words in spoken_words([f], options, cutter)
        ]
        held = copied_dialogs(by_dialog(turns), by_dialog(scored))
        for file, dialog in held.items():
            logger.warning("%s repeats %s of dev or test, so it is left out", file, dialog)
    else:
        turns, held = (
            load_sentences(corpus / "pool.jsonl"),
            dict.fromkeys((s.dialog for s in scored), ""),
        )
    write_speech((turn.forms for turn in turns if turn.dialog not in held), out / "tokens.txt")
