"""Downloads. Their rules match only what is missing, so no option of Snakemake's repeats one."""

import re
from pathlib import Path
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.downloads.settings import Download
from lexadapt.pipeline.data import File, data_folders
from lexadapt.pipeline.digests import fingerprint
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup

_WIKIMEDIA = "https://dumps.wikimedia.org"
STREAMED, ENCODERS = "streamed", "encoders"


def missing_pins(plan: Plan) -> dict[str, Download]:
    """Returns the pinned files that are not on disk. Of two pins, this run's study has the say."""
    pins: dict[str, Download] = {}
    for name in [*plan.studies, *plan.config.studies]:
        for entry, pin in plan.config.studies[name].downloads.items():
            if not any((folder / entry).exists() for folder in data_folders(plan.config)):
                pins.setdefault(entry, pin)
    return pins


def finished(plan: Plan, kind: str) -> list[str]:
    """Returns the names of the streamed dumps, or of the encoders, that are there."""
    return [path.name for path in (plan.downloads / kind).glob("*")]


def pins_of_archive(plan: Plan, file: str) -> dict[Path, Download]:
    """Returns the missing files that come from the same URL as this file."""
    missing = missing_pins(plan)
    return {
        plan.downloads / name: pin for name, pin in missing.items() if pin.url == missing[file].url
    }


def first_of_archive(plan: Plan, file: str) -> list[File]:
    """The job of an archive's first file fetches all its files, and the other jobs wait."""
    first = next(iter(pins_of_archive(plan, file)))
    return [] if first == plan.downloads / file else [File(first, "")]


def streamed_dump(setup: Setup) -> File:
    url, words = str(setup.study.written_url), setup.hyperparameters.max_words
    return setup.plan.data.download(f"{STREAMED}/{_name_of(url)}-{words}.xml.gz", [url, words])


def _name_of(url: str) -> str:
    wiki = re.match(r"\w*", Path(url).name)
    return f"{wiki[0] if wiki else ''}-{fingerprint(url)[:6]}"


def stream(plan: Plan, dump: str) -> dict[str, Any]:
    """Returns where a dump of this name comes from."""
    config = plan.config
    name, _, words = dump.removesuffix(".xml.gz").rpartition("-")
    for study in config.studies.values():
        if study.written_url and _name_of(study.written_url) == name:
            mirror = (config.wikimedia_mirror or _WIKIMEDIA).rstrip("/")
            return {
                "url": study.written_url,
                "mirrored": study.written_url.replace(_WIKIMEDIA, mirror),
                "max_words": None if words == "all" else words,
                "instead": config.data_dir / (study.written or [""])[0],
            }
    raise LexadaptError(f"no study of this config streams {dump}")


def encoder_folder(setup: Setup) -> File:
    """Returns the teacher's encoder: a user's folder, or the download of a Hugging Face name."""
    name = setup.hyperparameters.teacher.encoder
    if (folder := Path(name).expanduser()).is_dir():
        return setup.plan.data.file_or_folder(folder)
    if not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", name):
        raise LexadaptError(f"teacher.encoder: {name} is no folder, and no Hugging Face name")
    return setup.plan.data.download(f"{ENCODERS}/{name.replace('/', '--')}", [name])
