"""The docs' tables of results, made from the references. Run this file to write them into the docs.

A page marks the place of one with a line `<!-- table: NAME -->`.
"""

import re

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
    [found] = [item for item in rows if keys.items() <= item.items()]
    return found


def error(study, table, train, model, **keys):
    return row(study, table, train=train, model=model, **keys)["All"]


def difference(found):
    """It is bold if its interval leaves out zero."""
    is_clear = float(found["low"]) > 0 or float(found["high"]) < 0
    return f"**{found['delta']}**" if is_clear else found["delta"]


def beside_paper():
    yield "Size", "System", *(f"{n} {kind}" for kind in ("all", "W2") for n in ("Paper", *STUDIES))
    for size, models in ("D10", ("CRF", "NN", "NN+ER", AER)), ("D100", ("CRF", AER)):
        for model in models:
            ours = [row(s, "beside_paper", train=size, model=model) for s in STUDIES.values()]
            cells = [
                cell
                for kind in ("All", "W2")
                for cell in (ours[0][f"paper_{kind}"], *(found[kind] for found in ours))
            ]
            yield size, model, *cells


def headline():
    yield "Study", "Size", "Tagged words", "CRF", AER, "`bilstm`"
    for name, study in STUDIES.items():
        for size in (*SIZES, "Dall"):
            words = int(row(study, "table2", train=size)["words"])
            errors = (error(study, "table5", size, model) for model in ("CRF", AER, BILSTM))
            yield name, size, f"{words:,}", *errors


def benchmark(name, *headings, decimals=2):
    """A benchmark's whole table, under other headings."""

    def shown(cell):
        if re.fullmatch(r"\d+\.\d+", cell):
            return f"{float(cell):.{decimals}f}"
        return f"{int(cell):,}" if cell.isdigit() else "" if cell == "-" else cell

    yield headings
    for found in read_tsv(REFERENCES / f"benchmarks/{name}.tsv"):
        yield map(shown, found.values())


def walkthrough():
    return benchmark("walkthrough", "Model", "Corrected words", "Error (%)", "Seconds to adapt")


def starters():
    measures = "UPOS", "XPOS", "Features", "Lemma", "100 − LAS", "Starts", "Words/s"
    return benchmark("starters", "Speech", "Turns", "System", *measures, decimals=1)


def starter_costs():
    return benchmark("starter_costs", "Language", "CPU minutes", "MB", decimals=0)


def turns():
    yield from benchmark("starter_turns", "Speech", "System", "Retraced", "Starts", decimals=1)
    yield from list(benchmark("turns", decimals=1))[1:]


def mlu():
    gaps = (
        f"{unit}: {gap}" for unit in ("Words", "Morphemes") for gap in ("distance", "difference")
    )
    return benchmark("mlu", "Input", *gaps)


def languages():
    columns = "Treebank", "CRF", "light", "`--encoder`"
    return zip(*benchmark("languages", *columns, decimals=1), strict=True)


def neighbours():
    yield "AER's difference on W2", *(f"{name} {size}" for name in STUDIES for size in SIZES)
    keys = {"claim": f"{AER} vs NN+ER", "category": "W2"}
    for k, table in (1, "luck_k1_across"), (3, "luck_across"), (10, "luck_k10_across"):
        found = (row(s, table, train=size, **keys) for s in STUDIES.values() for size in SIZES)
        yield f"K = {k}", *map(difference, found)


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
            cells = (cell for item in found for cell in (difference(item), item["agree"]))
            yield name if size == SIZES[0] else "", size, found[0]["paper_delta"], *cells


def recipe():
    sizes = ("D10", "D100")
    yield "Difference", "Paper D10", "Paper D100", *(f"{n} {s}" for n in STUDIES for s in sizes)
    for (claim, kind), name in list(CLAIMS.items())[2:]:  # those that need no CRF
        keys = {"claim": claim, "category": kind, "variant": "tuned"}
        found = [
            row(s, "recipe_claims", train=size, **keys) for s in STUDIES.values() for size in sizes
        ]
        yield name, *(item["paper_delta"] for item in found[:2]), *map(difference, found)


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
    for model in (AER, "CRF+vectors"):
        keys = {"model": model, "category": "All"}
        yield model, *(row(s, "crf_vectors", train=size, **keys)["error"] for _, s, size in cells)


def refinement():
    cells = [(n, s, size) for n, s in STUDIES.items() for size in ("D10", "D100")]
    yield "Norm", *(f"{name} {size}" for name, _, size in cells)
    for norm in ("0.1", "0.3", "1", "3"):
        keys = {"variant": f"length={norm}", "category": "W2"}
        found = (row(s, "refinement_gains", train=size, **keys) for _, s, size in cells)
        yield norm, *(difference(item | {"delta": item["gain"]}) for item in found)


def text_size():
    amounts = ("1", "5", "16", "49")
    yield "Million words", *amounts
    for table, model, name in ("text_size", AER, AER), ("text_size_bilstm", BILSTM, "`bilstm`"):
        yield name, *(error(ENGLISH, table, "D10", model, variant=f"words={n}M") for n in amounts)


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
        table = "resources_crf" if model == "CRF" else "resources"
        yield name, *(error(s, table, size, model, variant=variant) for _, s, size in cells)


def annotation():
    cells = [
        (name, table, size)
        for name, table in (("CRF", "annotation_crf"), ("`bilstm`", "annotation"))
        for size in SIZES[:2]
    ]
    yield "Instead of whole dialogs", *(f"{name} {size}" for name, _, size in cells)
    for variant, name in ("random", "random sentences"), ("chosen", "the sentences of `select`"):
        keys = {"variant": f"{variant}-sentences"}
        found = (row(FRENCH, table, train=size, **keys) for _, table, size in cells)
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
