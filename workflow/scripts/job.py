"""Every step's script: hands the planner's order to `lexadapt.pipeline.jobs`."""

import gc
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.set_threshold(200_000)  # by default, collecting takes a quarter of the imports' time
    # A conda environment holds the libraries, but not the checkout.
    sys.path.append(str(Path(__file__).parents[2] / "src"))
    from lexadapt.pipeline.jobs.runner import run_job

    done, log, params = Path(snakemake.output[0]), Path(snakemake.log[0]), snakemake.params
    sys.exit(run_job(params.order, snakemake.threads, done, log, params.show_progress))
