"""Reading a config's YAML, strictly, and finding the line that a value came from."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from lexadapt.core.errors import shown
from lexadapt.io.decoding import read_lines
from lexadapt.io.files import line_error

_MERGE = "tag:yaml.org,2002:merge"
_DEEPEST, _MOST_VALUES = 40, 1_000_000
_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings are merged, as Snakemake merges configs; anything else is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge(merged[key], value) if nested else value
    return merged


class _Loader(_Base):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError, ArithmeticError) as error:
            raise _fault(f"{shown(node.value)} is no valid date or number", node) from error


def _fault(problem: str, node: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def _compose(path: Path) -> yaml.Node | None:
    text = "\n".join(line for _, line in read_lines(path))
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise line_error(path, line, f"not valid YAML (the control character {shown(control[0])})")
    depth = 0
    for event in yaml.parse(text, _Base):  # first, as composing recurses without a limit
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > _DEEPEST:
            raise _fault("nested too deeply", event)
    return yaml.compose(text, _Base)


def _check(root: yaml.Node) -> None:
    """YAML itself would keep the last of two equal keys, and let aliases grow without end."""
    pending = [(root, 0)]
    for _ in range(_MOST_VALUES):
        if not pending:
            return
        node, depth = pending.pop()
        if depth > _DEEPEST:
            break
        if isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise _fault("a key must be a plain name", key)
                if key.value in seen and key.tag != _MERGE:
                    raise _fault(f"the key {shown(key.value)} is repeated: join the two", key)
                seen.add(key.value)
                pending.append((value, depth + 1))
    raise _fault("its aliases make it too large", root)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        if (root := _compose(path)) is None:
            return {}
        _check(root)
        content = _Loader("").construct_document(root) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise line_error(path, line, f"not valid YAML ({error.problem})") from error
    if not isinstance(content, dict):
        raise line_error(path, 1, "a config is a list of `key: value` lines")
    return content


def locate(keys: Sequence[str], value: Any, files: Sequence[Path]) -> str | None:
    """The file and line that gave `value` to `keys`; the last file wins."""
    for path in (path for path in reversed(files) if path.is_file()):
        node, given = _compose(path), read_yaml(path)
        for key in keys:
            entries = node.value if isinstance(node, yaml.MappingNode) else []
            if not (found := [entry for entry in entries if entry[0].value == key]):
                break
            (name, node), given = found[-1], given.get(key) if isinstance(given, dict) else None  # type: ignore[assignment]
        else:
            is_nan = isinstance(given, float) and math.isnan(given)
            if keys and (given == value or isinstance(value, dict) or is_nan):
                return f"{path}, line {name.start_mark.line + 1}"
    return None
