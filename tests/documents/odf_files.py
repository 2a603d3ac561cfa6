"""Small OpenDocument files built from XML, and a way to look inside the results."""

import re

from tests.documents.office_files import unzipped, zipped

_OASIS = {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
_OASIS |= {"number": "datastyle"}
_OASIS |= {
    name: name for name in "office text table style form presentation chart manifest".split()
}
NAMESPACES = " ".join(
    [
        *(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for p, n in _OASIS.items()),
        'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"',
        'xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"',
        'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"',
        'xmlns:field="urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"',
    ]
)
LOOKS = {
    "b": 'fo:font-weight="bold"',
    "b2": 'fo:font-weight="bold" loext:rsid="2" fo:language="zxx"',
    "i": 'fo:font-style="italic"',
    "u": 'style:text-underline-style="solid"',
    "edit": 'loext:rsid="1"',
    "sub": 'style:text-position="sub 58%"',
    "sup": 'style:text-position="33% 58%"',
    "level": 'style:text-position="0% 100%"',
    "hidden": 'text:display="none"',
    "symbol": 'style:font-name="Symbol"',
}


def style(name, properties, attributes='style:family="text"'):
    inside = f"<style:text-properties {properties}/>"
    return f'<style:style style:name="{name}" {attributes}>{inside}</style:style>'


def part(name, content):
    return f"<office:document-{name} {NAMESPACES}>{content}</office:document-{name}>"


def content(kind, body):
    styles = "".join(style(*look) for look in LOOKS.items())
    return part(
        "content",
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body>",
    )


def manifest(entries):
    return f"<manifest:manifest {NAMESPACES}>{entries}</manifest:manifest>"


def odf(kind, body, others=(), styles=None):
    """As a zip tool leaves it: `mimetype` is last, and compressed."""
    files = {"content.xml": content(kind, body), **dict(others)}
    files |= {"styles.xml": part("styles", styles)} if styles else {}
    listed = "".join(f'<manifest:file-entry manifest:full-path="{name}"/>' for name in files)
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"META-INF/manifest.xml": manifest(listed), **files, "mimetype": media_type})


def odt(inline, **more):
    return odf("text", p(inline), **more)


def p(inline):
    return f"<text:p>{inline}</text:p>"


def span(name, inline):
    return f'<text:span text:style-name="{name}">{inline}</text:span>'


def cell(text, attributes='office:value-type="string"'):
    lines = "".join(map(p, text.split("\n")))
    return f"<table:table-cell {attributes}>{lines}</table:table-cell>"


def table(*rows):
    rows = (r if "table-row" in r else f"<table:table-row>{r}</table:table-row>" for r in rows)
    return f'<table:table table:name="Parts">{"".join(rows)}</table:table>'


def body(data, name="content.xml"):
    return re.search(r"<office:body><[^>]*>(.*)<[^<]*</office:body>", xml(data, name), re.S)[1]


def xml(data, name="content.xml"):
    return unzipped(data)[name].decode()


def sketch(data):
    """The body in short: `[b:text]` is a span, a bar parts paragraphs, and other tags are bare."""
    text = re.sub(r'<text:span text:style-name="(\w+)">', r"[\1:", body(data))
    text = re.sub(r'<text:s text:c="(\d+)"/>', r"<s\1/>", text.replace("</text:span>", "]"))
    text = re.sub(r"<(/?)\w+:([\w-]+)[^>]*?(/?)>", r"<\1\2\3>", text)
    return re.search(r"<p>(.*)</p>", text, re.S)[1].replace("</p><p>", "|")
