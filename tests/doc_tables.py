"""The docs' tables of results, made from the references. Run this file to write them into the docs.

A page marks the place of one with a line `<!-- table: NAME -->`.
"""

import re
from statistics import mean

from helpers import ROOT, read_tsv

REFERENCES = ROOT / "results/reference"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STUDIES = {"French": "open-french", "English": "switchboard"}
FRENCH, ENGLISH = STUDIES.values()
SIZES = ("D10", "D50", "D100")
AER, BILSTM = "NN+ER+AER", "BiLSTM"
LAYERS = {
    "tag": "UPOS",
    "feats": "Features",
    "lemma": "Lemma",
    "uas": "100 − UAS",
    "las": "100 − LAS",
}
CLAIMS = {
    (f"{AER} vs CRF", "All"): "Full system − CRF, all words",
    (f"{AER} vs CRF", "W2"): "Full system − CRF, W2",
    ("NN+ER vs NN", "All"): "With ER − without, all words",
    ("NN+ER vs NN", "W2"): "With ER − without, W2",
    (f"{AER} vs NN+ER", "W2"): "With AER − without, W2",
}
_PLACE = re.compile(r"<!-- table: (\w+) -->\n(?:\n(?:\|.*\n)+)?")


def row(folder, table, **keys):
    """Returns the one row of a reference table that has these values."""
    is_of_a_study = folder in STUDIES.values()
    rows = read_tsv(REFERENCES / folder / ("tables" if is_of_a_study else "") / f"{table}.tsv")
    [found] = [own for own in rows if keys.items() <= own.items()]
    return found


def error(study, table, train, model, **keys):
    return row(study, table, train=train, model=model, **keys)["All"]


def difference(found):
    """It is bold if its interval leaves out zero."""
    is_clear = float(found["low"]) > 0 or float(found["high"]) < 0
    return f"**{found['delta']}**" if is_clear else found["delta"]


def table3():
    yield "Train", "Model", "All", "W1", "W2"
    for model in ("CRF", AER):
        found = row(ENGLISH, "table3", train="D10", model=model)
        yield "D10", model, found["All"], found["W1"], found["W2"]


def headline():
    yield "Study", "Size", "Tagged words", "CRF", AER, "`bilstm`"
    for name, study in STUDIES.items():
        for size in (*SIZES, "Dall"):
            words = int(row(study, "table2", train=size)["words"])
            errors = (error(study, "table5", size, model) for model in ("CRF", AER, BILSTM))
            yield name, size, f"{words:,}", *errors


def walkthrough():
    yield "Model", "Corrected words", "Error (%)"
    for step, words in ("starter", "0"), ("first round", "1,700"), ("second round", "3,400"):
        yield f"the {step}", words, row("benchmarks", "starters", language="en", step=step)["error"]


def french_starter():
    yield LAYERS.values()
    yield (row("benchmarks", "starters", language="fr", layer=layer)["error"] for layer in LAYERS)


def layer_row(table, size, model, variant):
    keys = {"train": size, "model": model, "variant": variant}
    return (row(FRENCH, table, layer=layer, **keys)["All"] for layer in LAYERS)


def layers():
    yield "Size", "System", *LAYERS.values()
    for size in ("D10", "D50", "Dall"):
        for peer in ("UDPipe 1", "spaCy+vectors") if size != "Dall" else ():
            yield size, peer, *layer_row("peers_layers", size, peer, "peers")
        yield size, "`bilstm`", *layer_row("layers", size, BILSTM, "speech")
        yield size, "`bilstm` with the treebank", *layer_row("layers", size, BILSTM, "treebank")


def layers_dev():
    yield "Size", "Trained on", *LAYERS.values()
    names = {
        "speech": "every layer",
        "treebank": "every layer, and the treebank",
        "tags+treebank": "UPOS alone, and the treebank",
    }
    for size, variants in ("D10", names), ("D50", ["speech"]):
        alone = row(FRENCH, "layers_dev", train=size, variant="tag-alone")["All"]
        yield size, "UPOS alone", alone, "", "", "", ""
        for variant in variants:
            yield size, names[variant], *layer_row("layers_dev", size, BILSTM, variant)


