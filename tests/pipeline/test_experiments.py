"""Experiments: what their variants share, and what their tables say."""

import re

import pytest
import toy_treebank
import yaml
from helpers import ROOT, SAMPLE, TINY, experiment, job_blocks, own_study, planned_jobs, read_tsv
from one_process import snakemake

import lexadapt
from lexadapt.config.loading import load_config
from lexadapt.pipeline.jobs.passed_on import training_set

TABLE = "results/own/tables/probe.tsv"


def probe(folder, variants, config=None, study=None, **changes):
    experiments = {"probe": experiment(variants, **changes)}
    return own_study(folder, config={"experiments": experiments, **(config or {})}, **study or {})


def test_a_variant_retrains_only_what_it_changes(tmp_path):
    variants = {"same": {}, "k=2": {"aer": {"k": 2}}, "more": {"seeds": 4}, "again": {"seeds": 4}}
    config = {"systems": ["nn-er-aer"], "seeds": 3}
    options = probe(tmp_path, variants, config, systems=["nn-er-aer"], seeds=2)
    jobs = planned_jobs(snakemake(tmp_path, TABLE, "-n", *options))
    assert {job for job in jobs if job.startswith(("nn", "word2vec"))} == {
        "word2vec text",
        "nn_er own D10",
        "nn_er_aer own D10",
        "nn_er_aer own/experiments/probe/k=2 D10",
        "nn_er own/experiments/probe/more D10",
        "nn_er_aer own/experiments/probe/more D10",
    }


def test_studies_share_what_they_learn_from_one_text(tmp_path, write):
    options = own_study(tmp_path)
    study = {"train": "train.txt", "test": "dev.txt", "written": "./text.xml"}
    study["learn_tokeniser"] = False
    studies = {"twin": study, "other": study | {"written": "text.xml", "tokeniser": {"whole": []}}}
    write("more.yaml", yaml.dump({"studies": studies, "study": ["own", "twin", "other"]}))
    jobs = planned_jobs(snakemake(tmp_path, "-n", *options, "more.yaml"))
    assert {job for job in jobs if "word2vec" in job} == {"word2vec text", "word2vec text-other"}


def test_a_draw_for_each_seed_and_a_run_scored_on_dev(tmp_path):
    variants = {"first": {}, "random": {"draw": {"method": "random-sentences"}}}
    study = {"dev": "dev.txt", "cuts": {"D10": 132}}
    options = probe(
        tmp_path, variants, {"crf": {"iterations": 20}}, study, scored_on="dev", seeds=2
    )
    snakemake(tmp_path, TABLE, *options)
    assert [row["variant"] for row in read_tsv(tmp_path / TABLE)] == ["first", "random"]
    folder = tmp_path / "results/own/experiments/probe/random"
    first, second = (training_set(folder / "corpus/train/D10.json", seed) for seed in (1, 2))
    scored = {word["dialog"] for word in read_tsv(folder / "predictions/D10/crf/seed2.tsv")}
    assert first != second and scored and not scored & {s.dialog for s in first + second}


def test_a_collapse_fails_the_main_run_and_marks_a_variants_row(tmp_path, written):
    variants = {"good": {}, "bad": {"window": {"rate": 1e-9}}}
    changes = {"systems": ["nn", "nn-er", "nn-er-aer"], "claims": True, "gains": True}
    options = probe(tmp_path, variants, study={"written": str(written)}, **changes)
    tables = [f"results/own/tables/probe{kind}.tsv" for kind in ("", "_claims", "_gains")]
    snakemake(tmp_path, *tables, *options)
    for table in tables:
        assert {row["variant"] for row in read_tsv(tmp_path / table)} == {"good", "bad (collapsed)"}
    bad = ["--config", "systems=[nn]", "window={rate: 1e-9}"]
    assert "Error: nn errs on" in snakemake(tmp_path, *options, *bad, succeeds=False)


@pytest.mark.parametrize(
    "variant", [{"pretraining": {"without": ["endings"]}}, {"aer": {"k": 9}}, {"max_words": 9}]
)
def test_a_variant_that_would_change_nothing_is_refused(tmp_path, write, variant):
    write("ready.vec", "a 1")
    study = {"written": None, "vectors": "ready.vec"}
    options = probe(tmp_path, {"first": {}, "idle": variant}, study=study, systems=["bilstm"])
    printed = snakemake(tmp_path, TABLE, "-n", *options, succeeds=False)
    assert "variants.idle: " in printed and "would change nothing" in printed


