"""From a Hugging Face encoder to the 8-bit graph and tables that `pretrained` runs."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from lexadapt.core.errors import LexadaptError
from lexadapt.io.archive import State
from lexadapt.io.outputs import scratch_folder
from lexadapt.neural.encoders.pretrained import INPUT, OUTPUT
from lexadapt.neural.encoders.settings import EncoderSettings
from lexadapt.neural.hugging_face import load_encoder

logger = logging.getLogger(__name__)

_MOST_PIECES, _RESERVED_POSITIONS = 512, 2
_ROWS_PER_BLOCK = 10_000


class _Halves(nn.Module):
    """The mean of the lower layers, which know the word, and of the upper, which know its use."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: torch.Tensor) -> torch.Tensor:
        """Takes the embeddings of one text's pieces, and returns pieces × twice their width."""
        output = self.model(inputs_embeds=pieces[None], output_hidden_states=True)
        states = torch.cat(output.hidden_states)
        half = (len(output.hidden_states) + 1) // 2
        return torch.cat([states[:half].mean(0), states[half:].mean(0)], dim=1)


def export(settings: EncoderSettings) -> State:
    name, pin = str(settings.name), settings.pin
    logger.info("loading the encoder %s", pin.credit if pin else name)
    model, tokenizer = load_encoder(
        name, pin.revision if pin else None, settings.layers, attn_implementation="eager"
    )
    if not getattr(tokenizer, "backend_tokenizer", None):
        raise LexadaptError(f"the encoder {name} has no fast tokenizer, which tagging needs")
    table, scales = _rounded(model.get_input_embeddings().weight.detach().numpy())
    model.set_input_embeddings(nn.Embedding(1, table.shape[1]))  # most of the memory
    positions = getattr(model.config, "max_position_embeddings", _MOST_PIECES)
    values = {
        "name": Path(name).name if Path(name).expanduser().is_dir() else name,
        "revision": pin.revision if pin else None,
        "width": 2 * model.config.hidden_size,
        "most_pieces": min(positions - _RESERVED_POSITIONS, _MOST_PIECES),
    }
    arrays = {
        "graph": _graph(_Halves(model).eval(), table.shape[1], name),
        "tokenizer": np.frombuffer(tokenizer.backend_tokenizer.to_str().encode(), np.uint8),
        "embeddings": table,
        "scales": scales,
    }
    return State(values, arrays)


def _rounded(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns each row in 8 bits, counted from 128, with the size of its steps."""
    steps, scales = np.empty(table.shape, np.uint8), np.empty(len(table), np.float32)
    for start in range(0, len(table), _ROWS_PER_BLOCK):
        rows = slice(start, start + _ROWS_PER_BLOCK)
        scales[rows] = abs(table[rows]).max(axis=1).clip(min=1e-12) / 127
        steps[rows] = np.rint(table[rows] / scales[rows, None]) + 128
    return steps, scales


def _graph(module: nn.Module, width: int, name: str) -> np.ndarray:
    logger.info("rounding it to 8 bits")
    with scratch_folder(None) as folder, warnings.catch_warnings(action="ignore"):
        whole, rounded = folder / "whole.onnx", folder / "rounded.onnx"
        try:
            torch.onnx.export(
                module,
                (torch.zeros(3, width),),
                whole,
                input_names=[INPUT],
                output_names=[OUTPUT],
                dynamic_axes={INPUT: {0: "pieces"}, OUTPUT: {0: "pieces"}},
                dynamo=False,
            )
        except (RuntimeError, ValueError, TypeError, AttributeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise LexadaptError(f"{name} cannot serve as an encoder ({cause})") from error
        logging.disable(logging.WARNING)  # its advice is for those who wrote the graph
        try:
            # With the whole range, the sums overflow on processors that lack VNNI.
            quantize_dynamic(
                whole, rounded, ["MatMul"], True, reduce_range=True, weight_type=QuantType.QInt8
            )
        finally:
            logging.disable(logging.NOTSET)
        return np.fromfile(rounded, np.uint8)
