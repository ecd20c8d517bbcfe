"""Every rule's script: calls `lexadapt.pipeline.jobs.<params.job>` with its named files and params."""

import gc
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.set_threshold(200_000)  # by default, collecting takes a quarter of the imports' time
    # A conda environment holds the libraries, but not the checkout.
    sys.path.append(str(Path(__file__).parents[2] / "src"))
    from lexadapt.pipeline.jobs.runner import run_job

    arguments = {**snakemake.input, **snakemake.output, **snakemake.params}
    arguments.pop("after", None)  # an input that only tells Snakemake when to run
    job = arguments.pop("job").partition("@")[0]
    show_progress = arguments.pop("show_progress", False)
    sys.exit(run_job(job, arguments, snakemake.threads, Path(snakemake.log[0]), show_progress))
