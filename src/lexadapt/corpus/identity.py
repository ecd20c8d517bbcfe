"""When two dialogs are the same one: by where they came from, and by their words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from lexadapt.corpus.sentence import Sentence
from lexadapt.corpus.settings import Layout
from lexadapt.text.words import is_punctuation, normalise

Dialog = Sequence[Sentence]

_RUN = 8  # words; shorter runs recur in any two calls
_ENOUGH_SENTENCES = 10


def tell_apart(files: Mapping[str, list[Sentence]], layout: Layout) -> dict[str, list[Sentence]]:
    """A name that several files use gets its file's name before it.

    Unless the corpus itself names its dialogs across files, in a column or in `sent_id`, and by
    more than a number.
    """
    uses = Counter(name for sentences in files.values() for name in {s.dialog for s in sentences})

    def name(file: str, dialog: str) -> str:
        is_global = layout.dialogs in ("sent_id", "column") and not dialog.isdigit()
        if uses[dialog] == 1 or is_global:
            return dialog
        return file if file.rpartition("/")[2] == dialog else f"{file}/{dialog}"

    return {
        file: [sentence._replace(dialog=name(file, sentence.dialog)) for sentence in sentences]
        for file, sentences in files.items()
    }


def copied_dialogs(dialogs: Sequence[Dialog], originals: Sequence[Dialog]) -> dict[str, str]:
    """Returns the dialogs that largely hold an original or lie within one, each with its name."""
    if not (dialogs and originals):
        return {}
    forms = {form for dialog in (*dialogs, *originals) for s in dialog for form in s.forms}
    keys = {form: normalise(form) for form in forms if not is_punctuation(form)}

    def words(sentence: Sentence) -> tuple[str, ...]:
        return tuple(filter(None, map(keys.get, sentence.forms)))

    def runs(dialog: Dialog) -> set[Hashable]:
        flat = [word for sentence in dialog for word in words(sentence)]
        return set(zip(*(flat[start:] for start in range(_RUN)), strict=False)) or {tuple(flat)}

    def sentences(dialog: Dialog) -> set[Hashable]:
        """Returns the distinct sentences, by which a copy in another order is found."""
        distinct: set[Hashable] = {spoken for spoken in map(words, dialog) if len(spoken) > 2}
        return distinct if len(distinct) >= _ENOUGH_SENTENCES else set()

    return _sharing(dialogs, originals, sentences) | _sharing(dialogs, originals, runs)


def _sharing(
    dialogs: Sequence[Dialog], originals: Sequence[Dialog], units: Callable[[Dialog], set[Hashable]]
) -> dict[str, str]:
    owners, sizes = defaultdict(list), {}
    for original in originals:
        sizes[original[0].dialog] = len(its_units := units(original))
        for unit in its_units:
            owners[unit].append(original[0].dialog)
    copies = {}
    for dialog in dialogs:
        its_units = units(dialog)
        overlaps = Counter(name for unit in its_units for name in owners.get(unit, ()))
        for name, shared in sorted(overlaps.items()):
            if 2 * shared > min(len(its_units), sizes[name]):
                copies[dialog[0].dialog] = name
    return copies
