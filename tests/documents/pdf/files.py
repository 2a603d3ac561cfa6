"""Small PDF files, and what PDFium, which shares no code with kdmt, sees in them."""

import io
import re
import tempfile
from itertools import combinations
from pathlib import Path

import pikepdf
import pypdfium2
from pikepdf import Dictionary, Name

from kdmt.documents import Result, open_document
from kdmt.text.spans import Link, Span

WIDTH, HEIGHT = 400, 300
FONTS = {
    "R": "Helvetica",
    "B": "Helvetica-Bold",
    "I": "Helvetica-Oblique",
    "T": "Times-Roman",
    "M": "Courier",
    "S": "Symbol",
    "Z": "ZapfDingbats",
}


def text(words, x=40, y=40, font="R", size=10):
    """`y` runs down from the page's top."""
    return f"BT /{font} {size} Tf {x} {HEIGHT - y} Td ({words}) Tj ET\n"


def lines(words, x=40, y=40, font="R", size=10):
    """`words` are parted by "|"."""
    parts = enumerate(words.split("|"))
    return "".join(text(part, x, y + 1.2 * size * n, font, size) for n, part in parts if part)


def box(x, y, width, height, paint="S"):
    return f"{x} {HEIGHT - y - height} {width} {height} re {paint}\n"


def picture(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {HEIGHT - y - height} cm /Picture Do Q\n"


def pdf(*pages, forms=(), edit=None, **saving):
    """Every page and form has the same resources. `edit` may change the file before it is saved."""
    file = pikepdf.new()
    fonts = {
        f"/{key}": file.make_indirect(
            Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(f"/{name}"))
        )
        for key, name in FONTS.items()
    }
    for key in "RBITM":
        fonts[f"/{key}"].Encoding = Name.WinAnsiEncoding
    image = {"Width": 1, "Height": 1, "BitsPerComponent": 8, "ColorSpace": Name.DeviceGray}
    objects = Dictionary(Picture=file.make_stream(b"\xc0", Subtype=Name.Image, **image))
    resources = file.make_indirect(Dictionary(Font=fonts, XObject=objects))
    for name, content in dict(forms).items():
        resources.XObject[f"/{name}"] = file.make_stream(
            content.encode("cp1252"), Subtype=Name.Form, BBox=[0, 0, WIDTH, HEIGHT]
        )
    for content in pages:
        page = file.add_blank_page(page_size=(WIDTH, HEIGHT))
        page.Contents, page.Resources = file.make_stream(content.encode("cp1252")), resources
    if edit:
        edit(file)
    file.save(data := io.BytesIO(), **saving)
    return data.getvalue()


def opened(data, source="en", target="de", output=""):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.pdf")).write_bytes(data)
        document = open_document(path, source, target, output=output)
    document.warnings = [line.replace(str(path), "a.pdf") for line in document.warnings]
    return document


def texts(data, **options):
    return [unit.text for unit in opened(data, **options).units]


def translated(data, translator, **options):
    document = opened(data, **options)
    return document.render([translator(unit) for unit in document.units])


def longer(unit):
    """About 30% longer, with umlauts, and with no word of the source left."""
    result, links, done = "", [], 0
    for word in re.finditer(r"[^\W\d_]+", unit.text):
        span = Span(*word.span())
        if not any(span.overlaps(kept) for kept in unit.protected):
            new = word[0][0] + "ü" + word[0][1:] + "ngen"[: len(word[0]) // 7]
            result += unit.text[done : span.start]
            links.append(Link(span, Span(len(result), len(result) + len(new)), 0.9))
            result, done = result + new, span.end
    return Result(result + unit.text[done:], tuple(links))


def seen(data, page=0):
    """The text of a page, as a viewer copies it."""
    return " ".join(pypdfium2.PdfDocument(data)[page].get_textpage().get_text_range().split())


def letters(data, page=0):
    """Each letter or figure with the box of its ink: left, top, right and bottom."""
    shown = pypdfium2.PdfDocument(data)[page]
    found, height = shown.get_textpage(), shown.get_mediabox()[3]
    characters = (
        (chr(pypdfium2.raw.FPDFText_GetUnicode(found, n)), found.get_charbox(n))
        for n in range(found.count_chars())
    )
    return [
        (c, (x0, height - y1, x1, height - y0)) for c, (x0, y0, x1, y1) in characters if c.isalnum()
    ]


def extent(data, words=None, page=0):
    """The box around the first place that has these words, or around all text."""
    found = letters(data, page)
    if words:
        words = "".join(filter(str.isalnum, words))
        start = "".join(letter for letter, _ in found).index(words)
        found = found[start : start + len(words)]
    x0, y0, x1, y1 = zip(*(box for _, box in found), strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def overlaps(data, page=0):
    """Pairs of letters of which one covers half of the other."""
    found, pairs = sorted(letters(data, page), key=lambda one: one[1][1]), []
    for start in range(0, len(found), 150):
        for (a, one), (b, other) in combinations(found[start : start + 300], 2):
            width = min(one[2], other[2]) - max(one[0], other[0])
            if width > 0:
                area = width * (min(one[3], other[3]) - max(one[1], other[1]))
                if area > min((x[2] - x[0]) * (x[3] - x[1]) for x in (one, other)) / 2:
                    pairs += [a + b] * ("f" not in a + b)  # it hangs over the next letter
    return pairs


def image(data, page=0):
    return pypdfium2.PdfDocument(data)[page].render(scale=2).to_pil().convert("RGB")


def colour_at(data, x, y):
    return image(data).getpixel((int(2 * x), int(2 * y)))
