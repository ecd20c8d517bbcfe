"""The cores that this process may use."""

import os


def allotted_cores() -> int:
    """On a cluster, the job's share of the node."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
