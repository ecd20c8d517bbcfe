"""Counts for each recording and speaker."""

from typing import TYPE_CHECKING, Any

from lexadapt.api.arguments import Paths, StrPath, paths_of
from lexadapt.api.model import Model, bundle_of, config_of
from lexadapt.api.turns import reading
from lexadapt.transcripts.cutting import Cutter
from lexadapt.transcripts.inputs import Inputs
from lexadapt.transcripts.measures import COLUMNS, measured

if TYPE_CHECKING:
    import pandas as pd


def measure(
    model: Model | StrPath,
    paths: Paths,
    *,
    any_language: bool = False,
    config: StrPath | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """Returns the table of `lexadapt measure`. The options are those of `read_turns`."""
    import pandas as pd

    own = model._config if isinstance(model, Model) and config is None else None
    settings = own or config_of(config)
    bundle = bundle_of(model, settings, "model")
    inputs = Inputs(paths_of(paths, "paths"), reading(**options), settings.marks)
    inputs.read_for(None if any_language else bundle.predictor.language, joins_cues=True)
    rows = measured(inputs, Cutter(bundle.defaults.tokeniser, settings.marks), bundle)
    table = pd.DataFrame(list(rows), columns=list(COLUMNS))
    ratios = [name for name in COLUMNS if name.startswith(("mlu", "mattr")) or "_per_" in name]
    return table.astype(dict.fromkeys(ratios, float) | {"morphemes": "Int64"})
