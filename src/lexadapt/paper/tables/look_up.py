"""A check of the baseline: on the words that it saw, it should beat a plain look-up."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from lexadapt.corpus.sentence import Sentence
from lexadapt.paper.scores.counts import Predictions
from lexadapt.paper.tables.published import CRF
from lexadapt.paper.tables.table import Table, Value
from lexadapt.text.words import normalise


def commonest_tags(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Returns each word's commonest tag. Of two that are as common, it takes the first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for form, tag in zip(sentence.forms, sentence.tags, strict=True):
            counts[normalise(form)][tag] += 1
    return {word: tags.most_common(1)[0][0] for word, tags in counts.items()}


def look_up_table(
    partitions: Mapping[str, list[Sentence]], predictions: Predictions, source: str
) -> Table:
    rows: list[list[Value]] = []
    for train, sentences in partitions.items():
        seen = predictions[train, CRF][0].query("category == 'W1'")
        looked_up = seen["form"].map(normalise).map(commonest_tags(sentences))
        errors = [100 * (tags != seen["gold"]).mean() for tags in (looked_up, seen["predicted"])]
        rows.append([train, len(seen), *errors])
    caption = (
        "POS error (%) on W1: of a look-up of each word's commonest tag in training, and of the "
        f"CRF. {source}"
    )
    return Table(["train", "words", "look_up", CRF], rows, caption)
