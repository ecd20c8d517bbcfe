"""The clustering tree of some words, in each of one or two spaces."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from lexadapt.core.errors import LexadaptError
from lexadapt.io.outputs import atomic
from lexadapt.text.characters import printable
from lexadapt.vectors.nearest import row_of
from lexadapt.vectors.space import Space, unit_rows

_MOST_WORDS = 200


def draw_trees(spaces: Sequence[Space], words: Sequence[str], path: Path) -> None:
    """Draws the words' dendrograms, by average linkage of cosine distances."""
    if (kind := path.suffix.lower()[1:]) not in ("png", "pdf", "svg"):
        raise LexadaptError(f"{path}: --tree names the picture to write, as .png, .pdf or .svg")
    if not 2 <= len(words) <= _MOST_WORDS:
        raise LexadaptError(f"a tree takes 2 to {_MOST_WORDS} distinct words, not {len(words)}")
    titles = ["before adaptation", "after adaptation"] if len(spaces) > 1 else [""]
    with rc_context({"text.parse_math": False, "pdf.fonttype": 42, "svg.fonttype": "none"}):
        figure = Figure((5 * len(spaces), 1.2 + 0.22 * len(words)), layout="constrained")
        panels = figure.subplots(1, len(spaces), squeeze=False)[0]
        for axes, space, title in zip(panels, spaces, titles, strict=True):
            vectors = unit_rows(space.matrix[[row_of(space, word) for word in words]].astype(float))
            distances = (1 - vectors @ vectors.T).clip(min=0)
            hierarchy.dendrogram(
                hierarchy.linkage(squareform(distances, checks=False), "average"),
                labels=[printable(word)[:40] for word in words],
                orientation="left",
                leaf_font_size=10,
                link_color_func=lambda _: "0.3",
                ax=axes,
            )
            axes.set(title=title, xlabel="cosine distance")
            axes.spines[["top", "left", "right"]].set_visible(False)
        with atomic(path) as partial:
            figure.savefig(partial, format=kind, dpi=150)
