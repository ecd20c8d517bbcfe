"""The planner: from a target or a path to the steps that make it. Snakemake does the rest."""

import filecmp
import hashlib
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from lexadapt.core.errors import LexadaptError
from lexadapt.core.outputs import write_text
from lexadapt.core.project import PROJECT
from lexadapt.pipeline.digests import Digests
from lexadapt.pipeline.learning import Inputs
from lexadapt.pipeline.outputs import QUOTES_THE_CORPUS, Files, Outputs, Stored
from lexadapt.pipeline.schema import Config
from lexadapt.pipeline.store import Source, Step, Store
from lexadapt.pipeline.studies import choose_studies
from lexadapt.taggers.registry import built_in

SUMMARY = "summary"
_SUMMARY_FILES = ("claims.tsv", "claims.tex", "learning_curves.png", "learning_curves.pdf")
_REFERENCES = PROJECT / "results" / "reference"
_NEED_AN_EXTRA = ("resources", "peers")


class Plan:
    def __init__(self, config: Config, config_files: Sequence[Path], scratch: Path) -> None:
        self.config, self._config_files, self._scratch = config, config_files, scratch
        self.studies, self.reason = choose_studies(config)
        self.root = _without_braces(config.results_dir, scratch)
        self.store = Store(self.root / "_store", Digests(scratch / "digests.json"))
        self._outputs: dict[str, Outputs] = {}
        self._files: dict[str, Stored] = {}

    def study(self, name: str) -> Outputs:
        if name not in self._outputs:
            self._outputs[name] = Outputs(Inputs(self.config, name, self.store), self._config_files)
        return self._outputs[name]

    def target(self, name: str) -> list[str]:
        """The paths that a target stands for."""
        if name in ("reference", "reproduce"):
            return [str(getattr(self, f"_{name}")().done)]
        files = self._summary() if name == "all" else {}
        for study in map(self.study, self.studies):
            files |= {
                f"{study.name}/{path}": own for path, own in self._of_target(study, name).items()
            }
        self._files |= files
        return [str(self.root / path) for path in files]

    def _of_target(self, study: Outputs, name: str) -> Files:
        if name in ("all", "tables", "figures", "provenance", "conllu"):
            return getattr(study, "everything" if name == "all" else name)()
        experiments = map(study.experiment, study.experiment_names(name))
        return {path: own for files in experiments for path, own in files.items()}

    def stored(self, path: str) -> Stored:
        """For a path under the results' folder."""
        if path not in self._files:
            folder, _, rest = path.partition("/")
            found = (
                self._summary().get(path) if folder == SUMMARY and rest in _SUMMARY_FILES else None
            )
            if not found and folder in self.config.studies:
                found = self.study(folder).find(rest)
            if not found:
                raise LexadaptError(f"no run writes {self.config.results_dir / path}")
            self._files[path] = found
        return self._files[path]

    def is_stale(self, path: str) -> bool:
        """Whether the published copy is not what the present config gives."""
        stored = self.stored(path)
        try:
            return not (
                stored.step.done.exists()
                and filecmp.cmp(stored.path, self.root / path, shallow=False)
            )
        except OSError:
            return True

    @cached_property
    def now(self) -> str:
        """A file newer than any output, which makes a job that takes it run."""
        write_text(path := self._scratch / "now", str(time.time_ns()))
        return str(path)

    def step(self, key: str) -> Step:
        """A cluster's node is asked for a key alone, and plans until it meets it."""
        for plan_more in self._everything():
            if key in self.store.steps:
                break
            with suppress(LexadaptError):
                plan_more()
        if key not in self.store.steps:
            raise LexadaptError(
                f"nothing in this config makes {key}: did a file change during the run?"
            )
        return self.store.steps[key]

    def _everything(self) -> Iterator[Callable[[], object]]:
        for name in dict.fromkeys([*self.studies, *self.config.studies]):
            study = self.study(name)
            for size in dict.fromkeys([*self.config.partitions, *study.study.cuts.sizes]):
                for system in dict.fromkeys([*self.config.systems, *built_in()]):
                    yield partial(study.find, f"predictions/{size}/{system}/seed1.tsv")
            yield from (partial(study.experiment, own) for own in self.config.experiments)

    def _summary(self) -> Files:
        tables = {name: self.study(name).tables_step for name in self.studies}
        log = self.config.results_dir / SUMMARY / "logs" / "summary.log"
        step = self.store.add(
            "tabulate", "summary:summary", {"studies": tables}, about="the summary", log=log
        )
        return {f"{SUMMARY}/{name}": Stored(step, name) for name in _SUMMARY_FILES}

    def _reference(self) -> Step:
        """It declares no output among the references, so that no run deletes them."""
        files = self._summary()
        for study in map(self.study, self.studies):
            own = study.tables() | study.figures() | study.provenance()
            for name in _reference_experiments(study):
                if name not in self.config.experiments:
                    raise LexadaptError(
                        f"studies.{study.name}.reference: there is no experiment {name}"
                    )
                own |= study.experiment(name)
            public = (
                p
                for p in own
                if p.startswith(("tables/", "figures/", "provenance"))
                and QUOTES_THE_CORPUS not in p
            )
            files |= {f"{study.name}/{path}": own[path] for path in public}
        folder = self.config.results_dir / "reference"
        return self._always(
            "reference:copy", {"files": files, "references": folder}, "the copy for committing"
        )

    def _reproduce(self) -> Step:
        if not self.config.vectors.repeatable:
            raise LexadaptError(
                "set `vectors: {repeatable: true}`, as `make reproduce` does and the references did"
            )
        tables: dict[str, Step] = {}
        skipped = []
        for name in self.studies:
            if cause := _unlike_reference(self.study(name)):
                skipped.append(f"{name} is left out: {cause}")
            else:
                tables[name] = self.study(name).tables_step
        arguments = {"tables": tables, "skipped": skipped, "references": _REFERENCES}
        return self._always("reference:compare", arguments, "the comparison with the references")

    def _always(self, job: str, arguments: dict[str, object], about: str) -> Step:
        log = self.config.results_dir / SUMMARY / "logs" / f"{job.partition(':')[2]}.log"
        return self.store.add("tabulate", job, arguments, about=about, log=log, is_due=True)


def _reference_experiments(study: Outputs) -> list[str]:
    if study.study.reference is not None:
        return study.study.reference
    experiments = study.config.experiments
    return [n for n in study.experiment_names() if experiments[n].target not in _NEED_AN_EXTRA]


def _unlike_reference(study: Outputs) -> str | None:
    """Why its reference cannot be rebuilt here, if it cannot."""
    if not (provenance := _REFERENCES / study.name / "provenance.json").exists():
        return "it has no reference"
    written, recorded = (
        study.inputs.written(study.runs.usual),
        provenance.read_text(encoding="utf-8"),
    )

    def is_same(source: Source) -> bool:
        is_pinned = any(source.path.as_posix().endswith(entry) for entry in study.study.downloads)
        return is_pinned or source.identity.partition(".")[0] in recorded

    if isinstance(written, Step) or not all(map(is_same, written)):
        return "its reference needs our own Wikipedia sample, which we do not distribute"
    return None


def _without_braces(folder: Path, scratch: Path) -> Path:
    """Snakemake takes braces in a path for wildcards, so such a folder is reached by a link."""
    if not {"{", "}"} & set(str(folder)):
        return folder
    target = folder.absolute()
    link = scratch / hashlib.sha256(os.fsencode(target)).hexdigest()[:12]
    target.mkdir(parents=True, exist_ok=True)
    scratch.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(target, target_is_directory=True)
    return link
