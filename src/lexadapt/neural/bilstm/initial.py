"""The LSTMs that a training starts with: on count vectors, on a pretrained encoder, or resumed."""

import logging
from collections.abc import Callable

import torch

from lexadapt.io.archive import State
from lexadapt.neural.bilstm.context import Context
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.bilstm.spelling import distinct_affixes
from lexadapt.neural.encoders.counts import CountEncoder, Frozen
from lexadapt.neural.encoders.folding import PROJECTION
from lexadapt.neural.encoders.kinds import projected
from lexadapt.neural.modules import resume, weights_of
from lexadapt.taggers.base import Tokens
from lexadapt.text.privacy import keys_of
from lexadapt.text.words import normalise
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)

_SIZE_WITHOUT_PRETRAINING = 128
Finish = Callable[[State], None]  # adds to the trained weights what their encoder needs


def new_context(
    tokens: Tokens, lexicon: Lexicon, settings: BilstmSettings, earlier: State | None
) -> tuple[Context, Finish]:
    if earlier:
        return _resumed_context(tokens, earlier, lexicon, settings), lambda learned: None
    if lexicon.pretrained:
        return _context_on_transformer(tokens, lexicon.pretrained, settings)
    context = _context_on_counts(tokens, lexicon, settings)
    written_case = _reads_written_case(context.shape.without)
    return context, lambda learned: learned.values.update(written_case=written_case)


def _context_on_transformer(
    tokens: Tokens, stored: State, settings: BilstmSettings
) -> tuple[Context, Finish]:
    from lexadapt.neural.encoders.pretrained import PretrainedEncoder, Transformer

    encoder, sizes = PretrainedEncoder(Transformer(stored), None, True), settings.with_encoder
    without = list(map(str, settings.without))
    shape = Shape(affixes=_affixes(tokens), width=sizes.width, hidden=sizes.hidden, without=without)

    def finish(learned: State) -> None:
        learned.parts["projection"] = encoder.projection(learned.arrays.pop(PROJECTION))

    return Context(encoder, tokens, shape, settings.dropout), finish


def _affixes(tokens: Tokens) -> list[str]:
    return keys_of(distinct_affixes(map(normalise, tokens.forms)))


def _resumed_context(
    tokens: Tokens, earlier: State, lexicon: Lexicon, settings: BilstmSettings
) -> Context:
    affixes = keys_of([*_affixes(tokens), *earlier.values["affixes"]])
    shape = Shape(**earlier.values | {"affixes": affixes})
    context = Context(
        projected(earlier, lexicon, is_training=True), tokens, shape, settings.dropout
    )
    context.resume(earlier)
    return context


def _reads_written_case(without: list[str]) -> bool:
    return "usage" in without and "written_case" not in without


def _context_on_counts(tokens: Tokens, lexicon: Lexicon, settings: BilstmSettings) -> Context:
    if not lexicon.contexts:
        logger.warning(
            "bilstm has word vectors but no written text, so it lacks its count vectors, its "
            "vectors of endings and its pretraining, and will be less accurate. `lexadapt embed`, "
            "or a study's `written`, gives them"
        )
    pretrained, size = lexicon.encoder, _SIZE_WITHOUT_PRETRAINING
    sizes = pretrained.values if pretrained else {"width": size, "hidden": size}
    without = [*(pretrained.values["without"] if pretrained else ()), *settings.without]
    shape = Shape(**sizes | {"without": without, "affixes": _affixes(tokens)})
    projection = pretrained.arrays["projection.weight"] if pretrained else None
    vectors = Frozen(lexicon, without, projection, _reads_written_case(without))
    context = Context(CountEncoder(vectors, vectors.width), tokens, shape, settings.dropout)
    if pretrained and "pretraining" not in without:
        resume(weights_of(context.lstms), pretrained.arrays)
    if _reads_written_case(without):  # pretraining never saw this input, so its weights are random
        torch.nn.init.zeros_(context.lstms.projection.weight[:, -1])
    return context
