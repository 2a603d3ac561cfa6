"""OpenDocument's namespaces, each in braces to put before a name."""

_OASIS = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}".format

DRAW = _OASIS("drawing")
FO = _OASIS("xsl-fo-compatible")
FORM = _OASIS("form")
MANIFEST = _OASIS("manifest")
NUMBER = _OASIS("datastyle")
OFFICE = _OASIS("office")
PRESENTATION = _OASIS("presentation")
STYLE = _OASIS("style")
SVG = _OASIS("svg-compatible")
TABLE = _OASIS("table")
TEXT = _OASIS("text")
HREF = "{http://www.w3.org/1999/xlink}href"
# LibreOffice's extensions.
CALCEXT = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
LOEXT = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}"

PARAGRAPHS = (f"{TEXT}p", f"{TEXT}h", f"{LOEXT}p")


def tags(prefix: str, names: str) -> frozenset[str]:
    return frozenset(prefix + name for name in names.split())
