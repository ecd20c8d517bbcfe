"""Training the network on tagged words: its tag, and any further layers of words."""

import logging
from collections import Counter
from dataclasses import replace

import numpy as np
import torch

from lexadapt.corpus.layer_names import TAG
from lexadapt.corpus.tags import hardly_meet
from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.neural.bilstm.averaging import average_with_earlier
from lexadapt.neural.bilstm.context import Context
from lexadapt.neural.bilstm.network import Network, Objective, fit_network
from lexadapt.neural.bilstm.schedule import schedule
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.bilstm.spelling import distinct_affixes
from lexadapt.neural.bilstm.turns import fit_turns
from lexadapt.neural.encoders.counts import CountEncoder, Frozen
from lexadapt.neural.encoders.folding import projected
from lexadapt.neural.heads.decoder import Decoder
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.mixing import ConcatDataset, concatenate, tag_gold
from lexadapt.neural.modules import resume, weights_of
from lexadapt.taggers.base import Tokens
from lexadapt.taggers.system import Trial
from lexadapt.text.privacy import keys_of
from lexadapt.text.words import normalise
from lexadapt.training.schedules import repeatable
from lexadapt.vectors.lexicon import Lexicon

logger = logging.getLogger(__name__)

_SIZE_WITHOUT_PRETRAINING = 128


def fit(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    learned = _fit_words(dataset, lexicon, trial)
    if dataset.turns:
        encoder = projected(learned, lexicon)
        learned.parts["turns"] = fit_turns(dataset.turns, learned, encoder, trial)
    return learned


def _fit_words(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    settings: BilstmSettings = trial.settings
    corpora, only_adapts = concatenate(dataset), _only_adapts(dataset)
    earlier = _earlier_network(dataset)
    groups = schedule(corpora, settings, only_adapts, np.random.default_rng(trial.seed))
    objective = Objective(
        {"layers": settings.layers.weight},
        settings.case_dropout,
        settings.adversarial_push,
        corpora.written_from,
    )
    with repeatable(trial.seed):
        if earlier:
            context = _resumed_context(corpora.tokens, earlier, lexicon, settings)
        else:
            context = _context_on_counts(corpora.tokens, lexicon, settings)
        decoders = _decoders(dataset, corpora, context.shape, settings, earlier)
        start, rate = context.state(), settings.adaptation_rate if earlier else settings.rate
        network = Network(context, decoders, objective)
        learned = fit_network(
            network, corpora.tokens.lengths, groups, (rate, rate), trial, "bilstm"
        )
    if earlier and only_adapts:
        share = settings.earlier_words / (settings.earlier_words + len(corpora.gold))
        average_with_earlier(learned, start, share)
        for name, part in learned.parts.items():
            average_with_earlier(part, earlier.parts[name], share)
    learned.values["compact"] = settings.compact
    learned.values["written_case"] = not earlier and _reads_written_case(context.shape.without)
    return replace(learned, parts=(earlier.parts if earlier else {}) | learned.parts)


def _earlier_network(dataset: LayeredDataset) -> State | None:
    """Returns it with a row for each of today's tags, which is NaN for a new one."""
    if not dataset.parent:
        return None
    earlier = dataset.parent.parts["learned"]
    old_rows = {tag: row for row, tag in enumerate(dataset.parent.values["tags"])}
    rows, decoder = [old_rows.get(tag, -1) for tag in dataset.tags], earlier.parts[TAG]
    arrays = dict(decoder.arrays)
    for name in ("0.weight", "0.bias"):
        arrays[name] = np.concatenate([arrays[name], np.nan * arrays[name][:1]])[rows]
    return replace(earlier, parts=earlier.parts | {TAG: replace(decoder, arrays=arrays)})


def _affixes(tokens: Tokens) -> list[str]:
    return keys_of(distinct_affixes(map(normalise, tokens.forms)))


def _resumed_context(
    tokens: Tokens, earlier: State, lexicon: Lexicon, settings: BilstmSettings
) -> Context:
    affixes = keys_of([*_affixes(tokens), *earlier.values["affixes"]])
    shape = Shape(**earlier.values | {"affixes": affixes})
    context = Context(projected(earlier, lexicon), tokens, shape, settings.dropout)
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


def _decoders(
    dataset: LayeredDataset,
    corpora: ConcatDataset,
    shape: Shape,
    settings: BilstmSettings,
    earlier: State | None,
) -> dict[str, Decoder]:
    """The tag has a hidden layer to itself, and the further layers share one."""
    words = [normalise(corpora.tokens.forms[form]) for form in corpora.tokens.ids.tolist()]
    counts = Counter(words)
    tag = tag_gold(corpora, dataset.tags, settings.label_smoothing)._replace(
        counts=np.array([counts[word] for word in words]),
        rare_word_weight=settings.rare_word_weight,
    )
    decoders = {TAG: Decoder([tag], shape.output_width, shape.width, 0, settings.dropout)}
    resumed = earlier.parts if earlier else {}
    if dataset.layers:
        golds = [Gold(x, corpora.targets[x.name], corpora.written_from) for x in dataset.layers]
        sizes = resumed["layers"].values if "layers" in resumed else settings.layers.model_dump()
        decoders["layers"] = Decoder(
            golds, shape.output_width, sizes["width"], sizes["hidden"], settings.layers.dropout
        )
    for name in decoders.keys() & resumed.keys():
        decoders[name].resume(resumed[name])
    return decoders


def _only_adapts(dataset: LayeredDataset) -> bool:
    """Tells whether an earlier model knows the tagset and all the layers already."""
    if not dataset.parent or hardly_meet(dataset.tags, dataset.parent.values["tags"]):
        return False
    known = {layer["name"] for layer in dataset.parent.values["layers"]}
    return all(layer.name in known for layer in dataset.layers)
