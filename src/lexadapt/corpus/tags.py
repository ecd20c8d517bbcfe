"""What a tag may be, and what a tagset says of itself."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.limits import LONGEST_TAG, MAX_TAGS
from lexadapt.corpus.sentence import Sentence
from lexadapt.text.characters import without_invisible
from lexadapt.text.words import is_punctuation

logger = logging.getLogger(__name__)

PUNCT, NO_TAG = "PUNCT", "_"
ANY_MARK = ""
QUOTE, CLOSING_QUOTE = '"', '" that closes'  # they look the same, but Penn tags them apart
UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
_PENN = re.compile(r"CC|CD|DT|IN|JJ[RS]?|MD|NNP?S?|PRP\$?|RB[RS]?|TO|UH|VB[DGNPZ]?|W(DT|P|RB)")
SPREADSHEET_ERROR = re.compile(
    r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|NOM\?|VALEUR!)|Err:5\d\d"
)
_NO_VALUE = {"NA", "N/A", "<NA>", "NaN", "nan", "NULL", "null", "None"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def tag_fault(tag: object) -> str | None:
    if not isinstance(tag, str) or not tag.strip():
        return f"{shown(tag)} is no tag"
    if len(tag) > LONGEST_TAG:
        return f"the tag {shown(tag)} passes the limit of {LONGEST_TAG} characters"
    if _CONTROL.search(tag) or without_invisible(tag) != tag:
        return f"the tag {shown(tag)} holds a tab, a line feed or another invisible character"
    if SPREADSHEET_ERROR.fullmatch(tag):
        return f"{tag} is a spreadsheet's error, not a tag"
    return None


def is_well_known(tag: str) -> bool:
    return tag in UPOS or bool(_PENN.fullmatch(tag))


def check_count(tags: Collection[str]) -> None:
    if len(tags) > MAX_TAGS:
        raise LexadaptError(
            f"{len(tags):,} distinct tags pass the limit of {MAX_TAGS:,}. If those are words or "
            "lemmas, name the tags' column with --tag-column"
        )


def hardly_meet(tags: Iterable[str], others: Collection[str]) -> bool:
    """Tells whether most of `tags` are not among `others`, and the other way round."""
    distinct = set(tags)
    return 2 * len(distinct.intersection(others)) < min(len(distinct), len(others))


def is_other_tagset(tags: Collection[str], others: Collection[str]) -> bool:
    """A few tags of UPOS need not meet a few others."""
    return hardly_meet(tags, others) and not {*tags, *others} <= {*UPOS, NO_TAG}


def refuse_other_tagset(
    gold: Collection[str], theirs: Collection[str], whose: str, option: str = "--tag-column"
) -> None:
    if gold and is_other_tagset(gold, theirs):
        of_gold, of_theirs = (", ".join(map(shown, sorted(tags)[:4])) for tags in (gold, theirs))
        raise LexadaptError(
            f"the tagsets hardly meet: the gold files have {of_gold}, but {whose} {of_theirs}. "
            f"Name the column that holds the same tagset with {option}"
        )


def is_spoken(form: str, tag: str) -> bool:
    """False for punctuation. The possessive ' of the Penn Treebank is a word."""
    return tag != PUNCT and (form.isalnum() or not is_punctuation(form) or tag in ("POS", "PART"))


def wrong_column(pairs: Sequence[tuple[str, str]]) -> str | None:
    """Takes words with their tags, and returns what those tags seem to be instead, if anything."""
    if pairs and all(re.fullmatch(r"\d+([.,]\d+)?", tag) for _, tag in pairs):
        return "numbers"
    words = [(form, tag) for form, tag in pairs if form.isalpha()]
    copied = [form for form, tag in words if form.lower() == tag.lower() and not is_well_known(tag)]
    return "lemmas" if len(set(copied)) > 1 and 3 * len(copied) > len(words) else None


def punctuation_tags(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Returns the corpus's tag for each mark, dropped or not, and under ANY_MARK its commonest."""
    pairs = Counter(
        (form, tag)
        for sentence in sentences
        for form, tag in (*zip(sentence.forms, sentence.tags, strict=True), *sentence.dropped)
        if not form.isalnum() and is_punctuation(form)
    )
    dropped = Counter(tag for s in sentences for form, tag in s.dropped if is_punctuation(form))
    kept = Counter(tag for (form, tag) in pairs.elements() if form in ".,;:!?")
    if commonest := (dropped or kept).most_common(1):
        usual = commonest[0][0]
    else:  # it shows no punctuation, so only a tagset that we know has a tag for it
        tags = {tag for sentence in sentences for tag in sentence.tags}
        usual = NO_TAG if hardly_meet(tags, UPOS) else PUNCT
    by_mark = {form: tag for (form, tag), _ in reversed(pairs.most_common())}
    return by_mark | _tags_of_quotes(sentences) | {ANY_MARK: usual}


def _tags_of_quotes(sentences: Sequence[Sentence]) -> dict[str, str]:
    """Returns the commonest tags of a pair of dropped quotes, if those differ."""
    in_order = (tuple(tag for form, tag in s.dropped if form == QUOTE) for s in sentences)
    for (opening, closing), _ in Counter(x for x in in_order if len(x) == 2).most_common(1):
        if opening != closing:
            return {QUOTE: opening, CLOSING_QUOTE: closing}
    return {}


def warn_of_odd_tags(tags: Collection[str], known: Iterable[str] = ()) -> None:
    """`known` are a model's tags, which a near twin among `tags` may have been meant for."""
    spellings = defaultdict(list)
    for tag in sorted({*known, *tags}):
        # Penn's PRP$ and WP$ are no typos.
        if key := tag.strip(" .,;:!?'\"").casefold():
            spellings[key].append(tag)
    for twins in spellings.values():
        if len(twins) > 1 and any(tag in tags for tag in twins):
            logger.warning("these count as different tags: %s", ", ".join(map(shown, twins)))
    for tag in sorted(_NO_VALUE.intersection(tags)):
        logger.warning("%s counts as a tag, though it may stand for a missing one", shown(tag))
