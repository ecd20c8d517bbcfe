"""The keys that a rule's `setting` may name, and their values."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from pydantic import BaseModel

from lexadapt.config.hyperparameters import Hyperparameters
from lexadapt.config.loading import defaults
from lexadapt.config.schema import Config, Study
from lexadapt.core.settings import Settings
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup


@cache
def keys() -> list[str]:
    return [*_keys_of(Config, ""), *_keys_of(Study, "study.")]


def _keys_of(model: type[BaseModel], prefix: str) -> Iterator[str]:
    yield from (prefix + name for name, value in vars(model).items() if isinstance(value, property))
    for name, field in model.model_fields.items():
        yield prefix + name
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _keys_of(field.annotation, f"{prefix}{name}.")


def value(subject: Setup | Plan, key: str, ignoring: Sequence[str]) -> Any:
    """A key that is ignored, or that others leave without effect, is put back to its default."""
    look_up = attrgetter(key)
    if isinstance(subject, Plan):
        return look_up(subject.config)
    if key == "seeds" or key.startswith("study."):
        return look_up(subject)
    if key.partition(".")[0] not in Hyperparameters.model_fields:
        return look_up(subject.plan.config)
    given = look_up(subject.hyperparameters)
    return given.effective(look_up(defaults()), ignoring) if isinstance(given, Settings) else given
