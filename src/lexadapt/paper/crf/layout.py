"""Checks a CRFsuite model before CRFsuite opens it, as it follows any offset without looking.

The layout is that of crf1d_model.c and cqdb.c in its source.
"""

import struct

import numpy as np

from lexadapt.core.limits import LARGEST_NUMBER, MAX_TAGS

_FEATURE = np.dtype([("type", "<u4"), ("source", "<u4"), ("tag", "<u4"), ("weight", "<f8")])
_CQDB_HEADER, _CQDB_TABLES, _CQDB_BYTE_ORDER = 24, 256, 0x62445371


def check_layout(model: bytes) -> int:
    """Returns the number of tags. Raises ValueError, IndexError or struct.error."""
    magic, size, _, _, _, tags, attributes, *offsets = struct.unpack_from("<4sI4s9I", model)
    at_features, at_tags, at_attributes, at_transitions, at_references = offsets
    _require(magic == b"lCRF" and size == len(model) and 0 < tags <= MAX_TAGS)
    [count] = struct.unpack_from("<I", model, at_features + 8)
    features = np.frombuffer(model, _FEATURE, count, at_features + 12)
    _require((features["tag"] < tags).all() and (abs(features["weight"]) < LARGEST_NUMBER).all())
    _check_strings(model, at_tags, tags)
    _check_strings(model, at_attributes, attributes)
    _check_references(model, at_transitions, tags, count)
    _check_references(model, at_references, attributes, count)
    return int(tags)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the CRF's weights are cut or out of place")


def _numbers_at(model: bytes, offsets: np.ndarray) -> np.ndarray:
    """The 32-bit number at each offset, aligned or not."""
    every = np.ndarray((len(model) - 3,), "<u4", model, strides=(1,))
    return every[offsets].astype(np.int64)


def _run(model: bytes, start: int, count: int) -> np.ndarray:
    return np.frombuffer(model, "<u4", count, start).astype(np.int64)


def _check_strings(model: bytes, start: int, count: int) -> None:
    magic, size, _, order, listed, at_list = struct.unpack_from("<4s5I", model, start)
    _require(magic == b"CQDB" and order == _CQDB_BYTE_ORDER and start + size <= len(model))
    tables = _run(model, start + _CQDB_HEADER, 2 * _CQDB_TABLES).reshape(-1, 2)
    _require(listed == count == (tables[:, 1] // 2).sum() and (at_list or not count))
    records = [_run(model, start + at_list, count)]
    _require(records[0].all())
    for offset, buckets in tables.tolist():
        if buckets:
            records.append(_run(model, start + offset, 2 * buckets)[1::2])
            _require(offset and not records[-1].all())  # a search ends at an empty bucket
    used = np.concatenate(records)
    used = start + used[used > 0]
    _require((used + 8 < len(model)).all() and (_numbers_at(model, used) < count).all())


def _check_references(model: bytes, start: int, count: int, features: int) -> None:
    offsets = _run(model, start + 12, count)
    lengths = _numbers_at(model, offsets)
    _require(lengths.sum() <= features)
    within = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    _require((_numbers_at(model, np.repeat(offsets + 4, lengths) + 4 * within) < features).all())
