"""Training the network on tagged words: its tag, and any further layers of words."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from lexadapt.corpus.layer_names import TAG
from lexadapt.corpus.tags import hardly_meet
from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.neural.bilstm.averaging import average_with_earlier
from lexadapt.neural.bilstm.initial import new_context
from lexadapt.neural.bilstm.network import Network, Objective, Rates, fit_network
from lexadapt.neural.bilstm.schedule import schedule
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.bilstm.turns import fit_turns
from lexadapt.neural.encoders.kinds import projected
from lexadapt.neural.heads.decoder import Decoder
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.mixing import ConcatDataset, concatenate, tag_gold
from lexadapt.taggers.system import Trial
from lexadapt.text.words import normalise
from lexadapt.training.schedules import repeatable
from lexadapt.vectors.lexicon import Lexicon


def fit(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    if lexicon.pretrained:
        trial = trial._replace(settings=trial.settings.on_encoder())
    learned = _fit_words(dataset, lexicon, trial)
    if dataset.turns:
        encoder, turns = projected(learned, lexicon, is_training=True), dataset.turns
        if lexicon.pretrained:  # encoding takes most of the time
            turns = turns.sample(trial.settings.with_encoder.turn_words, trial.seed)
        learned.parts["turns"] = fit_turns(turns, learned, encoder, trial)
    return learned


def _fit_words(dataset: LayeredDataset, lexicon: Lexicon, trial: Trial) -> State:
    settings: BilstmSettings = trial.settings
    corpora, only_adapts = concatenate(dataset), _only_adapts(dataset)
    earlier, generator = _earlier_network(dataset), np.random.default_rng(trial.seed)
    groups, tokens = schedule(corpora, settings, only_adapts, generator), corpora.tokens
    if lexicon.pretrained and not only_adapts:  # then each corrected word is read as it was typed
        is_bare = generator.random(len(tokens.lengths)) < settings.with_encoder.bare_share
        tokens = tokens.as_recognised(is_bare)
    objective = Objective(
        {"layers": settings.layers.weight},
        settings.case_dropout,
        settings.adversarial_push,
        corpora.written_from,
    )
    with repeatable(trial.seed):
        context, finish = new_context(tokens, lexicon, settings, earlier)
        decoders = _decoders(dataset, corpora, context.shape, settings, earlier)
        start, rate = context.state(), settings.adaptation_rate if earlier else settings.rate
        network = Network(context, decoders, objective)
        rates = Rates(rate)
        if only_adapts and dataset.layers:
            rates = _sparing_the_uncorrected(network, dataset.corrections, settings)
        learned = fit_network(network, tokens.lengths, groups, rates, trial, "bilstm")
    finish(learned)
    if earlier and only_adapts:
        share = settings.earlier_words / (settings.earlier_words + len(corpora.gold))
        average_with_earlier(learned, start, share)
        for name, part in learned.parts.items():
            average_with_earlier(part, earlier.parts[name], share)
    learned.values["compact"] = settings.compact
    return replace(learned, parts=(earlier.parts if earlier else {}) | learned.parts)


def _sparing_the_uncorrected(
    network: Network, corrections: Mapping[str, int], settings: BilstmSettings
) -> Rates:
    """A few corrections move only the heads of their layers. Many move what the layers share."""
    decoder, rate = network.decoders["layers"], settings.adaptation_rate
    assert isinstance(decoder, Decoder)
    corrected = [name for name, count in corrections.items() if count]
    fast = list(decoder.parameters_of(corrected))
    fast += network.decoders[TAG].parameters() if TAG in corrected else ()
    slow = [weight for weight in network.parameters() if not any(weight is x for x in fast)]
    return Rates(rate, slow, min(1, sum(corrections.values()) / settings.full_rate_corrections))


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
