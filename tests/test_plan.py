"""What the planner makes of a config. Nothing is run."""

import pytest
from helpers import SAMPLE

from lexadapt import LexadaptError
from lexadapt.corpus.sentence import load_sentences
from lexadapt.pipeline.config import load_config
from lexadapt.pipeline.jobs.runner import run_job
from lexadapt.pipeline.plan import Plan

OWN = {"train": "train.txt", "test": "test.txt"}


@pytest.fixture
def plan(tmp_path):
    def plan(**changes):
        folders = {"data_dir": tmp_path / "data", "results_dir": tmp_path / "results"}
        return Plan(load_config(None, folders | changes), [], tmp_path / "scratch")

    return plan


def keys(plan, target="all"):
    """Of every step that the target needs."""

    def needed(step):
        return {step.key}.union(*map(needed, step.inputs()))

    paths = (path.removeprefix(f"{plan.root}/") for path in plan.target(target))
    return set().union(*map(needed, {plan.stored(path).step for path in paths}))


def kinds(keys):
    return {key.rpartition("-")[0] for key in keys}


def probe(variants, **changes):
    own = {"target": "sensitivity", "title": "", "scored_on": "test", "claims": False, "seeds": 1}
    own |= {"partitions": ["D10"], "systems": ["bilstm"], "variants": {"first": {}} | variants}
    return {"probe": own | changes}


def test_auto_takes_the_first_study_on_disk_and_all_takes_each(plan, write):
    assert plan().studies == ["sample"]
    write("data/swda/swda.zip", "")
    assert plan().studies == ["switchboard"]
    for name in plan().config.studies["open-french"].downloads:
        write(f"data/{name}", "")
    assert plan().studies == ["open-french"]
    assert plan(study="all").studies == ["open-french", "switchboard", "sample"]


def test_studies_share_what_they_learn_from_one_text(plan, write):
    study = {"train": str(SAMPLE / "train.txt"), "written": write("a.txt", "text").name}
    studies = {name: study | {"test": str(SAMPLE / f"{name}.txt")} for name in ("dev", "test")}
    both = keys(plan(data_dir=write("a.txt", "text").parent, studies=studies, study=list(studies)))
    assert [sum(key.startswith(kind) for key in both) for kind in ("vectors", "tables")] == [1, 2]


@pytest.mark.parametrize(
    "changes, rerun",
    [
        ({"aer": {"k": 2}}, {"nn-er-aer"}),
        ({"crf": {"c1": 1}}, {"crf"}),
        ({"window": {"embedding_rate": 1}}, {"nn-er", "nn-er-aer"}),
        ({"pretraining": {"rate": 0.1}}, {"pretrain", "bilstm"}),
        ({"draw": {"method": "chosen"}}, {"cut", "crf", "nn", "nn-er", "nn-er-aer", "bilstm"}),
    ],
)
def test_a_setting_reruns_just_what_depends_on_it(plan, changes, rerun):
    new = keys(plan(**changes)) - keys(plan())
    assert kinds(new) == rerun | {"tables", "figures", "provenance", "summary"}


def test_a_file_counts_by_its_content_alone(plan, write, tmp_path):
    studies = {"own": OWN | {"written": "text.txt"}}
    for name in ("train.txt", "test.txt", "text.txt"):
        write(f"data/{name}", "a/X")
    before = keys(plan(studies=studies))
    write("data/text.txt", "a/X")
    assert keys(plan(studies=studies, data_dir=tmp_path / "data/../data")) == before
    write("data/text.txt", "b/X")
    assert kinds(keys(plan(studies=studies)) - before) >= {"tokenise", "vectors", "nn"}


def test_only_the_sizes_of_a_run_are_checked(plan):
    studies = {"sample": {"cuts": {"unit": "words", "D10": 2000, "tiny": 500}}}
    paths = plan(studies=studies, partitions=["D10", "tiny"]).target("conllu")
    assert [path.rpartition("/")[2] for path in paths[:2]] == ["tiny.conllu", "D10.conllu"]
    with pytest.raises(LexadaptError, match="D10 may not be larger than D50"):
        plan(studies=studies).target("all")
    with pytest.raises(LexadaptError, match="the size huge has no cut"):
        plan(partitions=["huge"]).target("all")


