# snakemake --profile workflow/profiles/lsf
executor: cluster-generic
jobs: 50
cores: 8 # the most for one job; without it, jobs are capped at the submit host's cores
local-cores: 2 # downloads and tiny rules stay on the submit host
retries: 2 # each retry asks for more memory and time
rerun-incomplete: true
latency-wait: 60
group-components: {taggers: 4} # four systems are trained and scored in one job
default-resources: {gpu: 0}

# Your site: add your project, queue and GPU ({resources.gpu}) options.
# bsub answers with a sentence, and Snakemake needs the job's number alone.
cluster-generic-submit-cmd: >-
  bash -o pipefail -c 'bsub -n {threads} -W {resources.runtime}
  -R "span[hosts=1] rusage[mem={resources.mem_mb}MB]" "$0"
  | sed -n "s/^Job <\([0-9]*\)>.*/\1/p"'
cluster-generic-cancel-cmd: bkill
cluster-generic-status-cmd: status.sh # beside this file
