"""The prose that a reader sees in an article's markup.

By patterns, as mwparserfromhell takes about three times as long as gensim's filter.
"""

import html
import re
from collections.abc import Callable

from lexadapt.written.templates import render

_HIDDEN = (
    "ref|references|math|chem|gallery|timeline|source|syntaxhighlight|score|imagemap|mapframe|"
    "maplink|graph|hiero|templatedata|includeonly|table|pre"
)
_OPAQUE = re.compile(rf"<!--|<(nowiki|{_HIDDEN})\b[^<>]*>", re.IGNORECASE)
_SPECIAL = re.compile(r"[\[\]{}|'<>=*#:;_]")
_EMPTY = "&#8288;"  # a word joiner, which parts markup but not words
_TEMPLATE_EDGE = re.compile(r"\{\{|\}\}")
_TABLE_EDGE = re.compile(r"^[ \t:]*\{\||^[ \t]*\|\}", re.MULTILINE)
_LINK_EDGE = re.compile(r"\[\[|\]\](?!\])|\]\](?=\]\])")
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:]*\|([^\[\]]+)|([^\[\]|:]*)\|?)\]\]")
_NAMESPACE = re.compile(
    r"\s*(?:(?i:category|catégorie|kategorie|categor[ií]a|categorie|kategori[aj]?|категория"
    r"|file|image|fichier|datei|bild|archivo|imagen|immagine|bestand|plik|ficheiro|arquivo|файл)"
    r"|[a-z]{2,3}(?:-[a-z-]+)?|simple)\s*:"
    r"|[^|:]*:[^|]*\.(?i:jpe?g|png|svg|gif|tiff?|webp|og[gav]|webm|pdf|wav)\s*(?:\||$)"
)
# On a wiki that we do not know, a category is told by its tight colon and its lack of a label.
_TIGHT_NAMESPACE = re.compile(r"[^\W\d][^\s:|]*:[^\s|][^|]*(?:\|[ *]?)?$")
_OUTER_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*\s*([^\[\]\n]*)\]")
_LAYOUT = re.compile(r"^=.*=[ \t]*$|^[ \t]*[|!].*|^[*#:;]+|^-{4,}|__[A-Z]+__", re.MULTILINE)
_BREAK = re.compile(r"</?(?:br|p|div|li|dd|dt|hr|blockquote|center|poem)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>")
_QUOTES = re.compile(r"('{2,})")
_ENTITY = re.compile(r"&#?\w{1,9};")
_LONGEST_SPAN = 5000  # of a template or a link that can still be prose


def prose(markup: str) -> str:
    text = _replace_nested(_without_opaque(markup), _TEMPLATE_EDGE, "{{", render)
    text = _replace_nested(text, _TABLE_EDGE, "{|", None)
    text = _replace_nested(_PLAIN_LINK.sub(r"\1\2", text), _LINK_EDGE, "[[", _link_text)
    text = _LAYOUT.sub("", _OUTER_LINK.sub(r"\1", text))
    text = "\n".join(_without_emphasis(line) if "''" in line else line for line in text.split("\n"))
    text = _TAG.sub("", _BREAK.sub(" ", text)).replace(_EMPTY, "")
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _without_opaque(markup: str) -> str:
    """Comments and hidden elements go. What <nowiki> holds stays, spelt so that it is no markup."""
    kept, at, unclosed = [], 0, set()
    while opening := _OPAQUE.search(markup, at):
        kept.append(markup[at : opening.start()])
        name, at = (opening[1] or "").lower(), opening.end()
        closing = None
        if not opening[0].endswith("/>") and name not in unclosed:
            closing = re.compile(rf"(?i)</{name}\s*>" if name else "-->").search(markup, at)
            unclosed |= set() if closing else {name}
        if name == "nowiki":
            inside = markup[at : closing.start()] if closing else ""
            kept.append(_EMPTY + _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", inside))
        at = closing.end() if closing else at
    return "".join(kept) + markup[at:]


def _link_text(link: str) -> str:
    if _NAMESPACE.match(link) or _TIGHT_NAMESPACE.match(link):
        return ""
    target, _, label = link.partition("|")
    return label or target.lstrip(":")


def _without_emphasis(line: str) -> str:
    """Strips italics and bold. If both counts are odd, MediaWiki reads a bold as ' and italic."""
    parts = _QUOTES.split(line)
    runs = [len(run) for run in parts[1::2]]
    parts[1::2] = ["'" * (1 if run == 4 else max(run - 5, 0)) for run in runs]
    italics, bolds = sum(run == 2 or run > 4 for run in runs), sum(run > 2 for run in runs)
    if italics % 2 and bolds % 2 and (threes := [2 * i for i, run in enumerate(runs) if run == 3]):
        # Best after a word of one letter, then after any word.
        best = min(
            threes, key=lambda i: (parts[i][-1:] in ("", " "), parts[i][-2:-1] not in ("", " "))
        )
        parts[best + 1] = "'"
    return "".join(parts)


def _replace_nested(
    text: str, edges: re.Pattern[str], opener: str, replace: Callable[[str], str] | None
) -> str:
    """Balanced spans, innermost first. An opener that never closes takes only itself away."""
    kept: list[str] = []
    opened: list[int] = []
    position = 0
    for edge in edges.finditer(text):
        kept.append(text[position : edge.start()])
        position = edge.end()
        if edge[0].endswith(opener):
            opened.append(len(kept))
        elif opened:
            inside = "".join(kept[(start := opened.pop()) :])
            kept[start:] = [replace(inside) if replace and len(inside) < _LONGEST_SPAN else ""]
    return "".join(kept) + text[position:]
