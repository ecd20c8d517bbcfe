"""Opening a stored ONNX graph, which may compute and do nothing else."""

from typing import Any

import onnx
import onnxruntime
from google.protobuf.message import DecodeError, Message


def open_graph(graph: bytes) -> Any:
    """Returns a session on one thread, so that no result depends on the number of cores."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.add_session_config_entry("session.load_model_format", "ONNX")
    try:
        _check(onnx.load_model_from_string(graph))
    except DecodeError as error:
        raise ValueError("the encoder is no ONNX graph") from error
    try:
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no other base
        raise ValueError("the encoder's graph cannot be run") from error


def _check(part: Message) -> None:
    if isinstance(part, onnx.TensorProto):
        if part.data_location or part.external_data:
            raise ValueError("the encoder names another file")
        return
    # Operators of other domains can load files and libraries, and a loop may never end.
    if isinstance(part, onnx.NodeProto) and (part.domain or part.op_type in ("Loop", "Scan")):
        raise ValueError(f"the encoder has the operator {part.op_type}, which is not run")
    for field, value in part.ListFields():
        if field.message_type:
            for inner in [value] if isinstance(value, Message) else value:
                _check(inner)
