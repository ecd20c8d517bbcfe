"""The untagged speech that some experiments learn from."""

import logging
from collections.abc import Sequence
from pathlib import Path

from lexadapt.corpus.identity import copied_dialogs
from lexadapt.corpus.sentence import Sentence, by_dialog, load_sentences
from lexadapt.text.words import straighten
from lexadapt.tokeniser.learned_rules import learn_rules
from lexadapt.tokeniser.settings import Marks, TokeniserRules
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.reader import Options
from lexadapt.vectors.stream import write_speech

logger = logging.getLogger(__name__)


def gather_untagged(
    pool: Path,
    dev: Path,
    test: Path,
    rules: TokeniserRules,
    learn_tokeniser: bool,
    marks: Marks,
    encoding: str,
    untagged: Path,
    files: Sequence[Path] = (),
) -> None:
    """Writes the untagged speech: the `files` of transcripts, or else the words of the pool."""
    scored = [*load_sentences(dev), *load_sentences(test)]
    if not files:
        held_out = {sentence.dialog for sentence in scored}
        write_speech((s.forms for s in load_sentences(pool) if s.dialog not in held_out), untagged)
        return
    if learn_tokeniser:
        rules = learn_rules(load_sentences(pool), rules)
    cutter, inputs = Cutter(rules, marks), Inputs(files, Options(encoding=encoding), marks)
    turns = [
        Sentence(cut.turn.file, "", list(map(straighten, cut.words)), [], [])
        for cut in inputs.cuts(cutter)
        if cut.words
    ]
    inputs.report()
    copies = copied_dialogs(by_dialog(turns), by_dialog(scored))
    for file, dialog in copies.items():
        logger.warning("%s repeats %s of dev or test, so it is left out", file, dialog)
    write_speech((turn.forms for turn in turns if turn.dialog not in copies), untagged)
