# snakemake --profile workflow/profiles/slurm
executor: slurm
jobs: 50
cores: 8 # the most for one job; without it, jobs are capped at the submit host's cores
local-cores: 2 # downloads and tiny rules stay on the submit host
retries: 2 # each retry asks for more memory and time
rerun-incomplete: true
latency-wait: 60
# The five systems of one training size go as one job, and so do four variants of an experiment.
group-components: {D10: 4, D50: 4, D100: 4, Dall: 4, trials: 4}

# Your site:
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu
# config: [accelerator=gpu] # asks for one GPU in each job that can use it
# With no accounting database (sacct fails):
# slurm-no-account: true
# slurm-status-command: squeue
