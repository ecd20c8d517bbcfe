"""What makes two jobs of a rule the same job, worked out from the rule's declaration."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from snakemake.io import flag, get_flag_value

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.digests import Digests, fingerprint, version_of
from lexadapt.pipeline.wiring.places import OfWildcards, Place

CALL, MARKER, SEEDS = "call", "marker", "seeds"  # the names that mean the same in every rule
_FINGERPRINT = "lexadapt_fingerprint"


@dataclass(eq=False)
class Incidental:
    """A param that changes no result, so jobs that differ only in it are the same job."""

    value: OfWildcards

    def __call__(self, wildcards: Any) -> Any:
        return self.value(wildcards)


@dataclass(eq=False)
class JobCall(Incidental):
    """The param that `function` makes. Its value holds the fingerprint, and so is no part of it."""

    function: str  # as module:name
    libraries: list[str] | OfWildcards
    loads: list[str] | OfWildcards
    trains: str | None
    tags_with: str | None

    def system(self, place: Place) -> str | None:
        return place.value_of(self.trains or self.tags_with)


class Identity(NamedTuple):
    fingerprint: str  # of the code, the libraries, the params and the inputs
    seeds: list[int]  # apart, as a job with more seeds can stand for one with fewer
    code: dict[str, Any]

    @property
    def stamp(self) -> str:
        return " ".join(map(str, [self.fingerprint, *self.seeds]))


def with_fingerprint(path: str, value: str) -> str:
    return flag(path, _FINGERPRINT, value)


def fingerprints(paths: Any) -> Iterator[str]:
    """Yields a fingerprint for each path. A path that no helper made stands for itself."""
    if isinstance(paths, list | tuple):
        for path in paths:
            yield from fingerprints(path)
    else:
        yield get_flag_value(paths, _FINGERPRINT) or str(paths)


class Identities:
    """Takes Snakemake's rules, and remembers what it has worked out."""

    def __init__(self, digests: Digests) -> None:
        self._digests = digests
        self._identities: dict[Any, Identity] = {}
        self._lenders: dict[Any, Place] = {}

    def of(self, rule: Any, place: Place) -> Identity:
        return _remembered(self._identities, self._work_out, rule, place)

    def lender(self, rule: Any, place: Place) -> Place:
        """Returns the first folder, in the config's order, that builds the same job."""
        return _remembered(self._lenders, self._first_equal, rule, place)

    def _work_out(self, rule: Any, place: Place) -> Identity:
        inputs = [
            list(fingerprints(place.value_of(declared)))
            for name, declared in rule.input._allitems()
            if name != MARKER
        ]
        params = {
            name: place.value_of(declared)
            for name, declared in rule.params.items()
            if not isinstance(declared, Incidental)
        }
        seeds, code = params.pop(SEEDS, []), self._code(rule.params.get(CALL), place)
        return Identity(fingerprint([code, params, inputs]), seeds, code)

    def _code(self, call: JobCall, place: Place) -> dict[str, Any]:
        modules = [call.function.partition(":")[0], *place.value_of(call.loads)]
        libraries = place.value_of(call.libraries)
        if name := call.system(place):
            system = place.setup.hyperparameters.system(name)
            modules += system.modules(system.tagger, system.fit if call.trains else system.fold)
        return {
            "function": call.function,
            "code": self._digests.of_code(*modules),
            "libraries": {library: version_of(library) for library in libraries},
        }

    def _first_equal(self, rule: Any, place: Place) -> Place:
        wanted = self.of(rule, place)
        size, seed = (
            place[name] if name in rule.wildcard_names else None for name in ("size", "seed")
        )
        system = rule.params.get(CALL).system(place)
        for setup in place.setup.earlier if "setup" in place else ():
            if not setup.builds(size, system, seed):
                continue
            try:
                offered = self.of(rule, other := place.moved({"setup": setup}))
            except LexadaptError:  # it lacks a file, which matters only if it is built
                continue
            if offered.fingerprint == wanted.fingerprint and {*wanted.seeds} <= {*offered.seeds}:
                return other
        return place


def _remembered(memo: dict[Any, Any], work: Callable[..., Any], rule: Any, place: Place) -> Any:
    key = (id(rule), place.get("setup"), *map(place.get, rule.wildcard_names))
    if key not in memo:
        memo[key] = work(rule, place)
    return memo[key]
