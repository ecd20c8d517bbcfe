"""Hiding, in what was learned from untagged speech, the words that only that speech has."""

from dataclasses import replace

from lexadapt.vectors import stream
from lexadapt.vectors.lexicon import Lexicon

# A word that is said this often belongs to the language or to the trade, and not to one caller.
_COMMON = 50


def without_private_words(lexicon: Lexicon, texts: stream.Texts) -> Lexicon:
    """Returns a lexicon that gives every word the same vectors, but lists those only by key."""
    if not texts.speech:
        return lexicon
    spoken = stream.lower_counts(stream.count_forms([texts.speech]))
    private = {word for word, count in spoken.items() if count < _COMMON} - {stream.BOUNDARY}
    for block in stream.blocks([texts.written] if texts.written else []):
        private.difference_update(block.lower().split())
    contexts = lexicon.contexts
    if contexts:
        words, rows = contexts.words.hiding(private)
        contexts = replace(contexts, words=words, usage=contexts.usage[rows])
    return replace(lexicon, space=lexicon.space.hiding(private)[0], contexts=contexts)