def test_a_run_scored_on_dev_has_not_trained_on_it(plan):
    experiments = probe({}, scored_on="dev", partitions=["D100"], systems=["crf"])
    own = plan(studies={"sample": {"cuts": {"D100": 132}}}, experiments=experiments)
    predicted = own.stored("sample/experiments/probe/first/D100/crf/seed1.tsv").step
    corpus, partition = (
        predicted.arguments["corpus"],
        predicted.arguments["trained"].arguments["speech"],
    )
    for step in (corpus, partition):
        step.folder.mkdir(parents=True)
        assert run_job(step.order(), 1, step.done, step.folder / "log.txt", True) == 0
    dev, train = map(
        load_sentences, (corpus.folder / "dev.jsonl", partition.folder / "train.jsonl")
    )
    assert dev and train and not {s.dialog for s in dev} & {s.dialog for s in train}


def test_a_variant_takes_effect(plan):
    variants = {"gpu": {"accelerator": "gpu"}, "cbow": {"vectors": {"method": "cbow"}}}
    own = plan(experiments=probe(variants))
    gpu, cbow = (
        own.stored(f"sample/experiments/probe/{name}/D10/bilstm/seed1.tsv").step.arguments[
            "trained"
        ]
        for name in variants
    )
    assert (gpu.rule, gpu.needs.gpu, cbow.rule) == ("on_gpu", True, "train")
    assert kinds(step.key for step in cbow.arguments["lexicon"]) == {
        "vectors",
        "contexts",
        "pretrain",
    }
    assert cbow.arguments["lexicon"][0].arguments["settings"].method == "cbow"


@pytest.mark.parametrize(
    "variant", [{"pretraining": {"without": ["endings"]}}, {"aer": {"k": 9}}, {"max_words": 9}]
)
def test_a_variant_that_would_change_nothing_is_refused(plan, write, variant):
    for name in ("train.txt", "test.txt", "ready.vec"):
        write(f"data/{name}", "a 1")
    own = plan(
        studies={"own": OWN | {"vectors": "ready.vec"}}, experiments=probe({"idle": variant})
    )
    with pytest.raises(LexadaptError, match=r"variants\.idle: .* would change nothing"):
        own.stored("own/tables/probe.tsv")


def test_every_experiment_that_we_ship_can_be_planned(plan):
    own = plan(study="switchboard")
    for target in ("tuning", "ablation", "annotation", "sensitivity", "resources"):
        assert "/switchboard/tables/" in own.target(target)[0]


def test_each_log_of_an_experiment_is_that_of_one_job(plan):
    own = plan(study="switchboard")
    own.stored("switchboard/tables/resources.tsv")
    links = [link for step in own.store.steps.values() for link in step.logs]
    links = [link for link in links if "experiments/resources/" in link.as_posix()]
    assert links and len(links) == len(set(links))


def test_training_waits_for_the_jobs_that_want_every_core(plan):
    crf = plan().stored("sample/predictions/Dall/crf/seed1.tsv").step.arguments["trained"]
    assert kinds(step.key for step in crf.waits_for()) == {"tokenise", "vectors"}
    long = plan(seeds=5).stored("sample/predictions/Dall/bilstm/seed1.tsv").step
    assert long.arguments["trained"].needs.parallel_seeds == 5


def test_a_home_folder_is_expanded(plan, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert plan(results_dir="~/out").root == tmp_path / "out"


def test_a_mirror_takes_the_place_of_wikimedia(plan):
    own = plan(study="open-french", wikimedia_mirror="http://127.0.0.1/w/").study("open-french")
    step = own.inputs.written(own.runs.usual)
    assert step.extras["mirrored"] == "http://127.0.0.1/w/other/mediawiki_content_current/frwiki/"


def test_reference_needs_no_extra_unless_a_study_asks(plan):
    def tables(**study):
        copying = plan(study="sample", studies={"sample": study})._reference()
        return {path.removeprefix("sample/tables/") for path in copying.arguments["files"]}

    assert {"table3.tsv", "aer.tsv", "ablation.tsv"} <= (usual := tables())
    assert not {"resources.tsv", "peers.tsv"} & usual
    assert {"peers.tsv", "aer.tsv"} & tables(reference=["peers"]) == {"peers.tsv"}