def test_every_experiment_that_we_ship_can_be_planned(tmp_path):
    targets = ["tuning", "ablation", "annotation", "sensitivity", "resources"]
    jobs = planned_jobs(snakemake(tmp_path, *targets, "-n", "--config", "study=switchboard"))
    jobs |= planned_jobs(
        snakemake(tmp_path, "layers", "tasks", "-n", "--config", "study=open-french")
    )
    shipped = yaml.safe_load((ROOT / "workflow/experiments.yaml").read_text())["experiments"]
    assert {
        job.split()[2] for job in jobs if job.startswith("experiment_table")
    } == shipped.keys() - {"peers", "peers_layers"}
    assert "claims_across_draws" in jobs
    assert "download_encoder FacebookAI--xlm-roberta-base" in jobs
    assert sum(job.startswith("transformer") for job in jobs) == 4  # the peers are the teachers


def test_table_6_and_the_api_train_the_same_taught_model(tmp_path, write, written, encoder, calls):
    bank = write("bank.txt", "a/DET bus/NOUN")
    resources = {"treebank": True, "teacher": True}
    variants = {
        "taught": {"resources": resources},
        "peer": {"resources": {"treebank": True}, "systems": ["transformer"]},
        "speech": {"resources": {"speech": True}},
    }
    config = {"teacher": {"encoder": str(encoder), "words": 500}}
    study = {"written": str(written), "treebanks": str(bank)}
    options = probe(tmp_path, variants, config, study, systems=["bilstm"], costs=True)
    snakemake(tmp_path, TABLE, *options)
    table, out = read_tsv(tmp_path / TABLE), tmp_path / "results/own"
    assert [row["model"] for row in table] == ["BiLSTM", "Transformer", "BiLSTM"]
    assert all(float(row["model_mb"]) and int(row["words_per_s"]) for row in table)
    untagged = out / "corpus/untagged.txt"
    assert untagged.read_text().splitlines() == [" ".join(sentence.forms) for sentence in calls]

    settings = write("api.yaml", TINY.read_text() + "teacher: {words: 500}")
    vectors = lexadapt.embed(written, tmp_path / "vectors", config=settings)
    more = {"treebank": bank, "teacher": encoder, "untagged": untagged, "config": settings}
    model = lexadapt.train(out / "conllu/train/D10.conllu", vectors, **more)
    error = lexadapt.evaluate(model, SAMPLE / "test.txt")["All"]
    assert f"{error:.2f}" == table[0]["All"]


PLUGIN = """
from lexadapt import Plugin

class Chain(Plugin):
    learns_layers = True
    fit = fit_layers = load = lambda *arguments: None

    def tag(self, sentences):
        return [["NOUN"] * len(words) for words in sentences]

    def annotate(self, sentences):
        return [
            {"tags": tags, "lemma": words, "head": range(len(words)), "deprel": tags}
            for words, tags in zip(sentences, self.tag(sentences))
        ]
"""


@pytest.fixture
def treebank_study(write):
    for name, count, seed in ("train", 120, 1), ("test", 40, 2):
        text = toy_treebank.conllu(count, seed).replace("# sent_id = ", "# newdoc\n# sent_id = ")
        write(f"{name}.conllu", text)
    write("text.txt", toy_treebank.text(300, seed=3))
    files = {"train": "train.conllu", "test": "test.conllu", "written": "text.txt"}
    return files | {"cuts": {"unit": "words", "D10": 300}, "keep_punctuation": True}


def test_each_layer_is_scored_for_us_and_for_a_plug_in(tmp_path, write, treebank_study):
    write("chain_plugin.py", PLUGIN)
    variants = {"tag": {"systems": ["bilstm"]}, "row": {"layers": "lemma,parse"}}
    config = {"plugins": {"chain": {"tagger": "chain_plugin:Chain"}}}
    options = probe(
        tmp_path, variants, config, treebank_study, systems=["bilstm", "chain"], shows="layers"
    )
    snakemake(tmp_path, TABLE, *options)
    errors = {
        (r["layer"], r["model"], r["variant"]): float(r["All"]) for r in read_tsv(tmp_path / TABLE)
    }
    assert [key[0] for key in errors] == ["tag"] * 3 + ["lemma"] * 2 + ["uas"] * 2 + ["las"] * 2
    words = read_tsv(tmp_path / "results/own/experiments/probe/row/predictions/D10/chain/seed1.tsv")
    inflected = sum(word["form"] != word["gold_lemma"] for word in words)
    assert errors["lemma", "chain", "row"] == round(100 * inflected / len(words), 2)
    assert errors["las", "BiLSTM", "row"] < 15 < errors["las", "chain", "row"]


def test_lemmas_are_scored_with_the_written_words_that_a_model_has(tmp_path, treebank_study):
    config = {"systems": ["bilstm"], "layers": ["lemma"]}
    options = own_study(tmp_path, config=config, **treebank_study)
    outputs = ("predictions/D10/bilstm/seed1.tsv", "models/D10/bilstm/seed1.model")
    printed = snakemake(tmp_path, *(f"results/own/{name}" for name in outputs), "-n", *options)
    jobs = dict(job_blocks(printed))
    vectors = re.search(r"results/written/[^,]*word2vec[^,]*", jobs["export_model"])[0]
    assert vectors in re.search("input: .*", jobs["predict"])[0]


