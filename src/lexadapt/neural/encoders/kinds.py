"""Which encoder a trained network reads."""

from lexadapt.io.archive import State
from lexadapt.neural.encoders import folding
from lexadapt.neural.encoders.base import Encoder
from lexadapt.vectors.lexicon import Lexicon


def projected(learned: State, lexicon: Lexicon, is_training: bool = False) -> Encoder:
    """Returns the encoder that a network was trained on, with that network's projection."""
    if "projection" not in learned.parts:
        return folding.projected(learned, lexicon)
    # Late, as the light models need none of its libraries.
    from lexadapt.neural.encoders.pretrained import PretrainedEncoder, Transformer

    if not lexicon.pretrained:
        raise ValueError("it lacks its encoder")
    transformer = Transformer(lexicon.pretrained)
    return PretrainedEncoder(transformer, learned.parts["projection"], is_training)
