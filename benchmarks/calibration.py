"""Fits config.yaml's `temperatures` on the French dev files, and checks them on Switchboard's."""

import measure  # isort: skip

from lexadapt.models.calibration import Outcomes, best_temperature

if __name__ == "__main__":
    options = measure.parser(__doc__).parse_args()
    french, english = (measure.Study(name, options) for name in ("open-french", "switchboard"))
    rows = []
    # The experiment `crf_vectors` trains the last.
    variants = dict.fromkeys(french.config.systems, "") | {"crf-vectors": "crf_vectors/default"}
    for system, variant in variants.items():
        # None of these sizes reaches the dev files.
        models = (french.model(size, system, 1, variant) for size in ("D10", "D50", "D100"))
        best = best_temperature([Outcomes.of(m.predictor, french.sentences("dev")) for m in models])
        model = english.model("D50", system, 1, variant)
        outcomes = Outcomes.of(model.predictor, english.sentences("dev"))
        errors = (f"{outcomes.calibration_error(temperature):.3f}" for temperature in (1, best))
        rows.append([system, best, *errors])
    measure.table("calibration", "system temperature error_without error_with", rows, options)
