"""A study's documented files, and the step that each is copied from."""

import logging
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.models.stages import STAGES
from lexadapt.pipeline import experiments
from lexadapt.pipeline.config import check_sizes, defaults
from lexadapt.pipeline.learning import Inputs
from lexadapt.pipeline.runs import Runs, Scored
from lexadapt.pipeline.store import Needs, Step
from lexadapt.taggers.registry import built_in

logger = logging.getLogger(__name__)

_MODEL = re.compile(r"models/([^/]+)/([^/]+)/seed([1-9]\d*)\.model")
_PREDICTIONS = re.compile(
    r"(?:predictions|experiments/([^/]+)/([^/]+))/([^/]+)/([^/]+)/seed([1-9]\d*)\.tsv"
)
_NEEDS = Needs((1500, 10))
QUOTES_THE_CORPUS = "aer_examples"


class Stored(NamedTuple):
    step: Step
    name: str

    @property
    def path(self) -> Path:
        return self.step.folder / self.name


Files = dict[str, Stored]  # by their path under the study's folder


def tables_of(step: Step, names: Sequence[str]) -> Files:
    return {
        f"tables/{n}.{kind}": Stored(step, f"{n}.{kind}") for n in names for kind in ("tsv", "tex")
    }


def figures_of(step: Step, names: Sequence[str]) -> Files:
    return {
        f"figures/{n}.{kind}": Stored(step, f"{n}.{kind}") for n in names for kind in ("png", "pdf")
    }


