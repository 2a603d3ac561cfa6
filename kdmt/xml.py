"""The one XML parser: it loads no DTD, no external entity and nothing from the network.

Entities defined inside a file are expanded. libxml2 refuses runaway expansion, nesting deeper
than 256 elements and a single text of more than 10 MB.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from lxml import etree

from kdmt.charsets import Decoder, text_encoding
from kdmt.errors import KdmtError
from kdmt.files import NOT_IN_XML
from kdmt.notices import Notice, collecting, notify

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_SAFE = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}
_CHUNK = 1 << 16
# Editors leave blank lines before the declaration, which XML forbids. A NUL means UTF-16.
_BLANK_START = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\r\n]++(?!\0)|")
_ENCODING = re.compile(r"""\A(\s*<\?xml\b[^>]*?\bencoding\s*=\s*)["']([^"'>]*)["']""")
CONTROL = re.compile(
    rf"&#x0{{0,6}}([0-8BCEF]|1[0-9A-F]|FFF[EF]);|&#0{{0,6}}([0-8]|1[124-9]|2[0-9]|3[01]);"
    rf"|{NOT_IN_XML.pattern}",
    re.IGNORECASE,
)
_LONGEST_REFERENCE = 14
_WORD_HYPHENS = {0x1E: "-", 0x1F: ""}  # Word's non-breaking and optional ones


def parse_xml(data: bytes, name: str) -> etree._ElementTree:
    """Parse in the encoding that the data declares, keeping comments, CDATA and white space."""
    body, skipped = _trimmed(data, name)
    try:
        # A parser keeps an error log and is not safe to share between threads.
        return etree.fromstring(body, etree.XMLParser(strip_cdata=False, **_SAFE)).getroottree()
    except etree.XMLSyntaxError as error:
        raise _refusal(error, name, skipped) from None


def parse_xml_text(text: str, name: str) -> etree._ElementTree:
    return parse_xml(_as_utf8(text), name)


def declared_encoding(data: bytes) -> str | None:
    """What the start of an XML file says of its encoding, a byte order mark aside."""
    if data.startswith((b"<\0", b"\0<")):
        return "utf-16"
    found = _ENCODING.match(data[:_CHUNK].decode("latin-1"))
    return text_encoding(found[2]) if found else None


def without_controls(text: str, name: str, first_line: int = 1) -> str:
    """CAT tools export control characters, bare or as `&#xB;`, although XML forbids them."""
    lines: list[int] = []

    def replaced(found: re.Match[str]) -> str:
        code = int(found[1], 16) if found[1] else int(found[2]) if found[2] else ord(found[0])
        if code not in _WORD_HYPHENS and not lines:
            lines.append(first_line + text.count("\n", 0, found.start()))
        return _WORD_HYPHENS.get(code, " ")

    cleaned = CONTROL.sub(replaced, text)
    if lines:
        notify(Notice(name, f"line {lines[0]} has a control character; each is read as a space"))
    return cleaned


def stream_xml(
    path: Path, tag: str, encoding: str | None, languages: Collection[str]
) -> Iterator[Element]:
    """Each element of that name in a file of any size. It is emptied when the next is asked for."""
    parser = etree.XMLPullParser(tag=f"{{*}}{tag}", remove_comments=True, remove_pis=True, **_SAFE)
    try:
        with path.open("rb") as file:
            texts = _texts(file, str(path), encoding, languages)
            chunk, skipped = _trimmed(_as_utf8(next(texts, "")), str(path))
            while chunk:
                parser.feed(chunk)
                if not (chunk := next(texts, "").encode()):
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


def _texts(
    file: IO[bytes], name: str, encoding: str | None, languages: Collection[str]
) -> Iterator[str]:
    """The file in pieces, none empty and none ending inside a character reference."""
    data = file.read(_CHUNK)
    decoder = Decoder(name, encoding, languages, declared_encoding(data))
    line, rest, told = 1, "", False
    while data:
        ahead = file.read(_CHUNK)
        text = rest + decoder.decode(data, final=not ahead)
        cut = text.rfind("&") if ahead and "&" in text[-_LONGEST_REFERENCE:] else len(text)
        text, rest, data = decoder.check(text[:cut], line), text[cut:], ahead
        with collecting() as notices:
            cleaned = without_controls(text, name, line)
        if notices and not told:
            notify(*notices)
            told = True
        line += text.count("\n")
        if cleaned:
            yield cleaned


def _as_utf8(text: str) -> bytes:
    return _ENCODING.sub(r'\1"UTF-8"', text, count=1).encode()


def _trimmed(data: bytes, name: str) -> tuple[bytes, int]:
    """The data from its first mark on, and how many lines come before that."""
    body = _BLANK_START.sub(b"", data[:_CHUNK], count=1) + data[_CHUNK:]
    if not body:
        raise KdmtError(f"{name}: the file is empty")
    return body, data.count(b"\n", 0, len(data) - len(body))


def _refusal(error: etree.XMLSyntaxError, name: str, skipped: int) -> KdmtError:
    cause = " ".join(error.msg.rpartition(", line ")[0].split()) or error.msg
    return KdmtError(f"{name}, line {(error.lineno or 1) + skipped}: not well-formed XML: {cause}")
