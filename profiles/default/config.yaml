# Snakemake applies this profile unasked, as it lies beside the Snakefile.

# `params` holds the fingerprints of each job's code and data. The triggers `code` and `input` would
# only add reruns for a touched script, or for another spelling of a path.
rerun-triggers: [mtime, params, software-env]
scheduler: greedy # the default starts a solver after every job
