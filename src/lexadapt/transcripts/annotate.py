"""Tagging a stream of turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from lexadapt.core.progress import progress
from lexadapt.corpus.layer_names import HEAD, SENTENCES
from lexadapt.corpus.tags import NO_TAG
from lexadapt.models.bundle import Bundle
from lexadapt.models.workers import Request
from lexadapt.taggers import annotation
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

    def by_sentence(self) -> dict[str, list[Any]]:
        """Returns the layers but for the sentences' starts, with heads counted within those."""
        layers = {name: values for name, values in self.layers.items() if name != SENTENCES}
        if HEAD in layers and SENTENCES in self.layers:
            starts = (at * is_start for at, is_start in enumerate(self.layers[SENTENCES]))
            pairs = zip(layers[HEAD], accumulate(starts, max), strict=True)
            layers[HEAD] = [head and head - first for head, first in pairs]
        return layers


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
    cuts: Sequence[tuple[int, Cut]], model: Bundle | None, details: bool, with_layers: bool
) -> list[Annotated]:
    """Annotates numbered turns at once. Without a model, their tags are left open."""
    if not model:
        return [Annotated(cut, number, [NO_TAG] * len(cut.words)) for number, cut in cuts]
    turns, may_start = request_of(cuts, model)
    if with_layers:
        tagged = annotation.annotate(model.predictor, turns, details, may_start)
    else:
        tagged = model.predictor.tag(turns, details)
    return with_tags(cuts, tagged, model, details)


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
