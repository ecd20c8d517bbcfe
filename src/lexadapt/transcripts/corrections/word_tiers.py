"""The tiers that `tag` adds to an ELAN or TextGrid file, read back once people corrected them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import IO, Any

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.corpus.conllu import XPOS
from lexadapt.corpus.layer_names import HEAD, SENTENCES
from lexadapt.corpus.rows import Break, Row, WordRow
from lexadapt.corpus.settings import Layout
from lexadapt.io.files import Origin, describe, line_error, read_whole, suffix_of
from lexadapt.transcripts.corrections.tier_heads import heads_by_position
from lexadapt.transcripts.tiers import elan, textgrid
from lexadapt.transcripts.tiers.contents import hosts_of
from lexadapt.transcripts.tiers.matching import Refusal, match_layer, match_tags
from lexadapt.transcripts.tiers.tier import NUMBERS, TAGS, Annotation, Tier, WordTiers, word_tiers

_WORDS_ALONE = 0.7  # annotations of speech for each word


def parse(stream: IO[bytes], path: Path, layout: Layout) -> Iterator[tuple[Origin, list[Row]]]:
    """Yields each sentence with its tier, in order of time."""
    content = read_whole(stream, path)
    if suffix_of(path) == ".eaf":
        tiers = elan.Document(content, path).tiers
    else:
        tiers = textgrid.Document(content, path, layout.encoding).tiers
    if not (found := list(word_tiers(tiers))):
        raise LexadaptError(
            f"{describe(path)} has no tiers such as `Ada-words` and `Ada-pos`, which `tag` adds"
        )
    for speech, sets in Counter(added.speech for added in found).items():
        if sets > 1:
            raise LexadaptError(
                f"{describe(path)}: the tier {shown(speech)} was tagged {sets} times. Delete the "
                "tiers that you did not correct"
            )
    sentences = [sentence for added in found for sentence in _sentences(path, added, tiers, layout)]
    for _, place, rows in sorted(sentences, key=lambda sentence: sentence[0]):
        yield place, rows


def _sentences(
    path: Path, added: WordTiers, tiers: Sequence[Tier], layout: Layout
) -> Iterator[tuple[float, Origin, list[Row]]]:
    """The tier of sentences says where they start. Without one, each turn is taken whole."""
    speech = next((tier for tier in tiers if tier.name == added.speech), Tier("", []))
    tag_layer = str(layout.tag_column or TAGS).lower()
    if tag_layer not in added.layers:
        raise LexadaptError(f"{describe(path)} has no tier {shown(f'{added.speech}-{tag_layer}')}")
    is_elan = suffix_of(path) == ".eaf"
    place = f"{describe(path)}, tier {shown(added.words.name)}" if is_elan else path

    def refuse(word: Annotation, cause: str) -> LexadaptError:
        return line_error(place, word.line, f"at {shown(word.text)} ({word.start} s): {cause}")

    words = sorted(added.words.annotations, key=lambda word: word.start or 0)
    labels = _labels(words, added.layers, refuse)
    turns = [word.parent or host for word, host in zip(words, hosts_of(words, speech), strict=True)]
    opens_turn = [at == 0 or turns[at] != turns[at - 1] for at in range(len(words))]
    is_start = labels.pop(SENTENCES, opens_turn)
    # An aligner has an annotation for each word, so there a turn is known only by its start.
    has_turns = len(speech.annotations) < len(words) * _WORDS_ALONE
    starts = [at for at in range(len(words)) if is_start[at] or at == 0]
    if HEAD in labels:
        labels[HEAD] = heads_by_position(words, labels[HEAD], labels.get(NUMBERS), starts, refuse)
    column = XPOS if tag_layer == "xpos" or (tag_layer == TAGS and "upos" in labels) else None
    turn = ""
    for first, end in pairwise([*starts, len(words)] if words else []):
        turn = f"{added.speech} {first}" if opens_turn[first] else turn
        rows: list[Row] = [
            WordRow(
                words[at].line,
                words[at].text,
                labels[tag_layer][at],
                f"{added.speech} {first}",
                column=column,
                layers={name: x[at] for name, x in labels.items() if name not in (TAGS, NUMBERS)},
                is_turn=SENTENCES not in added.layers,
                turn=turn if has_turns else "",
            )
            for at in range(first, end)
        ]
        # The sentences of a turn stay together, whoever speaks meanwhile.
        if opens_turn[first] or not has_turns:
            start = words[first].start or 0
        yield start, place, [*rows, Break()]


def _labels(
    words: Sequence[Annotation], layers: Mapping[str, Tier], refuse: Refusal
) -> dict[str, list[Any]]:
    """Returns each word's label on each tier, which is empty if it has none."""
    labels, tag_tier = {}, layers[TAGS]
    tags = [] if tag_tier.parent else match_tags(words, tag_tier, refuse)
    for name, tier in layers.items():
        if tier.parent:
            by_parent = {annotation.parent: annotation for annotation in tier.annotations}
            matches, orphans = [by_parent.get(word.key) for word in words], list[Annotation]()
        else:
            matches, orphans = (
                (tags, []) if name == TAGS else match_layer(words, tags, tag_tier, tier, refuse)
            )
        labels[name] = [match.text if match else "" for match in matches]
        for mark in orphans if name == SENTENCES else ():  # a sentence's first word was deleted
            later = (at for at, word in enumerate(words) if (word.start or 0) >= (mark.start or 0))
            for at in islice(later, 1):
                labels[name][at] = mark.text
    if SENTENCES in labels and NUMBERS in labels:
        # With its first word, a sentence's mark may be gone: the numbers then start again above 1.
        for at, (before, number) in enumerate(pairwise(labels[NUMBERS]), 1):
            if before.isdecimal() and number.isdecimal() and 1 < int(number) <= int(before):
                labels[SENTENCES][at] = "x"
    return labels
