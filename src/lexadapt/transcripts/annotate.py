"""Tagging a stream of turns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from lexadapt.core.progress import progress
from lexadapt.corpus.tags import NO_TAG
from lexadapt.models.bundle import Bundle
from lexadapt.taggers.predictor import Tagged
from lexadapt.transcripts.cutting import Cut

T = TypeVar("T")

_WORDS_PER_BATCH = 10_000


class Annotated(NamedTuple):
    cut: Cut
    number: int  # among the turns that were read, from 1
    tags: list[str]
    # Both are empty unless details were asked for.
    confidences: Sequence[float] = ()
    categories: Sequence[str] = ()


def batches(
    items: Iterable[T], size: Callable[[T], int], must_wait: Callable[[], bool] = lambda: False
) -> Iterator[list[T]]:
    """Lists of bounded size. One ends early when the next item would have to be waited for."""
    batch: list[T] = []
    words = 0
    with progress("tagging", "words") as bar:
        for item in items:
            batch.append(item)
            words += size(item) or 1
            if words >= _WORDS_PER_BATCH or must_wait():
                yield batch
                bar.update(words)
                batch, words = [], 0
        yield batch


def annotate(
    cuts: Sequence[tuple[int, Cut]], model: Bundle | None, details: bool
) -> list[Annotated]:
    """Of numbered turns. Without a model, the tags are left open."""
    if not model:
        return [Annotated(cut, number, [NO_TAG] * len(cut.words)) for number, cut in cuts]
    return with_tags(cuts, model.predictor.tag(words_of(cuts), details), model, details)


def words_of(cuts: Sequence[tuple[int, Cut]]) -> list[list[str]]:
    return [cut.words for _, cut in cuts]


def with_tags(
    cuts: Sequence[tuple[int, Cut]], tagged: Tagged, model: Bundle, details: bool
) -> list[Annotated]:
    turns = [Annotated(cut, n, tags) for (n, cut), tags in zip(cuts, tagged.tags, strict=True)]
    if not details:
        return turns
    category = cache(model.category)
    return [
        turn._replace(confidences=own, categories=list(map(category, turn.cut.words)))
        for turn, own in zip(turns, tagged.confidence, strict=True)
    ]
