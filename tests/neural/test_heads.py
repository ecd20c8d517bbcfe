"""What torch trains and what NumPy tags with are the same functions."""

import numpy as np
import pytest
import torch

from lexadapt.corpus.layer_names import DEPREL, FEATS, HEAD, MISSING, SENTENCES
from lexadapt.io.archive import State
from lexadapt.layers.kinds import new_layer
from lexadapt.neural.batches import batches_of
from lexadapt.neural.bilstm import context, context_numpy
from lexadapt.neural.bilstm.shape import Shape
from lexadapt.neural.encoders.base import Encoded
from lexadapt.neural.heads import arcs, arcs_numpy, decoder, decoder_numpy
from lexadapt.neural.heads.gold import Gold
from lexadapt.neural.heads.labels import LabelHead
from lexadapt.neural.heads.labels_numpy import Linear
from lexadapt.neural.modules import weights_of
from lexadapt.taggers.base import Tokens
from lexadapt.text.privacy import keys_of

LENGTHS = np.array([15, 4, 4, 1])
WORDS, WIDTH = int(LENGTHS.sum()), 10
[BATCH] = batches_of(LENGTHS, [np.arange(len(LENGTHS))])
ORDER = BATCH.words().numpy()
STATES = np.random.default_rng(0).normal(size=(WORDS, WIDTH)).astype(np.float32)


def gold(name, *labels):
    layer = new_layer(name, ()).updated(labels=list(labels))
    return Gold(layer, np.zeros(WORDS, np.int64), WORDS)


def randomised(module):
    """Some weights start at zero, where they could not be told apart."""
    torch.manual_seed(0)
    for weight in module.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    return module.eval().requires_grad_(False)


def test_the_head_for_labels():
    head = randomised(LabelHead(WIDTH, gold(FEATS, "A=1|B=1", "A=1", "B=2")))
    stored = State(arrays={f"head.{name}": array for name, array in head.arrays().items()})
    twin = Linear.of(stored, "head", WIDTH)
    np.testing.assert_allclose(twin(STATES), head(torch.from_numpy(STATES)), atol=1e-5)


def test_the_head_for_arcs():
    head = randomised(arcs.ArcHead(WIDTH, gold(HEAD)))
    logits, _ = head(torch.from_numpy(STATES[ORDER]), BATCH)
    twin = arcs_numpy.ArcHead(State(arrays=weights_of(head)), WIDTH)
    rows = [row for sentence in twin.logits(STATES, LENGTHS) for row in sentence]
    for token, of_torch in zip(ORDER, logits, strict=True):
        np.testing.assert_allclose(rows[token], of_torch[of_torch.isfinite()], atol=1e-4)


@pytest.mark.parametrize(
    "golds",
    [[gold(SENTENCES, "a", "b")], [gold(FEATS, "a", "b"), gold(HEAD), gold(DEPREL, "a", "b")]],
)
def test_a_decoder_has_the_loss_of_its_twins_scores(golds):
    """The twin labels the arcs that it finds, so those are taken for the gold's."""
    stored = randomised(decoder.Decoder(golds, WIDTH, 8, 6, 0)).state()
    twin, names = decoder_numpy.Decoder(stored, 3, WIDTH), stored.values["names"]
    from_word = STATES[:, :3] @ twin.word_map.weight + twin.word_map.bias
    guessed = twin.guess(from_word, STATES[:, 3:], LENGTHS, names)
    golds = [g._replace(targets=guessed[HEAD]) if g.layer.name == HEAD else g for g in golds]
    trained = randomised(decoder.Decoder(golds, WIDTH, 8, 6, 0))
    logits = {}
    for name, head in zip((n for n in names if n != HEAD), trained.labels, strict=True):
        head.register_forward_hook(lambda _, __, out, name=name: logits.update({name: out}))
    trained(torch.from_numpy(STATES[ORDER]), BATCH)
    assert logits.keys() == {*names} - {HEAD}
    for name in logits:
        np.testing.assert_allclose(guessed[name][ORDER], logits[name], atol=1e-4)


def test_a_word_that_is_not_annotated_adds_no_loss():
    def loss(targets, words):
        head = randomised(LabelHead(WIDTH, gold(FEATS, "a", "b")._replace(targets=targets)))
        return head.loss(torch.from_numpy(STATES[:words]), torch.arange(words))

    assert loss(np.array([1, MISSING]), 2) == pytest.approx(loss(np.array([1, 0]), 1))


class RandomEncoder:
    width, of_words = WIDTH, None

    def __call__(self, tokens):
        words = [tokens.forms[form].lower() for form in tokens.ids]
        return Encoded(np.pad(STATES, [(0, 1), (0, 0)]), np.arange(WORDS), [*words, "</s>"])


def test_the_lstms_over_any_encoder():
    forms = np.split(np.resize(["we", "we", "saw", "Ada", "4"], WORDS), LENGTHS.cumsum()[:-1])
    tokens = Tokens.of([sentence.tolist() for sentence in forms])
    shape = Shape(
        affixes=keys_of(["_a", "w_"]), width=WIDTH, hidden=5, without=[], compares_words=True
    )
    trained = randomised(context.Context(RandomEncoder(), tokens, shape, 0))
    trained.lstms.projection.weight.copy_(torch.eye(WIDTH))
    trained.affix_table.weight[0] = 0  # the row of unseen affixes is never trained
    stored = trained.state()
    stored.values["compact"] = False
    as_it_is = decoder_numpy.WordMap(np.eye(WIDTH), np.zeros(WIDTH))
    [group] = context_numpy.Context(stored, RandomEncoder(), [as_it_is]).read(tokens)
    of_twin = np.hstack([*group.mapped, group.states])[ORDER]
    np.testing.assert_allclose(of_twin, trained(trained.embed(BATCH), BATCH), atol=1e-4)
