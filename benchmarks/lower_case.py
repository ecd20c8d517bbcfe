"""What it costs `bilstm` when the dev files are in lower case, as a recogniser's output is."""

import measure  # isort: skip

from collections.abc import Iterator
from statistics import mean


def rows(study: measure.Study) -> Iterator[list[str | float]]:
    dev = study.sentences("dev")
    lowered = [s._replace(forms=[form.lower() for form in s.forms]) for s in dev]
    for size in ("D10", "D50"):
        models = [study.model(size, "bilstm", seed) for seed in study.setup.seeds]
        errors = [mean(measure.error(model, gold) for model in models) for gold in (dev, lowered)]
        yield [study.setup.name, size, *errors]


if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    found = (row for name in measure.STUDIES for row in rows(measure.Study(name, options)))
    measure.table("lower_case", "study train as_written lower_case", found, options)
