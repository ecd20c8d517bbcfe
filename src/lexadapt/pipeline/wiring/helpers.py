"""The helpers that a rule's inputs and params are written with.

Each returns a function of the wildcards, so Snakemake's `branch` can choose between them.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from snakemake.io import ancient, strip_wildcard_constraints

from lexadapt.config.loading import hint
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.data import File
from lexadapt.pipeline.lookups import settings
from lexadapt.pipeline.patterns import literal_path
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.wiring.identity import (
    CALL,
    MARKER,
    Identities,
    Incidental,
    JobCall,
    fingerprints,
    with_fingerprint,
)
from lexadapt.pipeline.wiring.places import OfWildcards, Place, explained
from lexadapt.pipeline.wiring.records import Records
from lexadapt.pipeline.wiring.slips import check_rules

Lookup = Callable[..., Any]  # see `lexadapt.pipeline.lookups`


class Helpers:
    def __init__(self, plan: Plan, workflow: Any) -> None:
        self._plan, self._workflow = plan, workflow
        self._identities, self._records = Identities(plan.digests), Records(plan, workflow)
        self._slips: list[tuple[int, str]] = []  # each with the position of its rule

    # ---- Inputs

    def shared(self, output: Any, when: OfWildcards | None = None) -> OfWildcards:
        """Another rule's output, in the first folder that builds the same job."""
        rule, pattern = output.rule, str(output)
        name = Path(pattern).name
        if not isinstance(rule.params.get(CALL), JobCall):
            self._note(f"`shared` needs a rule with a `{CALL}`, and {rule.name} has none")

        def path(place: Place) -> Any:
            if when and not when(place):
                return []
            lender = self._identities.lender(rule, place)
            made_from = self._identities.of(rule, lender).fingerprint
            return with_fingerprint(pattern.format_map(lender), f"{made_from} {name}")

        return self._of_wildcards(path)

    def data(self, *sources: str | Lookup, with_names: bool = False) -> OfWildcards:
        """The files that these keys of the study name, or that these lookups find.

        They count by their content, so a copy or a touch reruns nothing.
        """

        def as_input(file: File) -> str:
            path = literal_path(file.path, self._plan.scratch).as_posix()
            name = file.path.name if with_names else ""
            return ancient(with_fingerprint(path, file.fingerprint + name))

        def paths(place: Place) -> Any:
            found = [
                place.setup.files_of(source)
                if isinstance(source, str)
                else self._ask(source, place)
                for source in sources
            ]
            if len(found) == 1 and isinstance(found[0], File):
                return as_input(found[0])
            return [as_input(file) for file in _flat(found)]

        return self._of_wildcards(paths)

    def at(self, lookup: Lookup, files: OfWildcards) -> OfWildcards:
        """`files` with the other setup, size, system or seed that the lookup returns."""
        return self._of_wildcards(lambda place: files(place.moved(self._ask(lookup, place))))

    def for_each(self, lookup: Lookup, files: OfWildcards) -> OfWildcards:
        """Does what `at` does, for a lookup that returns a list."""

        def paths(place: Place) -> list[str]:
            return _flat(files(place.moved(changes)) for changes in self._ask(lookup, place))

        return self._of_wildcards(paths)

    def marker(self) -> OfWildcards:
        """The input that reruns a stale job, even after `.snakemake/` was deleted."""

        def path(place: Place) -> str:
            rule = self._rules_by_helper[id(declared)]
            stamp = self._identities.of(rule, place).stamp
            return self._records.marker(_first_output(rule, place), stamp)

        declared = self._of_wildcards(path)
        return declared

    # ---- Params

    def setting(self, key: str, ignoring: Sequence[str] = ()) -> OfWildcards:
        """A key of the config, with a variant's changes. `study.KEY` is the job's study's."""
        for name in [key, *(f"{key}.{ignored}" for ignored in ignoring)]:
            if name not in settings.keys():  # noqa: SIM118
                self._note(f"there is no setting `{name}`{hint(name, settings.keys())}")

        @cache
        def value(subject: Any) -> Any:
            return to_jsonable_python(settings.value(subject, key, ignoring))

        return self._of_wildcards(lambda place: value(place.get("setup", self._plan)))

    def derived(self, lookup: Lookup, **fixed: Any) -> OfWildcards:
        """What a plain function works out. `fixed` gives arguments that are no wildcards."""

        def value(place: Place) -> Any:
            given = {name: _filled(argument, place) for name, argument in fixed.items()}
            return to_jsonable_python(self._ask(lookup, place.moved(given) if given else place))

        return self._of_wildcards(value)

    def incidental(self, declared: Any) -> Incidental:
        """A param that changes no result, and so does not keep a job from being shared."""
        return Incidental(self._of_wildcards(lambda place: place.value_of(declared)))

    def function(
        self,
        name: str,
        libraries: list[str] | OfWildcards | None = None,
        *,
        loads: list[str] | OfWildcards | None = None,
        trains: str | None = None,
        tags_with: str | None = None,
        encoding: str | None = None,
    ) -> JobCall:
        """The job's function, as `module:name`. The job reruns when that code is edited.

        It also reruns for a new version of one of its `libraries`, and for an edit to a module
        that it `loads` by name, or to the system that it `trains` or `tags_with`. `encoding` is
        the key of the study to point to if a file does not decode.
        """

        def value(place: Place) -> dict[str, Any]:
            rule = self._rules_by_helper[id(call)]
            identity, has_record = self._identities.of(rule, place), rule.input.get(MARKER)
            return identity.code | {
                "stamp": identity.stamp,
                "record": str(self._records.path(_first_output(rule, place)))
                if has_record
                else None,
                "encoding_key": f"studies.{place.setup.name}.{encoding}" if encoding else None,
            }

        call = JobCall(
            self._of_wildcards(value), name, libraries or [], loads or [], trains, tags_with
        )
        return call

    def made_from(self, files: OfWildcards) -> Callable[[Mapping[str, Any]], list[str]]:
        """Returns a function that gives the fingerprints of `files` at a setup, size and system."""
        return lambda changes: list(fingerprints(files(Place().moved(changes))))

    # ---- What they share

    def _of_wildcards(self, answer: Callable[[Place], Any]) -> OfWildcards:
        @explained
        def for_snakemake(wildcards: Any) -> Any:
            _ = self._rules_by_helper  # a slip is reported before it can cause anything else
            return answer(Place.of(wildcards, self._plan))

        def of_wildcards(wildcards: Any) -> Any:
            # A folder that is only asked whether it can lend a file may fail quietly.
            return answer(wildcards) if isinstance(wildcards, Place) else for_snakemake(wildcards)

        return of_wildcards

    def _note(self, slip: str) -> None:
        """A helper is called just before its rule is made, so it knows only the rule's position."""
        self._slips.append((len(self._workflow.rules), slip))

    def _ask(self, lookup: Lookup, place: Place) -> Any:
        arguments = {name: place[name] for name in _further_arguments(lookup) if name in place}
        return lookup(place.get("setup", self._plan), **arguments)

    @cached_property
    def _rules_by_helper(self) -> dict[int, Any]:
        """The rule of each `function` and `marker`. It is first needed once all are declared."""
        rules = list(self._workflow.rules)
        for position, slip in self._slips:
            raise LexadaptError(f"rule {rules[min(position, len(rules) - 1)].name}: {slip}")
        check_rules(rules, self._plan.digests)
        return {
            id(getattr(helper, "callable", helper)): rule
            for rule in rules
            for helper in (rule.params.get(CALL), rule.input.get(MARKER))
        }


@cache
def _further_arguments(lookup: Lookup) -> list[str]:
    return list(inspect.signature(lookup).parameters)[1:]


_plain_pattern = cache(strip_wildcard_constraints)


def _first_output(rule: Any, place: Place) -> Path:
    return Path(_plain_pattern(str(rule.output[0])).format_map(place))


def _filled(argument: Any, place: Place) -> Any:
    """A string may hold wildcards, as anywhere in a rule."""
    return argument.format_map(place) if isinstance(argument, str) else argument


def _flat(items: Iterable[Any]) -> list[Any]:
    return [part for item in items for part in (item if isinstance(item, list) else [item])]
