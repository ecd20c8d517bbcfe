"""BIO labels: B-PER opens a span, I-PER goes on with it, and O is outside any."""

from collections.abc import Collection, Iterable, Sequence


def are_bio(labels: Collection[str]) -> bool:
    return "O" in labels and len(labels) > 1 and all(x[:2] in ("O", "B-", "I-") for x in labels)


def made_valid(labels: Sequence[str]) -> list[str]:
    """An I- that goes on with nothing opens a span, as the usual scorers read it."""
    return [
        f"B{label[1:]}" if label[:2] == "I-" and before[1:] != label[1:] else label
        for before, label in zip(["O", *labels], labels, strict=False)
    ]


def are_valid_bio(sentences: Iterable[Sequence[str | None]]) -> bool:
    """False for the older scheme in which I- may open a span, which must be left as it is."""
    whole = [[label for label in labels if label] for labels in sentences]
    is_bio = are_bio({label for labels in whole for label in labels})
    return is_bio and all(made_valid(labels) == labels for labels in whole)
