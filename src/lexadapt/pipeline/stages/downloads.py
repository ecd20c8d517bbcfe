"""Downloads. Their rules match only what is missing, so no option of Snakemake's repeats one."""

import re
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.pipeline.data import data_folders
from lexadapt.pipeline.digests import fingerprint
from lexadapt.pipeline.job import File, Job
from lexadapt.pipeline.plan import Plan
from lexadapt.pipeline.setups import Setup
from lexadapt.pipeline.stages.sharing import Stage
from lexadapt.written.settings import Download

_WIKIMEDIA = "https://dumps.wikimedia.org"
STREAMED, ENCODERS = "streamed", "encoders"


def missing_pins(plan: Plan) -> dict[str, Download]:
    """Of two studies that pin one file, that of this run has the say."""
    pins: dict[str, Download] = {}
    for name in [*plan.studies, *plan.config.studies]:
        for entry, pin in plan.config.studies[name].downloads.items():
            if not any((folder / entry).exists() for folder in data_folders(plan.config)):
                pins.setdefault(entry, pin)
    return pins


def finished(plan: Plan, kind: str) -> list[str]:
    """Returns the names of the streamed dumps, or of the encoders, that are there."""
    return [path.name for path in (plan.downloads / kind).glob("*")]


@Stage
def download(plan: Plan, entry: str) -> Job:
    """One archive may hold several files. The first one's job fetches all, and the others wait."""
    missing = missing_pins(plan)
    url = missing[entry].url
    together = {plan.downloads / name: pin for name, pin in missing.items() if pin.url == url}
    first, output = next(iter(together)), plan.downloads / entry
    return Job(
        "downloads:download",
        plan.digests,
        output,
        inputs={"first_of_archive": File(first, "", is_data=True) if first != output else None},
        details={"pins": together, "contact": plan.config.contact},
        leaves_record=False,
    )


def streamed_dump(setup: Setup) -> File:
    url, words = str(setup.study.written_url), setup.recipe.max_words
    return setup.plan.data.download(f"{STREAMED}/{_name_of(url)}-{words}.xml.gz", [url, words])


def _name_of(url: str) -> str:
    wiki = re.match(r"\w*", Path(url).name)
    return f"{wiki[0] if wiki else ''}-{fingerprint(url)[:6]}"


@Stage
def stream_wikipedia(plan: Plan, dump: str) -> Job:
    config = plan.config
    name, _, words = dump.removesuffix(".xml.gz").rpartition("-")
    for study in config.studies.values():
        if study.written_url and _name_of(study.written_url) == name:
            mirror = (config.wikimedia_mirror or _WIKIMEDIA).rstrip("/")
            details = {
                "url": study.written_url,
                "mirrored": study.written_url.replace(_WIKIMEDIA, mirror),
                "max_words": None if words == "all" else words,
                "contact": config.contact,
                "instead": config.data_dir / (study.written or [""])[0],
            }
            output = plan.downloads / STREAMED / dump
            return Job(
                "downloads:stream_wikipedia",
                plan.digests,
                output,
                details=details,
                leaves_record=False,
            )
    raise LexadaptError(f"no study of this config streams {dump}")


def encoder_folder(setup: Setup) -> File:
    """Returns the teacher's encoder: a user's folder, or the download of a Hugging Face name."""
    name = setup.recipe.teacher.encoder
    if (folder := Path(name).expanduser()).is_dir():
        return setup.plan.data.file_or_folder(folder)
    if not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", name):
        raise LexadaptError(f"teacher.encoder: {name} is no folder, and no Hugging Face name")
    return setup.plan.data.download(f"{ENCODERS}/{name.replace('/', '--')}", [name])


@Stage
def download_encoder(plan: Plan, encoder: str) -> Job:
    output, name = plan.downloads / ENCODERS / encoder, encoder.replace("--", "/")
    return Job(
        "downloads:download_encoder",
        plan.digests,
        output,
        details={"name": name},
        leaves_record=False,
    )