def sentences():
    yield "Precision", "Recall", "F1"
    seeds = read_tsv(REFERENCES / "benchmarks/sentences.tsv")
    yield (
        f"{mean(float(seed[key]) for seed in seeds):.1f}" for key in ("precision", "recall", "f1")
    )


def draws():
    yield (
        "Difference",
        "Size",
        "Paper",
        *(f"{name}{end}" for name in STUDIES for end in ("", " draws")),
    )
    for (claim, kind), name in CLAIMS.items():
        for size in SIZES:
            keys = {"claim": claim, "category": kind, "train": size}
            found = [
                row("summary", "claims_across_draws", study=s, **keys) for s in STUDIES.values()
            ]
            cells = (cell for own in found for cell in (difference(own), own["agree"]))
            yield name * (size == SIZES[0]), size, found[0]["paper_delta"], *cells


def recipe():
    sizes = ("D10", "D100")
    yield "Difference", "Paper D10", "Paper D100", *(f"{n} {s}" for n in STUDIES for s in sizes)
    for (claim, kind), name in CLAIMS.items():
        keys = {"claim": claim, "category": kind, "variant": "tuned"}
        found = [
            row(s, "recipe_claims", train=size, **keys) for s in STUDIES.values() for size in sizes
        ]
        yield name, *(own["paper_delta"] for own in found[:2]), *map(difference, found)


def training():
    cells = [(name, study, size) for name, study in STUDIES.items() for size in ("D10", "D100")]
    yield "Training", *(f"{name} {size}" for name, _, size in cells)
    for variant in ("default", "one-sample", "tuned"):
        errors = (error(study, "recipe", size, AER, variant=variant) for _, study, size in cells)
        yield f"`{variant}`", *errors


def unseen():
    yield "NN", *(f"{gap} {size}" for gap in ("ER's gain", "NN − CRF") for size in SIZES)

    def gaps(study, variant, prefix=""):
        found = [row(study, "unseen", train=size, variant=variant, category="W2") for size in SIZES]
        return [at_size[prefix + gap] for gap in ("gain", "behind_crf") for at_size in found]

    yield "the paper's", *gaps(FRENCH, "with-vectors", "paper_")
    for name, study in STUDIES.items():
        yield f"{name}, with their vectors", *gaps(study, "with-vectors")
        yield f"{name}, as unknown", *gaps(study, "as-unknown")


def crf_vectors():
    cells = [(name, study, size) for name, study in STUDIES.items() for size in SIZES]
    yield "System", *(f"{name} {size}" for name, _, size in cells)
    for model in ("CRF", "NN", AER, "CRF+vectors"):
        keys = {"model": model, "category": "All"}
        yield model, *(row(s, "crf_vectors", train=size, **keys)["error"] for _, s, size in cells)


def tasks():
    yield "Difference", *(f"{task} {size}" for task in ("Features", "Parsing") for size in SIZES)
    for (claim, kind), name in CLAIMS.items():
        keys = [
            {"variant": task, "train": size} for task in ("features", "parsing") for size in SIZES
        ]
        yield (
            name,
            *(difference(row(FRENCH, "tasks", claim=claim, category=kind, **own)) for own in keys),
        )


def refinement():
    kinds = {"all words": "All", "W2": "W2"}
    yield "Norm", *(f"{name}, {kind}" for name in STUDIES for kind in kinds)
    for norm in ("0.1", "0.3", "1", "3"):
        keys = {"train": "D10", "variant": f"length={norm}"}
        found = (
            row(s, "refinement_gains", category=k, **keys)
            for s in STUDIES.values()
            for k in kinds.values()
        )
        yield norm, *(own["gain"] for own in found)


def text_size():
    amounts = ("1", "5", "16", "49")
    yield "Million words", *amounts
    for model, name in (AER, AER), (BILSTM, "`bilstm`"):
        yield (
            name,
            *(error(ENGLISH, "text_size", "D10", model, variant=f"words={n}M") for n in amounts),
        )


