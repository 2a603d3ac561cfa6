"""Files in each format, made of given sentences, for features.py."""

import csv
import json
import random
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from documents import OFFICE, write_docx

SENTENCES_A_SLIDE = 5


def write_sample(path, sentences):
    """One sentence a paragraph, cell or cue. Where there is markup, one in five has a bold word."""
    kind = path.suffix[1:]
    if kind in _PACKAGES:
        _PACKAGES[kind](path, sentences)
    else:
        path.write_text(_TEXTS[kind](sentences), "utf-8")
    return path


def write_pairs(path, pairs):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("en", "fr"), *pairs])
    return path


def _marked(sentences, before, after, escaped=escape):
    for number, sentence in enumerate(map(escaped, sentences)):
        first, _, rest = sentence.partition(" ")
        yield sentence if number % 5 else f"{before}{first}{after} {rest}"


def _xliff(sentences):
    units = "".join(
        f'<trans-unit id="{number}"><source>{text}</source></trans-unit>\n'
        for number, text in enumerate(_marked(sentences, '<g id="1">', "</g>"))
    )
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file original="a" '
        f'source-language="en" datatype="plaintext"><body>{units}</body></file></xliff>'
    )


def _subtitles(sentences):
    def clock(seconds):
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"

    return "".join(
        f"{number}\n{clock(4 * number)} --> {clock(4 * number + 3)}\n{text}\n\n"
        for number, text in enumerate(_marked(sentences, "<b>", "</b>", str), 1)
    )


def _workbook(path, sentences):
    book = openpyxl.Workbook()
    for number, sentence in enumerate(sentences):
        book.active.append([number, sentence])
    book.save(path)


def _slides(path, sentences):
    starts = range(0, len(sentences), SENTENCES_A_SLIDE)
    kind = "application/vnd.openxmlformats-officedocument.presentationml"
    names = (
        f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main" '
        f'xmlns:r="{OFFICE}/officeDocument/2006/relationships"'
    )

    def each(pattern):
        return "".join(map(pattern.format, starts))

    def slide(texts):
        body = "".join(f"<a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p>" for text in texts)
        shape = f"<p:sp><p:txBody>{body}</p:txBody></p:sp>"
        return f"<p:sld {names}><p:cSld><p:spTree>{shape}</p:spTree></p:cSld></p:sld>"

    parts = {
        "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types"><Override '
        f'PartName="/ppt/presentation.xml" ContentType="{kind}.presentation.main+xml"/>'
        + each(f'<Override PartName="/ppt/slide{{0}}.xml" ContentType="{kind}.slide+xml"/>')
        + "</Types>",
        "ppt/presentation.xml": f"<p:presentation {names}><p:sldIdLst>"
        + each('<p:sldId r:id="r{0}"/>')
        + "</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": "<Relationships "
        f'xmlns="{OFFICE}/package/2006/relationships">'
        + each('<Relationship Id="r{0}" Target="slide{0}.xml"/>')
        + "</Relationships>",
    }
    parts |= {f"ppt/slide{at}.xml": slide(sentences[at : at + SENTENCES_A_SLIDE]) for at in starts}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)


_TEXTS = {
    "txt": lambda texts: "".join(f"{text}\n" for text in texts),
    "jsonl": lambda texts: "".join(json.dumps({"source": text}) + "\n" for text in texts),
    "html": lambda texts: "".join(f"<p>{text}</p>\n" for text in _marked(texts, "<b>", "</b>")),
    "md": lambda texts: "".join(f"{text}\n\n" for text in _marked(texts, "**", "**")),
    "xlf": _xliff,
    "po": lambda texts: "".join(
        f'msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""\n\n' for text in texts
    ),
    "srt": _subtitles,
}
_PACKAGES = {
    "docx": lambda path, texts: write_docx(path, [[text] for text in texts], random.Random(0)),
    "pptx": _slides,
    "xlsx": _workbook,
}
FORMATS = (*_TEXTS, *_PACKAGES)
