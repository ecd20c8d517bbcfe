"""One kind of run: a study, a recipe, a training set, a system and its seeds.

The main tables are the default recipe, and an experiment is a list of other recipes.
"""

from itertools import count, takewhile
from typing import Any, NamedTuple

from lexadapt.core.errors import LexadaptError
from lexadapt.models.recipe import Recipe
from lexadapt.pipeline.config import defaults
from lexadapt.pipeline.learning import Inputs
from lexadapt.pipeline.store import Needs, Step
from lexadapt.pipeline.studies import find
from lexadapt.taggers.system import System
from lexadapt.taggers.transformer import TEACHER

# From these cuts on, a seed takes longer than starting a process for it.
_LONG = {"words": 20_000, "dialogs": 100}


class Run(NamedTuple):
    recipe: Recipe
    size: str
    system: System
    seeds: int
    scored_on: str = "test"
    without_dev: bool = False
    where: str = ""  # among the logs, for an experiment's


class Scored(NamedTuple):
    """A row of a table: for each seed, the step that holds its predictions."""

    size: str
    label: str
    partition: Step
    seeds: list[Step]


class Runs:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs, config = inputs, inputs.config
        self.usual = config.recipe({})
        self.seeds = config.seeds or inputs.study.seeds

    def main(self, size: str, system: str) -> Run:
        return Run(self.usual, size, self.usual.system(system), self.seeds)

    def batches(self, run: Run) -> list[list[int]]:
        """The seeds of each job. They share one, as Lightning is slow to load, unless each has a
        training set of its own."""
        if run.recipe.draw.is_random and run.recipe.draw.seed is None:
            return [[seed] for seed in range(1, run.seeds + 1)]
        return [list(range(1, (run.seeds if run.system.seeded else 1) + 1))]

    def partition(self, run: Run, seed: int = 1) -> Step:
        draw = run.recipe.draw
        if draw.is_random and draw.seed is None:
            draw = draw.model_copy(update={"seed": seed})
        return self.inputs.partition(run.size, draw, run.without_dev or run.scored_on == "dev")

    def score(self, run: Run, costs: bool = False) -> Scored:
        steps = [self._predict(run, seeds, costs) for seeds in self.batches(run) for _ in seeds]
        return Scored(run.size, run.system.label, self.partition(run), steps)

    def train(self, run: Run, seeds: list[int]) -> Step:
        """The study's own step, if that trains just the same with more seeds."""
        config = self.inputs.config
        if run.where and run.size in config.partitions and run.system.name in config.systems:
            [theirs, *others] = self.batches(main := self.main(run.size, run.system.name))
            if not others and set(seeds) < set(theirs):
                shared = self._train(main, theirs)
                if self._train(run._replace(seeds=self.seeds), theirs) is shared:
                    return shared
        return self._train(run, seeds)

    def _train(self, run: Run, seeds: list[int]) -> Step:
        inputs, recipe, system = self.inputs, run.recipe, run.system
        settings = recipe.settings_of(system)
        if not system.plugin:
            settings = settings.effective(defaults().settings_of(system))
        if not inputs.has_contexts(recipe) and (idle := settings.needs_text()):
            raise LexadaptError(
                f"{system.section}: `{idle[0]}` would change nothing, as study {inputs.name} has "
                "no written text"
            )
        given = self._resources(run, seeds)
        lexicon = [] if given.get("earlier") else inputs.lexicon(recipe, system.needs)
        on_gpu = system.gpu and recipe.accelerator == "gpu"
        arguments = {
            "system": system,
            "settings": settings,
            "seeds": seeds,
            "accelerator": "gpu" if on_gpu else "cpu",
            "speech": self._speech(run, seeds[0]),
            "lexicon": lexicon,
            **given,
        }
        cut = inputs.study.cuts.sizes[run.size]
        is_long = (
            cut is None or cut >= _LONG[inputs.study.cuts.unit] or bool(given.keys() - {"parent"})
        )
        side_by_side = is_long and not (on_gpu or system.seeds_share_work or system.threads > 1)
        needs = Needs(
            (system.memory_mb, system.memory_per_input_mb),
            (10 + system.minutes * len(seeds), 0.02 if lexicon else 5),
            system.threads,
            len(seeds) if side_by_side else 1,
            on_gpu,
        )
        code = system.modules(
            system.fit, system.tagger, system.fold if given.get("earlier") else None
        )
        return self._add(
            "train",
            "train:train",
            run,
            seeds,
            arguments,
            code=code,
            needs=needs,
            after=inputs.wide_steps(self.usual),
        )

    def _speech(self, run: Run, seed: int) -> Step:
        resources = run.recipe.resources
        if not (resources.tagged_speech or resources.treebank):
            raise LexadaptError("`tagged_speech: false` needs `treebank: true`")
        return self.partition(run, seed) if resources.tagged_speech else self.inputs.treebank

    def _resources(self, run: Run, seeds: list[int]) -> dict[str, Any]:
        """Those that the system takes. An experiment refuses one that none of its systems does."""
        resources, system = run.recipe.resources, run.system
        given: dict[str, Any] = {}
        if system.parent:
            given["parent"] = self.train(
                run._replace(system=run.recipe.system(system.parent)), seeds
            )
        if resources.treebank and resources.tagged_speech and "treebank" in system.takes:
            given["treebank"] = self.inputs.treebank
        if resources.start_from and "start_from" in system.takes:
            given["earlier"] = self.inputs.files.of(resources.start_from)[0]
        if resources.teacher and "teacher" in system.takes:
            given["taught"] = self._teach(run._replace(system=TEACHER, seeds=1), seeds[0])
        return given

    def _teach(self, run: Run, seed: int) -> Step:
        """One teacher serves all the seeds that share a training set."""
        teacher, settings = self._train(run, [seed]), run.recipe.teacher
        arguments = {"teacher": teacher, "seed": seed, "speech": self.inputs.speech}
        arguments |= {
            "words": settings.words,
            "soft": settings.soft_labels,
            "accelerator": run.recipe.accelerator,
        }
        needs = Needs(
            (TEACHER.memory_mb, 0), (10 + settings.words / 5000, 0), gpu=teacher.needs.gpu
        )
        return self._add(
            "teach",
            "teach:teach",
            run,
            [seed],
            arguments,
            code=TEACHER.modules(TEACHER.tagger),
            needs=needs,
        )

    def _predict(self, run: Run, seeds: list[int], costs: bool) -> Step:
        system, trained = run.system, self.train(run, seeds)
        on_gpu = system.tags_on_gpu and trained.needs.gpu
        arguments = {
            "system": system,
            "trained": trained,
            "seeds": seeds,
            "lexicon": trained.arguments["lexicon"],
            "corpus": self.inputs.corpus,
            "scored_on": run.scored_on,
            # The study's own, so that W1-W4 are the same in every row.
            "vocabulary": self.inputs.part(self.usual, "space"),
            "accelerator": "gpu" if on_gpu else "cpu",
        }
        needs = Needs((system.memory_mb, 3), (5 + system.minutes, 0), system.threads, gpu=on_gpu)
        job, code = "predict:predict", system.modules(system.tagger)
        if costs:
            job, code = "costs:measure", system.modules(system.tagger, system.fold)
        return self._add("predict", job, run, seeds, arguments, code=code, needs=needs)

    def export(self, run: Run, seed: int) -> Step:
        """Of any seed: one beyond the study's is trained for the purpose."""
        inputs, system = self.inputs, run.system
        trained = self.train(run, next((own for own in self.batches(run) if seed in own), [seed]))
        arguments = {
            "system": system,
            "trained": trained,
            "seed": seed,
            "lexicon": trained.arguments["lexicon"] or inputs.lexicon(run.recipe, ("space",)),
            "speech": trained.arguments["speech"],
            "rules": inputs.study.tokeniser,
            "temperature": inputs.config.temperatures.get(system.name, 1),
        }
        code = system.modules(system.tagger, system.fold)
        return self._add(
            "export", "export:export", run, [seed], arguments, code=code, needs=Needs((1500, 3))
        )

    def outside(self, name: str, size: str) -> Scored | None:
        """Another tool's predictions, if there are any at this size."""
        inputs = self.inputs
        pattern = inputs.study.outside[name].replace("{train}", size)
        entries = (
            pattern.replace("{seed}", str(seed))
            for seed in (count(1) if "{seed}" in pattern else [1])
        )
        if not (files := list(takewhile(bool, (find(inputs.config, entry) for entry in entries)))):
            return None
        partition = self.partition(self.main(size, "crf"))
        arguments = {
            "files": [list(map(inputs.files.source, own)) for own in files],
            "corpus": inputs.corpus,
            "speech": partition,
            "vocabulary": inputs.part(self.usual, "space"),
        }
        step = inputs.add(
            "read",
            "outside:read",
            arguments,
            f"outside/{size}/{name}",
            f"the predictions of {name} at {size}",
        )
        return Scored(size, name, partition, [step] * len(files))

    def _add(
        self,
        rule: str,
        job: str,
        run: Run,
        seeds: list[int],
        arguments: dict[str, Any],
        **options: Any,
    ) -> Step:
        name = run.system.name
        own = f"{run.size}/{name}" + (f"-seed{seeds[0]}" if seeds[0] > 1 else "")
        about = f"{rule} {name} on {run.size}" + (f" ({run.where})" if run.where else "")
        return self.inputs.add(
            rule,
            job,
            arguments,
            f"{run.where}/{rule}/{own}".lstrip("/"),
            about,
            name=name,
            **options,
        )
