# snakemake --profile workflow/profiles/slurm
executor: slurm
jobs: 50
cores: 8 # the most for one job; without it, jobs are capped at the submit host's cores
local-cores: 2 # downloads and tiny rules stay on the submit host
retries: 2 # each retry asks for more memory and time
rerun-incomplete: true
latency-wait: 60
group-components: {taggers: 4} # four systems are trained and scored in one job

# Your site:
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu
# One GPU for each job that can use it, and the partition where those jobs go:
# config: [accelerator=gpu, "gpu_resources={slurm_partition: gpu}"]
# With no accounting database (sacct fails):
# slurm-no-account: true
# slurm-status-command: squeue
