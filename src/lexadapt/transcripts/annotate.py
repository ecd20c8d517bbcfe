"""Tagging a stream of turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from lexadapt.core.progress import progress
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.tags import NO_TAG
from lexadapt.models.bundle import Bundle
from lexadapt.models.workers import Request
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
    layers: Mapping[str, list[Any]] = {}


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
    """Gives numbered turns the tag alone. Without a model, that is left open."""
    if not model:
        return [Annotated(cut, number, [NO_TAG] * len(cut.words)) for number, cut in cuts]
    return with_tags(
        cuts, model.predictor.tag([cut.words for _, cut in cuts], details), model, details
    )


def request_of(cuts: Sequence[tuple[int, Cut]], model: Bundle) -> Request:
    may_start = [cut.openings() for _, cut in cuts] if SENTENCES in model.predictor.layers else []
    return [cut.words for _, cut in cuts], may_start


def with_tags(
    cuts: Sequence[tuple[int, Cut]], tagged: Tagged, model: Bundle, details: bool
) -> list[Annotated]:
    turns = [Annotated(cut, n, tags) for (n, cut), tags in zip(cuts, tagged.tags, strict=True)]
    if tagged.layers:
        turns = [turn._replace(layers=own) for turn, own in zip(turns, tagged.layers, strict=True)]
    if not details:
        return turns
    category = cache(model.category)
    return [
        turn._replace(confidences=own, categories=list(map(category, turn.cut.words)))
        for turn, own in zip(turns, tagged.confidence, strict=True)
    ]
