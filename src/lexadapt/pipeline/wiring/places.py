"""A job's wildcards, with the setup that they name."""

import functools
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, Self, TypeVar

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.plan import Plan
from lexadapt.text.characters import printable

P = ParamSpec("P")
T = TypeVar("T")

# What Snakemake calls with a job's wildcards, to get an input, a param or a resource.
OfWildcards = Callable[[Any], Any]


class Place(dict[str, Any]):
    """Stands for Snakemake's wildcards when one rule asks what another rule's job is made from."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no wildcard {name}")
        return self[name]

    @classmethod
    def of(cls, wildcards: Any, plan: Plan) -> Self:
        place = cls(wildcards.items())
        if "seed" in place:
            place["seed"] = int(place["seed"])
        if "study" in place:
            return place.moved({"setup": plan.setup(place["study"])})
        if "text" in place:
            return place.moved({"setup": plan.setup_of_text(place["text"])})
        return place

    def moved(self, changes: Mapping[str, Any]) -> Self:
        """Returns a copy with other wildcards. Those that name folders follow the `setup`."""
        place = type(self)(self, **changes)
        if setup := changes.get("setup"):
            place.update(study=setup.path, text=setup.text)
        return place

    def value_of(self, declared: Any) -> Any:
        """Returns what an entry of a rule stands for here, as Snakemake would work it out."""
        if callable(declared := getattr(declared, "callable", None) or declared):
            return declared(self)
        if isinstance(declared, list):
            return [self.value_of(item) for item in declared]
        return str(declared).format_map(self) if isinstance(declared, str) else declared


def explained(function: Callable[P, T]) -> Callable[P, T]:
    """Bad input ends the run with one message. Snakemake would wrap any exit in a traceback."""

    @functools.wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            return function(*arguments, **options)
        except LexadaptError as error:
            print(f"Error: {printable(str(error))}", file=sys.stderr, flush=True)
            os._exit(1)  # nothing is locked or running while the jobs are planned

    return call
