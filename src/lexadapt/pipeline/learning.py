"""The steps from a study's files to what is learned from its untagged text."""

from functools import cached_property
from typing import Any

from lexadapt.core.errors import LexadaptError
from lexadapt.core.files import ZIP_MAGIC, first_bytes, short_names, uncompressed_name
from lexadapt.corpus.settings import Draw
from lexadapt.models.recipe import Recipe
from lexadapt.models.stages import STAGES
from lexadapt.pipeline.config import defaults
from lexadapt.pipeline.schema import Config
from lexadapt.pipeline.store import Needs, Source, Step, Store
from lexadapt.pipeline.studies import Files, find

_WIKIMEDIA = "https://dumps.wikimedia.org"
_MOST_THREADS = 8


class Inputs:
    def __init__(self, config: Config, name: str, store: Store) -> None:
        self.config, self.name, self.store = config, name, store
        self.study, self.files = config.studies[name], Files(config, name, store)
        self.has_text = bool(self.study.written or self.study.written_url)
        self._tokens: dict[int | None, Step] = {}

    def add(
        self, rule: str, job: str, arguments: dict[str, Any], log: str, about: str, **options: Any
    ) -> Step:
        path = self.config.results_dir / self.name / "logs" / f"{log}.log"
        return self.store.add(
            rule, job, arguments, log=path, about=f"{self.name}: {about}", **options
        )

    def sources(self, entries: list[str]) -> list[Source]:
        return [source for entry in entries for source in self.files.of(entry)]

    @cached_property
    def corpus(self) -> Step:
        study = self.study
        sides = {
            side: list(map(self.files.of, getattr(study, side)))
            for side in ("train", "dev", "test")
        }
        paths = [
            source.path.resolve() for side in sides.values() for entry in side for source in entry
        ]
        names = short_names(paths)

        def named(source: Source) -> tuple[Source, str, str]:
            """Dialogs are named after their files, so these names count."""
            return source, names[source.path.resolve()], uncompressed_name(source.path).name

        files = {side: [list(map(named, entry)) for entry in own] for side, own in sides.items()}
        settings = {
            "layout": study.layout,
            "interleave": study.interleave,
            "holdout": study.holdout,
        }
        return self.add(
            "read",
            "corpus:read",
            files | settings,
            "corpus",
            "the pool, dev and test",
            needs=Needs((500, 100)),
        )

    def partition(self, size: str, draw: Draw, without_dev: bool) -> Step:
        cut = {"unit": self.study.cuts.unit, "size": self.study.cuts.sizes[size], "draw": draw}
        return self.add(
            "partition",
            "corpus:cut",
            {"corpus": self.corpus, **cut, "without_dev": without_dev},
            f"partition/{size}",
            f"the training set {size}" + ", without the dev dialogs" * without_dev,
            extras={"name": size, "first_file": self.files.of(self.study.train[0])[0].path},
            needs=Needs((500, 20)),
        )

    @cached_property
    def treebank(self) -> Step:
        if not self.study.treebanks:
            raise LexadaptError(f"study {self.name} has no `treebanks`")
        arguments = {"files": self.sources(self.study.treebanks), "corpus": self.corpus}
        return self.add("read", "corpus:treebank", arguments, "treebank", "the written treebank")

    @cached_property
    def speech(self) -> Step:
        """The user's transcripts, or else the pool's words. Never those of dev or test."""
        arguments: dict[str, Any] = {
            "corpus": self.corpus,
            "files": self.sources(self.study.untagged or []),
        }
        arguments |= {
            "rules": self.study.tokeniser,
            "marks": self.config.marks,
            "encoding": self.study.layout.encoding,
        }
        return self.add(
            "read",
            "speech:gather",
            arguments,
            "speech",
            "the untagged speech",
            needs=Needs((1000, 50)),
        )

    def written(self, recipe: Recipe) -> list[Source] | Step:
        """The files, or the step that streams Wikipedia."""
        study, config = self.study, self.config
        entries = study.written or []
        if not study.written_url or any(find(config, e) or e in study.downloads for e in entries):
            return self.sources(entries)
        mirrored = study.written_url.replace(
            _WIKIMEDIA, (config.wikimedia_mirror or _WIKIMEDIA).rstrip("/")
        )
        return self.add(
            "download",
            "downloads:wikipedia",
            {"url": study.written_url, "max_words": recipe.word_limit},
            "wikipedia",
            f"the first articles of {study.written_url}",
            code=None,
            extras={
                "mirrored": mirrored,
                "contact": config.contact,
                "instead": config.data_dir / (entries or [""])[0],
            },
            needs=Needs((500, 0), (24 * 60, 0)),
        )

    def tokens(self, recipe: Recipe) -> Step:
        """Planned once for each limit, as that looks for every file, and each run asks."""
        if recipe.word_limit not in self._tokens:
            self._tokens[recipe.word_limit] = self._tokenise(recipe)
        return self._tokens[recipe.word_limit]

    def _tokenise(self, recipe: Recipe) -> Step:
        is_streamed = isinstance(written := self.written(recipe), Step)
        arguments = {
            "sources": [written] if is_streamed else written,
            "rules": self.study.tokeniser,
            "max_words": recipe.word_limit,
            "encoding": "utf-8" if is_streamed else self.study.written_encoding,
        }
        needs = Needs((2000, 0), (10, 0.3), _MOST_THREADS)
        return self.add(
            "tokenise",
            "text:tokenise",
            arguments,
            "tokenise",
            "the written text, tokenised",
            needs=needs,
        )

    def lexicon(self, recipe: Recipe, parts: tuple[str, ...]) -> list[Step]:
        """Without any text, there are only the ready vectors."""
        can_learn = self.has_text or recipe.resources.speech
        recipes = dict.fromkeys(parts, recipe)
        if "contexts" in parts and "word2vec" in recipe.pretraining.without:
            # Only their words are read, so they are not learned again with the speech.
            recipes["space"] = recipe.model_copy(update={"resources": defaults().resources})
        return [self.part(recipes[part], part) for part in parts if can_learn or part == "space"]

    def has_contexts(self, recipe: Recipe) -> bool:
        """A file from `lexadapt embed` brings its own."""
        if self.has_text or recipe.resources.speech:
            return True
        path = self.files.of(str(self.study.vectors))[0].path
        return path.exists() and first_bytes(path) == ZIP_MAGIC

    def part(self, recipe: Recipe, part: str) -> Step:
        if part == "space" and self.study.vectors:
            ready = {"ready": self.files.of(self.study.vectors)[0]}
            needs = Needs((1000, 4), (10, 0.02))
            return self.add(
                "vectors", "lexicon:convert", ready, "vectors", "the ready vectors", needs=needs
            )
        stage, usual = STAGES[part], defaults()
        settings = getattr(recipe, stage.section).effective(getattr(usual, stage.section))
        rule, needs = _needs(recipe)[part]
        needs = needs._replace(gpu=needs.gpu and recipe.accelerator == "gpu")
        arguments = {
            "part": part,
            "written": self.tokens(recipe) if self.has_text else None,
            "speech": self.speech if recipe.resources.speech else None,
            "lexicon": self.lexicon(recipe, stage.reads),
            "settings": settings,
            "accelerator": "gpu" if needs.gpu else "cpu",
        }
        code = [stage.learn.partition(":")[0]]
        return self.add(
            rule, "lexicon:learn", arguments, rule, stage.doing, name=rule, code=code, needs=needs
        )

    def wide_steps(self, recipe: Recipe) -> list[Step]:
        """Those that want every core, and so would wait behind any long job that began first."""
        steps = [self.tokens(recipe)] if self.has_text else []
        return [step for step in (*steps, self.part(recipe, "space")) if step.needs.threads > 1]


def _needs(recipe: Recipe) -> dict[str, tuple[str, Needs]]:
    """Each part's rule, and what its job asks for."""
    vectors = recipe.vectors
    threads = _MOST_THREADS if vectors.uses_every_core() else 1
    megabytes = (2500, 6) if vectors.method in ("nnlm", "fasttext") else (1500, 4)
    return {
        "space": ("vectors", Needs(megabytes, (20, 0.6), threads, gpu=vectors.method == "nnlm")),
        "contexts": ("contexts", Needs((2000, 6), (10, 0.05))),
        "encoder": (
            "pretrain",
            Needs((2000, 3), (20 + recipe.pretraining.words / 250_000, 0), gpu=True),
        ),
    }
