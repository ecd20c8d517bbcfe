"""An XML document, read in the encoding that it declares."""

from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from lexadapt.core.errors import LexadaptError, shown
from lexadapt.core.files import describe, line_error, read_whole
from lexadapt.corpus.transcripts.turn import Source


def parse(source: Source, root: str) -> ElementTree.Element:
    builder = ElementTree.TreeBuilder(insert_comments=True, insert_pis=True)
    content = read_whole(source.stream, source.path)
    # A file that was saved again keeps its old declaration, which a mark or the user overrules.
    own = "utf-8" if content.startswith(b"\xef\xbb\xbf") else None
    try:
        given = content if source.encoding == "utf-8" else content.decode(source.encoding)
        tree = ElementTree.fromstring(given, ElementTree.XMLParser(target=builder, encoding=own))
    except ElementTree.ParseError as error:
        cause = f"the XML is cut or malformed, or needs --encoding ({ErrorString(error.code)})"
        raise line_error(source.path, error.position[0], cause) from error
    except (ValueError, LookupError) as error:
        raise LexadaptError(
            f"{describe(source.path)}: its encoding cannot be read ({error})"
        ) from error
    if tree.tag != root:
        raise LexadaptError(f"{describe(source.path)}: XML of {shown(tree.tag)}, not of {root}")
    return tree
