#!/bin/sh
# Prints running, success or failed for an LSF job's number. Without it, Snakemake would wait for
# ever on a job that LSF killed.

case $(bjobs -noheader -o stat "$1" 2>&1) in
DONE*) echo success ;;
EXIT* | ZOMBI* | *"is not found"*) echo failed ;;
*) echo running ;; # also while LSF itself does not answer
esac
