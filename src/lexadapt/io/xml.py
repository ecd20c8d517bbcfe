"""An XML document, read in the encoding that it declares."""

import codecs
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.io.files import describe, line_error


def parse(content: bytes, path: Path, root: str) -> ElementTree.Element:
    builder = ElementTree.TreeBuilder(insert_comments=True, insert_pis=True)
    # By XML's specification, a byte-order mark outranks the declaration. Expat lets it pass.
    marked = "utf-8" if content.startswith(codecs.BOM_UTF8) else None
    try:
        tree = ElementTree.fromstring(
            content, ElementTree.XMLParser(target=builder, encoding=marked)
        )
    except ElementTree.ParseError as error:
        cause = (
            f"the XML is cut or malformed, or not in the encoding that it declares "
            f"({ErrorString(error.code)}). XML is read by its first line, and not by --encoding"
        )
        raise line_error(path, error.position[0], cause) from error
    except (ValueError, LookupError) as error:
        raise line_error(path, 1, f"its encoding cannot be read ({error})") from error
    if tree.tag != root:
        raise LexadaptError(f"{describe(path)}: XML of {shown(tree.tag)}, not of {root}")
    return tree