class Outputs:
    def __init__(self, inputs: Inputs, config_files: Sequence[Path]) -> None:
        self.inputs, self.runs, self._config_files = inputs, Runs(inputs), config_files
        self.name, self.study, self.config = inputs.name, inputs.study, inputs.config
        self.source = (
            f"Study {self.name}: {self.study.description}. {self.study.caveat or ''}".strip()
        )
        self._experiments: dict[str, Files] = {}

    @cached_property
    def sizes(self) -> list[str]:
        check_sizes(self.config, self.name, self.config.partitions, self._config_files)
        return self.study.by_size(self.config.partitions)

    @cached_property
    def systems(self) -> list[str]:
        """Ours first, in their own order."""
        order = list(built_in())
        return sorted(
            self.config.systems, key=lambda name: order.index(name) if name in order else len(order)
        )

    @cached_property
    def rows(self) -> dict[tuple[str, str], Scored]:
        self._check_settings_count()
        labels = [*(self.config.system(name).label for name in self.systems), *self.study.outside]
        for name in [*labels, *self.study.outside]:
            if labels.count(name) > 1 or (name in self.study.outside and name in self.systems):
                raise LexadaptError(
                    f"two systems of study {self.name} are called {name}: rename one"
                )
        rows: dict[tuple[str, str], Scored] = {}
        for size in self.sizes:
            rows |= {
                (size, name): self.runs.score(self.runs.main(size, name)) for name in self.systems
            }
            theirs = {(size, name): self.runs.outside(name, size) for name in self.study.outside}
            rows |= {cell: own for cell, own in theirs.items() if own}
        for name, pattern in self.study.outside.items():
            absent = [size for size in self.sizes if (size, name) not in rows]
            if absent == self.sizes:
                raise LexadaptError(
                    f"study {self.name} needs {name}'s predictions, "
                    f"{self.config.data_dir / pattern}, which are missing. The target `conllu` "
                    "writes the files to train and test it on"
                )
            if absent:
                logger.warning("%s has no predictions at %s", name, ", ".join(absent))
        return rows

    def _check_settings_count(self) -> None:
        """Ready vectors leave settings unused. A run may hold other studies, so that only warns."""
        usual, recipe = defaults(), self.runs.usual
        learned = [
            part
            for part in STAGES
            if (not self.study.vectors if part == "space" else self.inputs.has_text)
        ]
        for stage in (stage for stage in STAGES.values() if stage.part not in learned):
            own, theirs = getattr(recipe, stage.section), getattr(usual, stage.section)
            cause = f"`{stage.section}` changes nothing with the ready vectors of study {self.name}"
            if getattr(own, "without", []) not in ([], getattr(theirs, "without", [])):
                raise LexadaptError(f"{cause}: use `bilstm: without`")
            if own != theirs:
                logger.warning("%s", cause)

    @cached_property
    def test_names(self) -> list[str]:
        """A short, distinct name for each entry of the study's `test`."""
        names = [
            re.sub(r"\W+", "_", Path(e).name.split(".")[0]).strip("_") for e in self.study.test
        ]
        distinct = len({*names, "", "pm"}) == len(names) + 2
        return names if distinct else [f"{name}{number}" for number, name in enumerate(names, 1)]

    @cached_property
    def table_names(self) -> list[str]:
        return [
            *("table2", "table3", "table4", "table5", "claims"),
            *(f"table5_{name}" for name in self.test_names),
            *("table3_pm", "table4_pm", "table5_pm", "uncertainty", "differences", "confusions"),
            *[QUOTES_THE_CORPUS] * self._has_aer,
            *["table2_check"] * (self.name == "decoda"),
        ]

    @property
    def _has_aer(self) -> bool:
        return {"nn-er", "nn-er-aer"} <= set(self.systems)

    @cached_property
    def tables_step(self) -> Step:
        # Other people's systems are set against the CRF, whatever `systems` says.
        has_crf = self.study.outside or "crf" in self.systems
        arguments = {
            "rows": list(self.rows.values()),
            "baseline": [
                self.runs.score(self.runs.main(size, "crf")) for size in self.sizes if has_crf
            ],
            "corpus": self.inputs.corpus,
            "test_names": self.test_names,
            "names": self.table_names,
            "resamples": self.config.resamples,
            "source": self.source,
        }
        return self.inputs.add(
            "tabulate", "tables:tables", arguments, "tables", "the tables", needs=_NEEDS
        )

    def tables(self) -> Files:
        step = self.tables_step
        pages = {f"pages/{name}.html": Stored(step, f"{name}.html") for name in self.table_names}
        return (
            tables_of(step, self.table_names)
            | pages
            | {"tables/all_tables.tex": Stored(step, "all_tables.tex")}
        )

    def figures(self) -> Files:
        arguments = {
            "rows": list(self.rows.values()),
            "resamples": self.config.resamples,
            "study": self.name,
            "shifts": None,
        }
        if self._has_aer:
            run = self.runs.main(self.sizes[0], "nn-er-aer")
            trained = self.runs.train(run, self.runs.batches(run)[0])
            arguments["shifts"] = (
                self.rows[run.size, run.system.name],
                trained,
                trained.arguments["lexicon"],
            )
        step = self.inputs.add(
            "tabulate", "figures:figures", arguments, "figures", "the figures", needs=_NEEDS
        )
        return figures_of(
            step, ["learning_curves", "errors_by_category", *["word_shifts"] * self._has_aer]
        )

    def provenance(self) -> Files:
        inputs, study = self.inputs, self.study
        written = inputs.written(self.runs.usual) if inputs.has_text else []
        config = self.runs.usual.model_dump(mode="json") | {
            **self.config.model_dump(include={"partitions", "systems", "resamples"}),
            "seeds": self.runs.seeds,
            "study": self.name,
            "studies": {self.name: study.model_dump()},
        }
        arguments = {
            "files": inputs.sources(
                [*study.train, *study.dev, *study.test, *filter(None, [study.vectors])]
            ),
            "written": [written] if isinstance(written, Step) else written,
            "tokens": inputs.tokens(self.runs.usual)
            if inputs.has_text and not study.vectors
            else None,
            "tables": self.tables_step,
            "config": _without_folders(config),
        }
        step = inputs.add(
            "tabulate", "provenance:provenance", arguments, "provenance", "the provenance"
        )
        return {"provenance.json": Stored(step, "provenance.json")}

    def predictions(self) -> Files:
        return _prediction_files("predictions", self.rows)

    def conllu(self) -> Files:
        """For other people's tools to train and be tested on."""
        parts = {size: self.runs.partition(self.runs.main(size, "crf")) for size in self.sizes}
        files = {
            f"conllu/train/{size}.conllu": Stored(step, "train.conllu")
            for size, step in parts.items()
        }
        return files | {"conllu/test.conllu": Stored(self.inputs.corpus, "test.conllu")}

    def everything(self) -> Files:
        return (
            self.tables() | self.figures() | self.provenance() | self.predictions() | self.conllu()
        )

    def experiment(self, name: str) -> Files:
        if name not in self._experiments:
            experiment = self.config.experiments[name]
            names = experiments.table_names(name, experiment)
            if taken := {*self.table_names, "all_tables"}.intersection(names):
                raise LexadaptError(
                    f"the experiment {name} would overwrite tables/{min(taken)}.tsv: rename it"
                )
            check_sizes(self.config, self.name, experiment.partitions, self._config_files)
            rows = experiments.plan_rows(self.runs, name)
            step = experiments.plan_table(self.runs, name, rows, self.source)
            files = tables_of(step, names) | figures_of(step, [name] * experiment.gains)
            for label, own in rows.items():
                files |= _prediction_files(f"experiments/{name}/{label}", own)
            self._experiments[name] = files
        return self._experiments[name]

    def experiment_names(self, target: str | None = None) -> list[str]:
        return [
            name
            for name, own in self.config.experiments.items()
            if target in (None, own.target) and self.name in (own.studies or [self.name])
        ]

    def find(self, path: str) -> Stored | None:
        """Plans no more than this file needs."""
        kind, stem = path.partition("/")[0], Path(path).stem
        if model := _MODEL.fullmatch(path):
            check_sizes(self.config, self.name, [model[1]], self._config_files)
            return Stored(
                self.runs.export(self.runs.main(model[1], model[2]), int(model[3])), "model"
            )
        if (own := _PREDICTIONS.fullmatch(path)) and own[1] in self.config.experiments:
            return self.experiment(own[1]).get(path)
        if own and not own[1]:
            size, name = own[3], own[4]
            check_sizes(self.config, self.name, [size], self._config_files)
            row = (
                self.runs.outside(name, size)
                if name in self.study.outside
                else self.runs.score(self.runs.main(size, name))
            )
            return _prediction_files(kind, {(size, name): row} if row else {}).get(path)
        for name, experiment in self.config.experiments.items():
            if kind in ("tables", "figures") and stem in experiments.table_names(name, experiment):
                return self.experiment(name).get(path)
        kinds = {"tables": self.tables, "pages": self.tables, "figures": self.figures}
        kinds |= {"provenance.json": self.provenance, "conllu": self.conllu}
        return kinds[kind]().get(path) if kind in kinds else None


def _prediction_files(folder: str, rows: dict[tuple[str, str], Scored]) -> Files:
    return {
        f"{folder}/{size}/{name}/seed{seed}.tsv": Stored(step, f"seed{seed}.tsv")
        for (size, name), row in rows.items()
        for seed, step in enumerate(row.seeds, 1)
    }


def _without_folders(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_folders, value))
    is_local = isinstance(value, str) and value.startswith(("/", "~/", "../"))
    return Path(str(value)).name if is_local else value
