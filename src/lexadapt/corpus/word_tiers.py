"""The tiers that `tag` adds to an ELAN or TextGrid file, read back once people corrected them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import Place, describe, suffix_of
from lexadapt.corpus.conllu import XPOS
from lexadapt.corpus.layer_names import SENTENCES
from lexadapt.corpus.rows import Break, Row, Word
from lexadapt.corpus.settings import Layout
from lexadapt.tiers import elan, textgrid
from lexadapt.tiers.tier import TAGS, Annotation, Tier, WordTiers, word_tiers

SUFFIXES = (".eaf", ".textgrid")


def parse(content: bytes, path: Path, layout: Layout) -> Iterator[tuple[Place, list[Row]]]:
    """Yields each sentence with its tier, in order of time."""
    if suffix_of(path) == ".eaf":
        tiers = elan.Document(content, path).tiers
    else:
        tiers = textgrid.Document(content, path, layout.encoding).tiers
    if not (found := list(word_tiers(tiers))):
        raise LexadaptError(
            f"{describe(path)} has no tiers such as `Ada-words` and `Ada-pos`, which `tag` adds"
        )
    for speech, sets in Counter(own.speech for own in found).items():
        if sets > 1:
            raise LexadaptError(
                f"{describe(path)}: the tier {shown(speech)} was tagged {sets} times. Delete the "
                "tiers that you did not correct"
            )
    sentences = [sentence for own in found for sentence in _sentences(path, own, tiers, layout)]
    for _, place, rows in sorted(sentences, key=lambda sentence: sentence[0]):
        yield place, rows


def _sentences(
    path: Path, own: WordTiers, tiers: Sequence[Tier], layout: Layout
) -> Iterator[tuple[float, Place, list[Row]]]:
    """The tier of sentences says where they start. Without one, each turn is taken whole."""
    speech = next((tier for tier in tiers if tier.name == own.speech), Tier("", []))
    tag_layer = str(layout.tag_column or TAGS).lower()
    if tag_layer not in own.layers:
        raise LexadaptError(f"{describe(path)} has no tier {shown(f'{own.speech}-{tag_layer}')}")
    place = path if suffix_of(path) != ".eaf" else f"{describe(path)}, tier {shown(own.words.name)}"
    finders, turn_of = {name: _finder(t) for name, t in own.layers.items()}, _at_time(speech)
    column = XPOS if tag_layer == "xpos" or (tag_layer == TAGS and "upos" in finders) else None
    groups: list[tuple[float, list[Row]]] = []
    last_turn = None
    for word in sorted(own.words.annotations, key=lambda word: word.start or 0):
        labels = {
            name: found.text if (found := find(word)) else "" for name, find in finders.items()
        }
        turn = word.parent or turn_of(word)
        if not groups or labels.pop(SENTENCES, turn != last_turn):
            groups.append((word.start or 0, []))
        last_turn, tag = turn, labels[tag_layer]
        layers = {name: labels[name] for name in labels if name not in (TAGS, SENTENCES)}
        is_turn = SENTENCES not in finders
        name = f"{own.speech} {len(groups)}"
        groups[-1][1].append(Word(word.line, word.text, tag, name, "", column, "", layers, is_turn))
    return ((start, place, [*rows, Break()]) for start, rows in groups)


def _finder(tier: Tier) -> Callable[[Annotation], Annotation | None]:
    """Returns a function from a word to its annotation on this tier."""
    if not tier.parent:
        return _at_time(tier)
    by_parent = {annotation.parent: annotation for annotation in tier.annotations}
    return lambda word: by_parent.get(word.key)


def _at_time(tier: Tier) -> Callable[[Annotation], Annotation | None]:
    """Goes by a word's middle, so that a boundary may be moved on one tier alone."""
    annotations = sorted(tier.annotations, key=lambda annotation: annotation.start or 0)
    starts = [annotation.start or 0 for annotation in annotations]

    def find(word: Annotation) -> Annotation | None:
        middle = ((word.start or 0) + (word.end or 0)) / 2
        after = bisect_right(starts, middle)
        return (
            annotations[after - 1]
            if after and middle <= (annotations[after - 1].end or 0)
            else None
        )

    return find
