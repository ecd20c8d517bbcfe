# snakemake --profile workflow/profiles/local
cores: all
rerun-incomplete: true
# resources: {mem_mb: 16000} # keep the jobs that run together within this memory
