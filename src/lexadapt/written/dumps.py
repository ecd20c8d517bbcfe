"""The articles of a MediaWiki XML dump."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse
from xml.parsers.expat import ErrorString

from lexadapt.core.errors import LexadaptError
from lexadapt.io.files import html_error, is_html, peek

# In any language: #REDIRECT [[x]], #REDIRECTION [[x]], #WEITERLEITUNG [[x]].
_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[")
# Old schemas have no <ns>, and may declare the wrong language's namespaces. An article's title
# has a space after its colon.
_NAMESPACED = re.compile(r"[^\W\d][^:]*(?<! ):\S")


def articles(stream: IO[bytes], name: str) -> Iterator[str]:
    """The markup of each article's last revision, in flat memory."""
    start, stream = peek(stream, 200)
    if is_html(start):
        raise html_error(name)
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
    except (ValueError, LookupError) as error:
        raise LexadaptError(f"{name}: its encoding cannot be read ({error})") from error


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
