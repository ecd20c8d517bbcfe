# What the rules ask the planner.

# With fewer, the other jobs keep every core busy.
CORES_TO_SPARE = 4


@explained
def step_of(wildcards):
    return PLAN.step(wildcards.key)


def due(is_due):
    return [PLAN.now] if is_due else []


def step_inputs(wildcards):
    step = step_of(wildcards)
    order = [ancient(str(other.done)) for other in step.waits_for() if not step.done.exists()]
    return [*(str(other.done) for other in step.inputs()), *order, *due(step.is_due)]


def seeds_at_once(wildcards):
    cores = workflow.resource_settings.cores or 1
    return min(step_of(wildcards).needs.parallel_seeds, cores) if cores >= CORES_TO_SPARE else 1


def request(kind, times=lambda wildcards: 1):
    """It grows with the input, and with each retry."""

    def amount(wildcards, attempt):
        step = step_of(wildcards)
        base, per_megabyte = getattr(step.needs, kind)
        return round((base + per_megabyte * step.input_megabytes()) * times(wildcards) * attempt)

    return amount


@explained
def stored_inputs(wildcards):
    return [str(PLAN.stored(wildcards.path).step.done), *due(PLAN.is_stale(wildcards.path))]


def paths_of(target):
    return lambda wildcards: explained(PLAN.target)(target)
