"""Each stage beside a peer or a bare loop, on one thread. They use the `open-french` study."""

import measure  # isort: skip

import bz2
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import simulate
import torch
from gensim.corpora import WikiCorpus
from gensim.models import KeyedVectors
from measure import Study
from peer_taggers import Udpipe

import lexadapt
from lexadapt.config.loading import defaults
from lexadapt.core.project import PROJECT
from lexadapt.corpus.sentence import count_words, head
from lexadapt.paper.window.fit import Network, fit_refining
from lexadapt.pipeline.data import find
from lexadapt.taggers.base import Dataset
from lexadapt.vectors.word2vec import train_word2vec, untrained_model
from lexadapt.written.sources import read_passages
from lexadapt.written.text import tokenise_passages

CONFIG = defaults()


def tagging(study: Study, scratch: Path) -> None:
    """300,000 simulated words, with models of D50."""
    real = study.sentences("test") + study.sentences("pool")
    sentences, udpipe = head(simulate.speech_copies(real), 300_000), Udpipe()
    udpipe.fit([list(zip(s.forms, s.tags, strict=True)) for s in study.sentences("D50")], scratch)
    udpipe.load(scratch)
    ours = {s: lexadapt.Model(study.model("D50", s)).tag for s in ("crf", "nn-er-aer", "bilstm")}
    forms = [sentence.forms for sentence in sentences]
    taggers = {name: partial(tag, forms) for name, tag in ({"UDPipe 1": udpipe.tag} | ours).items()}
    measure.report(measure.race(taggers, 1), count_words(sentences), "words")


def parsing(study: Study, scratch: Path) -> None:
    """The whole row for 100,000 simulated words, with the models of D50 that `peers` trains."""
    real = study.sentences("test") + study.sentences("pool")
    sentences = head(simulate.speech_copies(real), 100_000)
    models = {
        "UDPipe 1": study.model("D50", "udpipe", variant="peers_layers/peers"),
        "bilstm": study.model("D50", "bilstm", variant="layers_dev/speech"),
    }
    models["bilstm"].save(scratch / "model")
    print(f"bilstm's model: {(scratch / 'model').stat().st_size / 1e6:.1f} MB")
    forms = [sentence.forms for sentence in sentences]
    parsers = {name: partial(lexadapt.Model(x).annotate, forms) for name, x in models.items()}
    measure.report(measure.race(parsers, 1), count_words(sentences), "words")


def embed(study: Study, scratch: Path) -> None:
    """`lexadapt embed` on the study's written text and on two cores, by the clock."""
    files = [file.path for file in study.setup.files(*study.setup.study.written)]
    start = time.perf_counter()
    subprocess.check_call([measure.LEXADAPT, "embed", *files, "--threads=2", "-o", scratch / "v"])
    print(f"{time.perf_counter() - start:.0f} s")


def cores(study: Study, scratch: Path) -> None:
    """`lexadapt tag` on a million simulated words, by the clock."""
    sentences = head(simulate.speech_copies(study.sentences("pool")), 1_000_000)
    lines = (" ".join(sentence.forms) + "\n" for sentence in sentences)
    (text := scratch / "text").write_text("".join(lines), encoding="utf-8")
    study.model("D50", "bilstm").save(model := scratch / "model")
    command = [measure.LEXADAPT, "tag", model, text, "-o", os.devnull, "--threads"]
    contenders = {f"--threads {n}": partial(subprocess.check_call, [*command, n]) for n in "12"}
    measure.report(measure.race(contenders, 1, time.perf_counter), count_words(sentences), "words")


def training(study: Study, scratch: Path) -> None:
    """NN+ER on D50. Ours includes its set-up; the bare loops do not."""
    sentences, lexicon = study.sentences("D50"), study.model("D50", "nn").lexicon
    task, trial = Dataset.of(sentences), CONFIG.trial("nn-er", 1)
    epochs = CONFIG.window.epochs.count(len(task.gold))
    paper = CONFIG.hyperparameters(
        CONFIG.experiments["recipe"].variants["one-sample"].changes()
    ).window
    fit_refining(Dataset.of(sentences[:5]), lexicon, trial)  # Lightning's late imports

    def bare_loop(network: Network, epochs: int) -> None:
        optimizer = network.optimizer()
        for batch in network.batches(epochs):
            optimizer.zero_grad()
            network(*batch).backward()
            optimizer.step()

    contenders = {
        "one sample a step": partial(bare_loop, Network(task, lexicon, paper, True), 1),
        "our batches, bare": partial(
            bare_loop, Network(task, lexicon, CONFIG.window, True), epochs
        ),
        "ours, in Lightning": partial(fit_refining, task, lexicon, trial),
    }
    seconds = measure.race(contenders, 2)
    seconds["one sample a step"] *= epochs
    measure.report(seconds, epochs * len(task.gold), "samples")