def test_the_claims_are_judged_on_other_tasks(tmp_path, treebank_study):
    variants = {"features": {"task": "feats"}, "parsing": {"task": "parse"}}
    changes = {"systems": ["crf", "nn-er-aer"], "shows": "verdicts"}
    snakemake(tmp_path, TABLE, *probe(tmp_path, variants, study=treebank_study, **changes))
    table = [row for row in read_tsv(tmp_path / TABLE) if row["category"] == "All"]
    assert [row["variant"] for row in table] == list(variants)
    for row in table:
        assert float(row["first"]) - float(row["second"]) == pytest.approx(
            float(row["delta"]), abs=0.02
        )
    words = read_tsv(next(tmp_path.glob("results/own/*/*/parsing/predictions/D10/crf/seed1.tsv")))
    assert {word["gold"] for word in words} >= {"root", "det+1", "flat-1", "punct-3"}


def test_the_claims_across_draws_reach_the_summary(tmp_path, written):
    changes = {"partitions": ["D10"], "systems": ["nn", "nn-er"]}
    options = own_study(tmp_path, config={"experiments": {"luck": changes}}, written=str(written))
    snakemake(tmp_path, "luck", *options)
    across = read_tsv(tmp_path / "results/summary/claims_across_draws.tsv")[0]
    each = read_tsv(tmp_path / "results/own/tables/luck_claims.tsv")
    deltas = [float(row["delta"]) for row in each if row["category"] == "All"]
    assert (across["study"], across["claim"], across["draws"]) == ("own", "NN+ER vs NN", "5")
    assert float(across["delta"]) == pytest.approx(sum(deltas) / 5, abs=0.011)
    assert int(across["agree"]) == sum(delta * float(across["delta"]) > 0 for delta in deltas)


def test_experiments_on_dev_and_on_test_share_their_training_but_not_their_predictions(tmp_path):
    variants = {"a": {"crf": {"iterations": 7}}}
    experiments = {
        "on_dev": experiment(variants, scored_on="dev"),
        "on_test": experiment(variants, without_dev=True),
    }
    options = own_study(tmp_path, config={"experiments": experiments}, dev="dev.txt")
    jobs = planned_jobs(snakemake(tmp_path, "results/own/tables/on_test.tsv", "-n", *options))
    assert {job for job in jobs if job.startswith(("crf", "predict"))} == {
        "crf own/experiments/on_dev/a D10",
        "predict own/experiments/on_test/a D10 crf 1",
    }


def test_a_grid_crosses_its_axes_and_a_variant_may_differ_by_study():
    grid = [
        {"c1=1": {"crf": {"c1": 1}}, "c1=2": {"crf": {"c1": 2}}},
        {"c2=3": {"crf": {"c2": 3}, "in_study": {"sample": {"crf": {"c2": 4}}}}},
    ]
    probe = experiment({"more": {}}, grid=grid, all_variants={"crf": {"c1": 5}})
    config = load_config(None, {"experiments": {"probe": probe}})
    variants = config.experiments["probe"].variants
    assert list(variants) == ["c1=1+c2=3", "c1=2+c2=3", "more"]
    assert variants["more"].changes() == {"crf": {"c1": 5}}
    assert variants["c1=2+c2=3"].changes("decoda") == {"crf": {"c1": 2, "c2": 3}}
    assert variants["c1=2+c2=3"].changes("sample") == {"crf": {"c1": 2, "c2": 4}}


def test_luck_trains_other_vectors_for_each_french_draw_alone(tmp_path):
    studies = "study=[open-french, switchboard]"
    jobs = planned_jobs(snakemake(tmp_path, "luck", "-n", "--config", studies))
    texts = [job.split()[1].partition("/")[0] for job in jobs if job.startswith("word2vec")]
    assert sorted(texts) == ["enwiki", *["frwiki-open-french"] * 5]


def test_the_nn_without_unseen_words_is_set_against_the_same_nn_er(tmp_path, written):
    changes = {"partitions": ["D10"], "seeds": 1}
    options = own_study(tmp_path, config={"experiments": {"unseen": changes}}, written=str(written))
    jobs = planned_jobs(snakemake(tmp_path, "results/own/tables/unseen.tsv", *options))
    assert sorted(job.split()[0] for job in jobs if job.startswith("nn")) == ["nn", "nn", "nn_er"]
    table = read_tsv(tmp_path / "results/own/tables/unseen.tsv")
    with_vectors, without = (row for row in table if row["category"] == "W2")
    assert with_vectors["NN+ER"] == without["NN+ER"] and with_vectors["NN"] != without["NN"]
    assert (without["paper_gain"], without["paper_behind_crf"]) == ("12.00", "1.90")
    gain = float(without["NN"]) - float(without["NN+ER"])
    assert float(without["gain"]) == pytest.approx(gain, abs=0.011)
