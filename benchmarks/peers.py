"""Our taggers beside UDPipe 1, spaCy and XLM-R: error, training time and words per second.

Run the `open-french` study first. Each finished row is kept, so an interrupted run resumes.
"""

import measure  # isort: skip

import argparse
import io
import json
import time
from pathlib import Path

import pandas as pd
import peer_taggers as peers
from udtools import udeval

from lexadapt.corpus.sentence import Sentence, count_words, load_sentences

SIZES = ["D10", "D50", "D100", "Dall"]
TREEBANKS = ["parisstories", "rhapsodie"]
SYSTEMS = ["udpipe", "spacy", "spacy-vectors", "xlm-r", "crf", "nn-er-aer", "bilstm"]


def treebank_file(data_dir: Path, treebank: str, part: str) -> Path:
    return data_dir / "ud" / f"fr_{treebank}-ud-{part}.conllu"


def read_setting(setting: str, options: argparse.Namespace) -> list[list[Sentence]]:
    """The training and test sentences."""
    if setting in SIZES:
        folder = options.study / "corpus"
        return [load_sentences(folder / f"{name}.jsonl") for name in (setting, "test")]
    from lexadapt.corpus.reader import read_corpus
    from lexadapt.pipeline.config import defaults

    files = [treebank_file(options.data_dir, setting, part) for part in ("train", "test")]
    return [read_corpus([file], defaults().study_defaults.layout) for file in files]


def train(system: str, sentences: list[Sentence], study: Path, folder: Path) -> None:
    if system == "udpipe":
        peers.train_udpipe(sentences, folder)
    elif system == "spacy":
        peers.train_spacy(sentences, folder)
    elif system == "xlm-r":
        peers.train_xlmr(sentences, folder)
    else:
        from lexadapt.models.build import fit_model
        from lexadapt.pipeline.config import defaults
        from lexadapt.vectors.lexicon import load_study_lexicon

        lexicon = load_study_lexicon(study / "lexicon")
        if system == "spacy-vectors":
            peers.train_spacy(sentences, folder, lexicon.space)
        else:
            fit_model(system, sentences, lexicon, defaults(), seed=1).save(folder / "model")


def load(system: str, folder: Path) -> peers.Tag:
    loaders = {"udpipe": peers.load_udpipe, "spacy": peers.load_spacy, "xlm": peers.load_xlmr}
    if loader := loaders.get(system.split("-")[0]):
        return loader(folder)
    import lexadapt

    return lexadapt.load(folder / "model").tag


def official_upos(gold: Path, predicted: list[list[str]]) -> float:
    """UPOS accuracy by UD's own scorer."""
    tags = (tag for sentence in predicted for tag in sentence)
    text = gold.read_text(encoding="utf-8")
    rows = [line.split("\t") for line in text.split("\n")]
    for row in rows:
        if row[0].isdigit():
            row[3] = next(tags)
    ours = "\n".join("\t".join(row) for row in rows)
    files = [udeval.load_conllu(io.StringIO(t), gold.name, {}) for t in (text, ours)]
    return 100 * udeval.evaluate(*files)["UPOS"].f1


def score(system: str, setting: str, options: argparse.Namespace, folder: Path) -> dict:
    training, test = read_setting(setting, options)
    start = time.process_time()
    train(system, training, options.study, folder)
    seconds = time.process_time() - start
    tag = load(system, folder)
    start = time.process_time()
    predicted = tag([sentence.forms for sentence in test])
    speed = count_words(test) / (time.process_time() - start)
    if setting in TREEBANKS:
        error = 100 - official_upos(treebank_file(options.data_dir, setting, "test"), predicted)
    else:
        pairs = (zip(s.tags, tags, strict=True) for s, tags in zip(test, predicted, strict=True))
        error = 100 * sum(a != b for pair in pairs for a, b in pair) / count_words(test)
    return {
        "train": setting,
        "system": system,
        "error": round(error, 2),
        "training_cpu_s": round(seconds),
        "words_per_cpu_s": round(speed),
    }


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--train", nargs="+", choices=SIZES + TREEBANKS, default=SIZES + TREEBANKS)
    parser.add_argument("--xlm-r-train", nargs="+", choices=SIZES + TREEBANKS, default=["D10"])
    options = parser.parse_args()
    rows = []
    for setting in options.train:
        for system in options.systems:
            if system == "xlm-r" and setting not in options.xlm_r_train:
                continue
            folder = options.out / "peers" / setting / system
            folder.mkdir(parents=True, exist_ok=True)
            if not (row := folder / "row.json").exists():
                row.write_text(json.dumps(score(system, setting, options, folder)))
            rows.append(json.loads(row.read_text()))
            print(rows[-1], flush=True)
    pd.DataFrame(rows).to_csv(options.out / "peers.tsv", sep="\t", index=False)


if __name__ == "__main__":
    main()