def aer(study: Study, scratch: Path) -> None:
    """1,000,000 random vectors, 10,000 anchors. gensim is timed on a fiftieth of the words."""
    words, anchors, k = 1_000_000, 10_000, CONFIG.aer.k
    initial = np.random.default_rng(0).standard_normal((words, 200), np.float32)
    refined = initial.copy()
    refined[:anchors] += 1
    keyed = KeyedVectors(200)
    keyed.add_vectors(list(map(str, range(anchors))), initial[:anchors])
    targets = torch.from_numpy(keyed.get_normed_vectors().T.copy())

    def loop() -> None:
        for vector in initial[-words // 50 :]:
            keyed.most_similar([vector], topn=k)

    def bare() -> None:
        for block in torch.from_numpy(initial).split(400):
            (block @ targets).topk(k)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    ours = partial(lexadapt.adapt, initial, refined)
    seconds = measure.race({"most_similar": loop, "bare product and top-k": bare, "ours": ours}, 1)
    seconds["most_similar"] *= 50
    measure.report(seconds, words, "words")
    growth = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"peak memory grew by {growth:.0f} MB, {initial.nbytes / 2**20:.0f} of them the result")


def dumps(study: Study, scratch: Path) -> None:
    """Eight simulated copies of gensim's English dump. The last line needs two idle cores."""
    [source] = find(CONFIG, CONFIG.studies["sample"].written[0])
    xml = bz2.decompress(source.read_bytes()).decode()
    start, end = xml.index("<page>"), xml.rindex("</mediawiki>")
    pages = "".join(islice(simulate.text_copies(xml[start:end]), 8))
    dump = scratch / "dump.xml.bz2"
    dump.write_bytes(bz2.compress((xml[:start] + pages + xml[end:]).encode()))

    def ours(threads: int) -> int:
        rules = CONFIG.study_defaults.tokeniser
        return tokenise_passages(
            read_passages([dump], "utf-8"), scratch / "tokens", rules, None, threads
        )

    def gensim() -> None:
        with (scratch / "tokens").open("w") as file:
            for article in WikiCorpus(str(dump), processes=1, dictionary={}).get_texts():
                print(" ".join(article), file=file)
        for child in multiprocessing.active_children():  # so that its time counts
            child.join()

    words = ours(1)
    measure.report(
        measure.race({"WikiCorpus": gensim, "ours": partial(ours, 1)}, 1), words, "words"
    )
    cores = {f"ours on {n}, by the clock": partial(ours, n) for n in (1, 2)}
    measure.report(measure.race(cores, 2, time.perf_counter), words, "words")


def word2vec(study: Study, scratch: Path) -> None:
    """The head of the study's text. gensim gets it lower-cased; we do that ourselves."""
    with study.built(study.written / "tokens.txt").open(encoding="utf-8") as lines:
        text = "".join(islice(lines, 30_000))
    (scratch / "text").write_text(text, encoding="utf-8")
    (scratch / "lower").write_text(text.lower(), encoding="utf-8")

    def gensim() -> None:
        model, file = untrained_model(CONFIG.vectors, 1), str(scratch / "lower")
        model.build_vocab(corpus_file=file)
        model.train(corpus_file=file, total_words=model.corpus_total_words, epochs=model.epochs)

    ours = partial(train_word2vec, [scratch / "text"], CONFIG.vectors, 1)
    measure.report(
        measure.race({"corpus_file": gensim, "ours": ours}, 2), len(text.split()), "words"
    )


def startup(study: Study, scratch: Path) -> None:
    study.model("D50", "bilstm").save(model := scratch / "model")
    print(f"bilstm's model: {model.stat().st_size / 1e6:.1f} MB")
    run = partial(
        subprocess.run, cwd=scratch, check=True, capture_output=True, input=b"bon ben oui"
    )
    dry_run = [
        "-s",
        PROJECT / "Snakefile",
        "-n",
        "--config",
        f"data_dir={study.config.data_dir.resolve()}",
    ]
    commands = {
        "snakemake -n": [sys.executable, "-m", "snakemake", *dry_run],
        "lexadapt --help": [measure.LEXADAPT, "--help"],
        "lexadapt tag, one turn": [measure.LEXADAPT, "tag", model],
    }
    contenders = {name: partial(run, command) for name, command in commands.items()}
    for name, seconds in measure.race(contenders, 3, time.perf_counter).items():
        print(f"{name}: {seconds:.2f} s")


if __name__ == "__main__":
    functions = (tagging, parsing, cores, embed, training, aer, dumps, word2vec, startup)
    stages = {function.__name__: function for function in functions}
    parser = measure.parser(__doc__)
    parser.add_argument("stage", choices=stages)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        stages[options.stage](Study("open-french", options), Path(scratch))
