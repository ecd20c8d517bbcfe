"""The training pool and its nested heads such as D10, D50, D100 and Dall."""

import logging
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.corpus.identity import copied_dialogs
from lexadapt.corpus.sentence import Sentence, by_dialog, count_words, head

logger = logging.getLogger(__name__)


class Split(NamedTuple):
    pool: list[Sentence]
    dev: list[Sentence]
    test: list[Sentence]


def split(
    sources: Sequence[list[Sentence]], dev: list[Sentence], test: list[Sentence], interleave: bool
) -> Split:
    """Pool the training sources and then dev, less every dialog that is also tested."""
    if interleave:
        turns = zip_longest(*map(by_dialog, sources), fillvalue=[])
        train = [sentence for turn in turns for dialog in turn for sentence in dialog]
    else:
        train = list(chain(*sources))
    tested = {sentence.dialog for sentence in test}
    copies = copied_dialogs(by_dialog(train + dev), by_dialog(test))
    for dialog, original in copies.items():
        if dialog not in tested:
            logger.warning(
                "dialog %s repeats %s of the test set, so it leaves the training side",
                dialog,
                original,
            )
    for dialog in sorted(tested & {sentence.dialog for sentence in train + dev}):
        logger.warning("dialog %s is in the test set too, so it leaves the training side", dialog)
    tested |= copies.keys()
    pool = [sentence for sentence in train + dev if sentence.dialog not in tested]
    seen = tested | {sentence.dialog for sentence in train}
    for dialog, original in copied_dialogs(by_dialog(dev), by_dialog(train)).items():
        if dialog not in seen:
            logger.warning(
                "dialog %s repeats %s of training, so it is not scored as dev", dialog, original
            )
            seen.add(dialog)
    dev = [sentence for sentence in dev if sentence.dialog not in seen]
    return Split(list(chain(*by_dialog(pool))), dev, test)


def hold_out(sentences: list[Sentence], dialogs: int) -> tuple[list[Sentence], list[Sentence]]:
    """Returns the sentences of all but the last dialogs, and the sentences of the last."""
    grouped = by_dialog(sentences)
    if dialogs >= len(grouped) and dialogs:
        raise LexadaptError(f"`holdout` leaves none of the {len(grouped):,} dialogs to train on")
    edge = len(grouped) - dialogs
    return (
        (list(chain(*grouped[:edge])), list(chain(*grouped[edge:]))) if dialogs else (sentences, [])
    )


def partition(pool: list[Sentence], name: str, size: int | None, unit: str) -> list[Sentence]:
    """The first `size` dialogs or words; the whole pool if there is no size."""
    if size is None:
        return pool
    dialogs = by_dialog(pool)
    available = len(dialogs) if unit == "dialogs" else count_words(pool)
    if size > available:
        raise LexadaptError(
            f"partition {name} asks for {size:,} {unit}, but the training files hold "
            f"{available:,}. Lower `cuts: {name}` in the study's config, or leave {name} out of "
            "`partitions`"
        )
    return list(chain(*dialogs[:size])) if unit == "dialogs" else head(pool, size)
