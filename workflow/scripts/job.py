"""Every rule's script. It calls the function of `lexadapt.pipeline.jobs` that `params` names."""

import gc
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.set_threshold(200_000)  # by default, collecting takes a quarter of the imports' time
    # A conda environment holds the libraries, but not the checkout.
    sys.path.append(str(Path(__file__).parents[2] / "src"))
    from lexadapt.pipeline.jobs.runner import run_job

    sys.exit(run_job(snakemake))
