"""Small Office files built from XML, and ways to look inside the results."""

import io
import re
import zipfile

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
A = "http://schemas.openxmlformats.org/drawingml/2006/main"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:a="{A}" xmlns:r="{_OFFICE}/relationships" xmlns:m="{_OFFICE}/math" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def package(parts, others=()):
    """`parts` maps a name to its content type's ending, its root's tag and the root's content."""
    types = "".join(
        f'<Override PartName="/{name}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>'
        for name, (kind, _, _) in parts.items()
    )
    files = {name: f"<{tag} {NAMESPACES}>{body}</{tag}>" for name, (_, tag, body) in parts.items()}
    return zipped({"[Content_Types].xml": f"<Types>{types}</Types>", **files, **dict(others)})


def relationships(*targets):
    links = (f'<Relationship Id="r{n}" Target="{to}"/>' for n, to in enumerate(targets, 1))
    return f"<Relationships>{''.join(links)}</Relationships>"


def docx(body, others=(), **stories):
    main = ("wordprocessingml.document.main", "w:document", f"<w:body>{body}</w:body>")
    parts = {
        f"word/{kind}.xml": (f"wordprocessingml.{kind}", f"w:{kind}", content)
        for kind, content in stories.items()
    }
    return package({"word/document.xml": main, **parts}, others)


def run(text, properties=""):
    properties = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def sketch(data, part="word/document.xml"):
    """A part's paragraphs in short: `[b:text]` is a bold run; other elements are bare tags."""

    def draw(element):
        name = etree.QName(element).localname
        inside = "".join(draw(child) for child in element if not child.tag.endswith("Pr"))
        if name == "t":
            return element.text or ""
        if name == "r":
            looks = [etree.QName(e).localname for e in element.iterfind("{*}rPr/*")]
            looks += [key for e in element.iterfind("{*}rPr") for key in e.attrib]
            looks = "+".join(look for look in looks if look != "lang")
            return f"[{looks}:{inside}]" if looks else inside
        return f"<{name}>{inside}</{name}>" if inside else f"<{name}/>"

    drawn = draw(etree.fromstring(unzipped(data)[part]))
    return re.search(r"<p>(.*)</p>", drawn, re.DOTALL)[1]
