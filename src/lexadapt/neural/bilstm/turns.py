"""Training the network that finds repairs and sentence starts in whole turns.

It starts as a copy of the tagger's LSTMs, and is then trained apart. So adapting the tags leaves
it as it is, and learning it leaves the tags as they are.
"""

import math
from collections import Counter

import numpy as np

from lexadapt.io.archive import State
from lexadapt.layers.dataset import LayeredDataset
from lexadapt.neural.bilstm.averaging import average_with_earlier
from lexadapt.neural.bilstm.context import Context
from lexadapt.neural.bilstm.context_numpy import AFFIX_TABLE, affix_table
from lexadapt.neural.bilstm.network import Network, Objective, Rates, fit_network
from lexadapt.neural.bilstm.schedule import epochs_of
from lexadapt.neural.bilstm.settings import BilstmSettings
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.bilstm.spelling import distinct_affixes
from lexadapt.neural.encoders.base import Encoder
from lexadapt.neural.heads.decoder import Decoder
from lexadapt.neural.heads.gold import Gold
from lexadapt.taggers.system import Trial
from lexadapt.text.privacy import keys_of
from lexadapt.text.words import normalise
from lexadapt.training.schedules import repeatable

_WORDS_WITH_AFFIXES = 1500  # the commonest; a rare word tells little here, and takes room


def fit_turns(dataset: LayeredDataset, tagger: State, encoder: Encoder, trial: Trial) -> State:
    """`tagger` is the network that has just learned the tags, with any earlier one for turns."""
    settings: BilstmSettings = trial.settings
    earlier, lengths = tagger.parts.get("turns"), dataset.tokens.lengths
    sizes = earlier.parts["layers"].values if earlier else settings.turns.model_dump()
    only_adapts = {*dataset.targets} <= {*sizes.get("names", ())}
    affixes = earlier.values["affixes"] if earlier else _affixes(dataset)
    shape = Shape(**tagger.values | {"affixes": affixes, "compares_words": True})
    words = int(lengths.sum())
    epochs = settings.turns.epochs.count(words) * (settings.adaptation_epochs if only_adapts else 1)
    generator = np.random.default_rng(trial.seed)
    groups = epochs_of(lengths, math.ceil(epochs), settings.turns.batch_words, generator)
    rate = settings.adaptation_rate if only_adapts else settings.turns.rate
    # From a few turns at the full rate, the LSTMs would forget their grammar.
    slow_share = min(1, words / settings.turns.full_rate_words) ** 0.5
    with repeatable(trial.seed):
        context = Context(encoder, dataset.tokens, shape, settings.turns.dropout)
        context.resume(earlier or tagger)
        golds = [Gold(layer, dataset.targets[layer.name], words) for layer in dataset.layers]
        decoder = Decoder(
            golds, shape.output_width, sizes["width"], sizes["hidden"], settings.turns.dropout
        )
        if earlier:
            decoder.resume(earlier.parts["layers"])
        network = Network(context, {"layers": decoder}, Objective())
        rates = Rates(rate, list(context.parameters()), slow_share)
        unlogged = trial._replace(loss_folder=None)
        learned = fit_network(network, lengths, groups, rates, unlogged, "turns")
    learned.values["compact"] = settings.compact
    learned.parts["layers"].arrays |= _bonuses(dataset, settings)
    if earlier and only_adapts:
        share = settings.earlier_words / (settings.earlier_words + words)
        average_with_earlier(learned, earlier, share)
        average_with_earlier(learned.parts["layers"], earlier.parts["layers"], share)
    learned.arrays[AFFIX_TABLE] = affix_table(learned)
    return learned


def _affixes(dataset: LayeredDataset) -> list[str]:
    counts = Counter(dataset.tokens.ids.tolist()).most_common(_WORDS_WITH_AFFIXES)
    return keys_of(distinct_affixes(normalise(dataset.tokens.forms[n]) for n, _ in counts))


def _bonuses(dataset: LayeredDataset, settings: BilstmSettings) -> dict[str, np.ndarray]:
    """Returns what each label's score gains, so that it wins once it passes its threshold."""
    gains: dict[str, float] = {
        label: math.log((1 - threshold) / threshold)
        for label, threshold in settings.turns.thresholds.items()
    }
    return {
        f"bonus.{layer.name}": np.array([gains.get(label, 0) for label in layer.labels], np.float32)
        for layer in dataset.layers
    }
