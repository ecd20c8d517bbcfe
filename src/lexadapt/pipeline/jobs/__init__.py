"""One function for each Snakemake rule: files in, files out. Internal."""
