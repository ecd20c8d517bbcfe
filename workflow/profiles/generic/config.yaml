# snakemake --profile workflow/profiles/generic
executor: cluster-generic
jobs: 50
cores: 8 # the most for one job; without it, jobs are capped at the submit host's cores
local-cores: 2 # downloads and tiny rules stay on the submit host
retries: 2 # each retry asks for more memory and time
rerun-incomplete: true
latency-wait: 60
group-components: {taggers: 4} # four systems are trained and scored in one job
default-resources: {gpu: 0}

# Your site: keep one pair, and add your account, queue and GPU ({resources.gpu}) options to it.
# PBS Pro
cluster-generic-submit-cmd: >-
  qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime={resources.runtime}:00
cluster-generic-cancel-cmd: qdel
# SGE
# cluster-generic-submit-cmd: >-
#   qsub -V -cwd -terse -pe smp {threads} -l h_rt=0:{resources.runtime}:0,mem_free={resources.mem_mb}M
# cluster-generic-cancel-cmd: qdel

# A job that the scheduler kills leaves no trace, so it is retried only if a command of yours
# prints running, success or failed for a job's id.
# cluster-generic-status-cmd: my-status-script