def resources():
    cells = [(name, study, size) for name, study in STUDIES.items() for size in ("D10", "D50")]
    yield "System", *(f"{name} {size}" for name, _, size in cells)
    for name, model, variant in [
        ("`bilstm` with untagged speech", BILSTM, "speech"),
        ("`bilstm` with a written treebank", BILSTM, "treebank"),
        ("`bilstm` with a teacher", BILSTM, "teacher"),
        ("`bilstm` with all three", BILSTM, "all"),
        ("XLM-R", "Transformer", "xlm-r"),
        ("XLM-R with the treebank", "Transformer", "xlm-r+treebank"),
        ("CRF with the treebank", "CRF", "treebank"),
        ("`bilstm` with the treebank, and no tagged speech", BILSTM, "treebank-alone"),
    ]:
        yield (
            name,
            *(error(study, "resources", size, model, variant=variant) for _, study, size in cells),
        )


def annotation():
    cells = [
        (name, model, size)
        for name, model in (("CRF", "CRF"), ("`bilstm`", BILSTM))
        for size in SIZES[:2]
    ]
    yield "Instead of whole dialogs", *(f"{name} {size}" for name, _, size in cells)
    for variant, name in ("random", "random sentences"), ("chosen", "the sentences of `select`"):
        keys = {"variant": f"{variant}-sentences"}
        found = (
            row(FRENCH, "annotation", train=size, model=model, **keys) for _, model, size in cells
        )
        yield name, *map(difference, found)


def ablation():
    yield "Without", *SIZES[:2]
    for part, name in [
        ("pretraining", "pretraining"),
        ("lstm", "the LSTM"),
        ("contexts", "the word's count vector"),
        ("endings", "its ending's count vector"),
        ("affixes", "affixes"),
        ("written-case", "`written_case`"),
        ("adversary", "adversarial training"),
    ]:
        found = (row(FRENCH, "ablation", train=size, variant=f"no-{part}") for size in SIZES[:2])
        yield name, *map(difference, found)


def vectors():
    sizes = ("D10", "D100")
    yield "Instead of skip-gram with a window of 2", *sizes
    for variant, name in [
        ("skipgram-window-5", "a window of 5"),
        ("hierarchical-softmax", "hierarchical softmax"),
        ("cbow", "CBOW"),
        ("fasttext", "fastText"),
        ("nnlm", "a neural language model"),
        ("none", "no vectors from written text"),
    ]:
        found = (row(FRENCH, "vectors", train=size, model=AER, variant=variant) for size in sizes)
        yield name, *map(difference, found)


def calibration():
    yield "System", "Gap without (points)", "Gap with (points)"
    for found in read_tsv(REFERENCES / "benchmarks/calibration.tsv"):
        gaps = (f"{100 * float(found[key]):.1f}" for key in ("error_without", "error_with"))
        yield f"`{found['system']}`", *gaps


def adaptation():
    yield STUDIES
    yield (row("benchmarks", "adaptation", study=study)["error"] for study in STUDIES.values())


def lower_case():
    yield "Study", "Size", "Further errors in lower case (points)"
    for name, study in STUDIES.items():
        for size in ("D10", "D50"):
            found = row("benchmarks", "lower_case", study=study, train=size)
            yield name, size, f"{float(found['lower_case']) - float(found['as_written']):.2f}"


def raw_text():
    yield "Input", "D10", "D50"
    for kind in ("gold words", "raw text"):
        yield (
            kind,
            *(row("benchmarks", "raw_text", train=size, input=kind)["error"] for size in SIZES[:2]),
        )


def peers():
    models = ("UDPipe 1", "spaCy", "spaCy+vectors")
    yield "Size", *models
    for size in ("D10", "D50"):
        yield size, *(error(FRENCH, "peers", size, model) for model in models)


def markdown(rows):
    heading, *body = (list(cells) for cells in rows)
    body = [[re.sub(r"^(\**)-(?=\d)", r"\1−", cell) for cell in cells] for cells in body]
    are_numbers = [
        all(re.fullmatch(r"[−*\d.,]*", cell) for cell in column)
        for column in zip(*body, strict=True)
    ]
    rule = "|".join("--:" if is_numbers else "---" for is_numbers in are_numbers)
    first, *others = (f"| {' | '.join(cells)} |\n" for cells in (heading, *body))
    return "".join([first, f"|{rule}|\n", *others])


def with_tables(text):
    return _PLACE.sub(
        lambda found: f"<!-- table: {found[1]} -->\n\n{markdown(globals()[found[1]]())}", text
    )


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(with_tables(page.read_text()))
