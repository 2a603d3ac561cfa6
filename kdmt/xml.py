"""The one XML parser: it loads no DTD, no external entity and nothing from the network."""

from lxml import etree

from kdmt.errors import KdmtError


def parse_xml(data: bytes, name: str) -> etree._ElementTree:
    """Parse in the encoding that the data declares, keeping comments, CDATA and white space.

    Entities defined inside the file are expanded. libxml2 refuses runaway expansion, nesting
    deeper than 256 elements and a single text of more than 10 MB.
    """
    # A parser keeps an error log and is not safe to share between threads.
    parser = etree.XMLParser(
        resolve_entities="internal", load_dtd=False, no_network=True, strip_cdata=False
    )
    # Editors leave blank lines before the declaration, which XML forbids.
    body = data.lstrip(b" \t\r\n") if b"\0" not in data[:4] else data
    if not body:
        raise KdmtError(f"{name}: the file is empty")
    try:
        return etree.fromstring(body, parser).getroottree()
    except etree.XMLSyntaxError as error:
        line = (error.lineno or 1) + data.count(b"\n", 0, len(data) - len(body))
        cause = " ".join(error.msg.rpartition(", line ")[0].split()) or error.msg
        raise KdmtError(f"{name}, line {line}: not well-formed XML: {cause}") from None
