"""The articles of a MediaWiki XML dump, and the prose in their markup."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse
from xml.parsers.expat import ErrorString

from lexadapt.core.errors import LexadaptError

# In any language: #REDIRECT [[x]], #REDIRECTION [[x]], #WEITERLEITUNG [[x]].
_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[")
# Old schemas have no <ns>, and may declare the wrong language's namespaces. An article's title
# has a space after its colon.
_NAMESPACED = re.compile(r"[^\W\d][^:]*(?<! ):\S")

_HIDDEN = re.compile(
    r"<!--.*?-->|<ref\b[^<>]*/>"
    r"|<(ref|math|gallery|timeline|nowiki|source|syntaxhighlight|score|imagemap)\b.*?</\1\s*>",
    re.DOTALL | re.IGNORECASE,
)
_TEMPLATE_EDGE = re.compile(r"\{\{|\}\}")
_TABLE_EDGE = re.compile(r"^[ :]*\{\||^ *\|\}", re.MULTILINE)
_LINK = re.compile(r"\[\[(?![^\[\]|:]*[^\[\]|: ]:\S)(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
# Categories, files and other languages: `[[Catégorie:x]]`, whatever the wiki calls them.
_LINK_EDGE = re.compile(r"\[\[|\]\]")
_LAYOUT = re.compile(r"^=.*= *$|^[*#:;]+|__[A-Z]+__", re.MULTILINE)
# Four quotes are an apostrophe and then bold: L''''eau'''.
_EMPHASIS = re.compile(r"'{5}|'''(?!')|''(?!')")
_ELIDED_ITALIC = re.compile(r"(?<=\b\w')''(?=\w)")


def articles(stream: IO[bytes], name: str) -> Iterator[str]:
    """The markup of each article's last revision, in flat memory."""
    try:
        events = iterparse(stream, events=("start", "end"))
        _, root = next(events)
        if not root.tag.endswith("mediawiki"):
            raise LexadaptError(f"{name}: XML, but not a MediaWiki dump")
        schema = root.tag.removesuffix("mediawiki")
        for event, element in events:
            if event == "end" and element.tag == f"{schema}page":
                if markup := _article_markup(element, schema):
                    yield markup
                root.clear()
    except ParseError as error:
        raise LexadaptError(
            f"{name}, line {error.position[0]}: the dump is truncated or malformed "
            f"({ErrorString(error.code)})"
        ) from error


def _article_markup(page: Element, schema: str) -> str:
    namespace = page.findtext(f"{schema}ns")
    if namespace is None:
        is_article = not _NAMESPACED.match(page.findtext(f"{schema}title", ""))
    else:
        is_article = namespace.strip() == "0"
    texts = page.findall(f"{schema}revision/{schema}text")
    markup = (texts[-1].text or "") if texts else ""
    redirect = page.find(f"{schema}redirect") is not None or _REDIRECT.match(markup)
    return markup if is_article and not redirect else ""


def prose(markup: str) -> str:
    """gensim's filter, after removing what it would leave in or remove slowly."""
    from gensim.corpora.wikicorpus import filter_wiki

    text = _drop_nested(_HIDDEN.sub("", markup), _TEMPLATE_EDGE, "{{")
    text = _drop_nested(text, _TABLE_EDGE, "{|")
    text = _drop_nested(_LINK.sub(r"\1", text), _LINK_EDGE, "[[")
    text = _EMPHASIS.sub("", _ELIDED_ITALIC.sub("", _LAYOUT.sub("", text)))
    # The filter's patterns are slow, and few lines still need them.
    return "\n".join(
        filter_wiki(line) if "<" in line or "[" in line or "&" in line else line
        for line in text.split("\n")
    )


def _drop_nested(text: str, edges: re.Pattern[str], opener: str) -> str:
    """Remove balanced spans. An opener that never closes takes only itself away."""
    kept: list[str] = []
    opened: list[int] = []
    position = 0
    for edge in edges.finditer(text):
        kept.append(text[position : edge.start()])
        position = edge.end()
        if edge[0].endswith(opener):
            opened.append(len(kept))
        elif opened:
            del kept[opened.pop() :]
    return "".join(kept) + text[position:]
