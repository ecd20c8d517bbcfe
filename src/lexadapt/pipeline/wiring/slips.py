"""Whether each rule gives its function just the arguments that the function takes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from snakemake.io import is_flagged

from lexadapt.config.loading import hint
from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.digests import Digests
from lexadapt.pipeline.wiring.identity import CALL, MARKER, JobCall

_FROM_SNAKEMAKE = "threads"


def check_rules(rules: Sequence[Any], digests: Digests) -> None:
    first_with: dict[int, str] = {}  # the rule of each `function` and `marker`
    for rule in rules:
        try:
            for slip in _slips(rule, digests, first_with):
                raise LexadaptError(slip)
        except LexadaptError as error:
            raise LexadaptError(f"rule {rule.name}: {error}") from None


def _slips(rule: Any, digests: Digests, first_with: dict[int, str]) -> Iterator[str]:
    call, marker = rule.params.get(CALL), rule.input.get(MARKER)
    if not isinstance(call, JobCall):
        if any(isinstance(param, JobCall) for param in rule.params):
            yield f"its `function` must be the param `{CALL}`"
        return
    for helper in filter(None, [call, marker]):
        if (first := first_with.setdefault(id(helper), rule.name)) != rule.name:
            yield f"it inherits from rule {first}, so it needs a new `{CALL}` and `{MARKER}`"
    given = Counter([*rule.input.keys(), *rule.output.keys(), *rule.params.keys()])
    wanted = [name for name in digests.arguments_of(call.function) if name != _FROM_SNAKEMAKE]
    missing = [name for name in wanted if name not in given]
    for name, times in given.items():
        if times > 1:
            yield f"`{name}` is declared twice"
        if name not in (*wanted, CALL, MARKER):
            yield f"{call.function} takes no `{name}`{hint(name, [*missing, MARKER])}"
    for name in missing:
        yield f"{call.function} takes `{name}`, which is no input, output or param"
    if not rule.log:
        yield "it lacks a `log`"
    # A download is never made again, so it needs no marker.
    if not marker and any(not is_flagged(output, "update") for output in rule.output):
        yield f"it lacks the input `{MARKER}=marker()`"
