"""The prose that the common templates of the French and English Wikipedias carry."""

import re
from collections.abc import Callable

Render = Callable[[list[str], dict[str, str]], str]

_BAR = re.compile(r"\|(?![^\[\]]*\]\])")  # not within a link
_NAMED = re.compile(r"\s*([\w -]+?)\s*=(.*)", re.DOTALL)
_ORDINAL = re.compile(r"(?:\d+|[IVX]+)(?:e|er|re|ère)")
_CENTURY = re.compile(r"-?s2?-?|sap|sav|siècle")
_RANGES = {"to", "and", "or", "-", "–", "by", "x"}


def _all(values: list[str], named: dict[str, str]) -> str:
    return " ".join(values)


def _first(values: list[str], named: dict[str, str]) -> str:
    return values[0] if values else named.get("texte", named.get("text", ""))


def _last(values: list[str], named: dict[str, str]) -> str:
    return named.get("texte", values[-1] if values else "")


def _date(values: list[str], named: dict[str, str]) -> str:
    return " ".join(values[:3])  # a fourth qualifies its links


def _quantity(values: list[str], named: dict[str, str]) -> str:
    """What {{convert}} starts from."""
    return " ".join(values[: 4 if len(values) > 3 and values[1] in _RANGES else 2])


def _centuries(values: list[str], named: dict[str, str]) -> str:
    numerals = [v + ("er" if v == "I" else "e") for v in values if re.fullmatch(r"[IVX]+|\d+", v)]
    return " et ".join(numerals) + (" siècles" if len(numerals) > 1 else " siècle")


def _link(values: list[str], named: dict[str, str]) -> str:
    return (
        named.get("texte")
        or named.get("lt")
        or named.get("fr")
        or (values[0] if values else "")
        or named.get("trad", "")
    )


_TEMPLATES: dict[Render, str] = {
    _all: "unité|unité/2|nombre|nb|heure|heures|euro|dunité|val|frac|fraction|dts",
    _first: "formatnum|nobr|nowrap|small|smaller|petites capitales|pc|abréviation|abbr|"
    "abréviation discrète|rom|rom-maj|rom-min|em|var|sic|exp|sup|sub|ind|japonais|nihongo|"
    "citation|citation bloc|quote|blockquote|cquote|guillemets|référence nécessaire|refnec|"
    "référence souhaitée|refsou|pas clair|souverain|souverain2|monarque|noble|incise",
    _last: "lang|langue|transl|citation étrangère",
    _date: "date|date-|date de naissance|date de décès|date sport",
    _quantity: "convert|cvt",
    _link: "lien|ill|interlanguage link",
}
_RENDERERS = {name: render for render, names in _TEMPLATES.items() for name in names.split("|")}
_FIXED = {
    **dict.fromkeys(("e", "er", "re", "ère", "ème", "'s", "etc.", "°c")),
    **dict.fromkeys(("snd", "spaced ndash"), " – "),
}
_FIXED |= {"'": "&#39;", "nbsp": " ", "ndash": "–", "mdash": "—"}
_FIXED |= {"mme": "Mme", "mlle": "Mlle", "dr": "Dr", "av jc": "av. J.-C.", "ap jc": "apr. J.-C."}
_PREFIXED = {"n°": "n°", "numéro": "n°", "as of": "as of", "circa": "c.", "m.": "M."}


def render(template: str) -> str:
    """What stands between the braces, as prose; nothing for a box, a note or a banner."""
    head = template.partition("|")[0].strip()
    name = head.lower().replace("_", " ")
    if name.startswith("formatnum:"):
        return head.partition(":")[2].strip()
    if name in _FIXED:
        return _FIXED[name] or head
    if _ORDINAL.fullmatch(head.removesuffix(" siècle")):
        return " ".join(template.split("|"))
    renderer = _RENDERERS.get(name) or (_first if name.startswith("lang-") else None)
    renderer = renderer or (_centuries if _CENTURY.fullmatch(name) else None)
    if not renderer and name not in _PREFIXED:
        return ""
    values, named = [], {}
    for argument in _BAR.split(template)[1:]:
        if (pair := _NAMED.fullmatch(argument)) and not pair[1].isdecimal():
            named[pair[1].lower()] = pair[2].strip()
        elif value := (pair[2] if pair else argument).strip():
            values.append(value)
    if name == "citation" and not values:  # in English, a reference
        return ""
    return renderer(values, named) if renderer else " ".join([_PREFIXED[name], *values[:1]])
