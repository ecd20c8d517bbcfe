"""The processor that a job ran on. Another one may round differently."""

import platform
from pathlib import Path

import numpy  # noqa: F401 (it loads the BLAS that threadpoolctl reports)
from threadpoolctl import threadpool_info

_CPU_INFO = Path("/proc/cpuinfo")


def this_machine() -> dict[str, str]:
    kernels = {
        f"{pool['internal_api']} {pool.get('architecture', '')}".strip()
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return {"processor": _processor(), "blas_kernel": ", ".join(sorted(kernels))}


def _processor() -> str:
    """Returns the processor's name. On Linux, `platform` gives none, or only the architecture."""
    if not _CPU_INFO.exists():
        return platform.processor()
    lines = (line.partition(":") for line in _CPU_INFO.read_text().splitlines())
    fields = {key.strip(): value.strip() for key, _, value in lines}
    numbers = [f"{key} {fields[key]}" for key in ("cpu family", "model") if key in fields]
    return ", ".join([fields.get("model name", platform.machine()), *numbers])
