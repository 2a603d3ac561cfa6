"""The one XML parser: it loads no DTD, no external entity and nothing from the network.

Entities defined inside a file are expanded. libxml2 refuses runaway expansion, nesting deeper
than 256 elements and a single text of more than 10 MB.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from kdmt.errors import KdmtError

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_SAFE = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}
_CHUNK = 1 << 16
# Editors leave blank lines before the declaration, which XML forbids. A NUL means UTF-16.
_BLANK_START = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r\n]++(?!\0)|")


def parse_xml(data: bytes, name: str) -> etree._ElementTree:
    """Parse in the encoding that the data declares, keeping comments, CDATA and white space."""
    body, skipped = _trimmed(data, name)
    try:
        # A parser keeps an error log and is not safe to share between threads.
        return etree.fromstring(body, etree.XMLParser(strip_cdata=False, **_SAFE)).getroottree()
    except etree.XMLSyntaxError as error:
        raise _refusal(error, name, skipped) from None


def stream_xml(path: Path, tag: str) -> Iterator[Element]:
    """Each element of that name in a file of any size. It is emptied when the next is asked for."""
    parser = etree.XMLPullParser(tag=f"{{*}}{tag}", remove_comments=True, remove_pis=True, **_SAFE)
    try:
        with path.open("rb") as file:
            chunk, skipped = _trimmed(file.read(_CHUNK), str(path))
            while chunk:
                parser.feed(chunk)
                if not (chunk := file.read(_CHUNK)):
                    parser.close()
                for _, element in parser.read_events():
                    yield element
                    element.clear(keep_tail=True)
                    while element.getprevious() is not None:
                        del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise _refusal(error, str(path), skipped) from None
    except OSError as error:
        raise KdmtError(f"{path}: cannot read: {error.strerror}") from None


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def _trimmed(data: bytes, name: str) -> tuple[bytes, int]:
    """The data from its first mark on, and how many lines come before that."""
    body = _BLANK_START.sub(b"", data[:_CHUNK], count=1) + data[_CHUNK:]
    if not body:
        raise KdmtError(f"{name}: the file is empty")
    return body, data.count(b"\n", 0, len(data) - len(body))


def _refusal(error: etree.XMLSyntaxError, name: str, skipped: int) -> KdmtError:
    cause = " ".join(error.msg.rpartition(", line ")[0].split()) or error.msg
    return KdmtError(f"{name}, line {(error.lineno or 1) + skipped}: not well-formed XML: {cause}")
