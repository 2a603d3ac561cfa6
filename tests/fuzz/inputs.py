"""Random files, made of the fragments that each parser gives a meaning to.

`@` in a fragment becomes a word that occurs once in the file, so that its fate can be followed.
"""

import re
from itertools import count

from tests.documents.odf_files import LOOKS, cell, odf, odt, span, table
from tests.documents.office_files import docx, field, package, relationships

WORD = re.compile(r"(?i)qz[a-j]+x")
PROSE = [
    *["@", " @", "@ ", " @ @ ", " ", "  ", ". ", ", ", "-", "...", "5", "2.5", "%", "(", ")", "'"],
    *["\xa0", "é", "e\u0301", "中文", "。", "\u200b", "\u2028", "\x85", "😀", "²", "\ufffc", "_"],
]
HTML = (
    "<p>|</p>|<b>|</b>|<i>|</i>|<a href='x' title='@'>|</a>|<br>|<br/>|<img alt=@ >|<sup>|</sup>"
    "|<sub>|</sub>|<code>|</code>|<pre>|</pre>|<div translate=no>|<span translate=yes>|</div>"
    "|</span>|<!-- @ -->|<!--|-->|<script>|</script>|<title>|</title>|<svg>|</svg>|<text>|<li>"
    '|<td>|<ul>|<label>|&amp;|&#x41;|&#0;|&#|&|<|>|"|=|<a |<input placeholder="@">|<![CDATA[|]]>'
    "|<?php |?>|\n|\r\n|\t"
).split("|")
MARKDOWN = [
    *"* ** _ __ ~~ ` `` ``` [ ] ]( ](u) [@](u) ![@](u) ![ [r] [^1] \\ \\* $ $$ {{ }} {%".split(),
    *"%} {#a} <b> </b> <code> </code> <br> <!-- --> <div> <http://a.b> &amp; | ::: : < !".split(),
    *["\n", "\n", "\n\n", "\r\n", "\r", "  \n", "\t", "# ", "> ", "- ", "1. ", "    ", "===\n"],
    *["---\n", "title: @\n", "+++\n", "\n[r]: u '@'\n", "\n[^1]: ", '[@](u "@")', "\n|-|-|\n"],
    *['!!! note "@"\n    ', "\n\n|@|@|\n|-|-|\n|", "[ ] ", "[a](#a)", "\x0c", "<img alt='@'>"],
]
CUE = "\n\n1\n00:00:01,000 --> 00:00:02,000\n"
SUBTITLES = [
    *[CUE] * 5,
    *"<i> </i> <b> </b> </v> </font> {\\an8} <00:01.000> &amp; &#10; >> --> … ♪ < { [".split(),
    *["\n", "\n", "\n\n", "\r\n", "- ", "<v Ann>", "<font color=red>", "NOTE ", "BOB: ", "\t"],
]
PO = [
    *['"\nmsgstr ""\n\nmsgid "', '"\n"', '"\nmsgstr "@"\n\nmsgctxt "c"\nmsgid "'],
    '"\nmsgid_plural "@ %d"\nmsgstr[0] ""\nmsgstr[1] ""\n\nmsgid "',
    *(f'"\nmsgstr ""\n\n#, {kind}-format\nmsgid "' for kind in ("c", "python-brace", "java", "qt")),
    *['"\nmsgstr ""\n#~ msgid "x"\n#, fuzzy\n#| msgid "y"\nmsgid "', "<a href=x>", "\\303\\251"],
    *r"%s %d %1$s %(n)s %% {} {0} { } \n \t \" \\ \0 \x41 <b> </b> <br> <sup> </sup> & &@".split(),
]
# XML is built as a tree: `{}` holds more of the same.
XML_TEXT = ["&amp;", "&lt;", "\n  ", "\t", "&#13;\n"]
XLIFF = [
    *['<g id="1">{}</g>', '<pc id="1">{}</pc>', '<g ctype="x-sup">{}</g>', '<x id="2"/>'],
    *['<mrk mtype="protected">@{}@</mrk>', '<bx id="3"/>', '<ex id="3"/>', '<x ctype="lb"/>'],
    *['<bpt id="4">&lt;sub></bpt>', '<ept id="4">b</ept>', "<ph>a<sub>{}</sub></ph>", "<it>a</it>"],
    *['<sc id="5"/>', '<ec startRef="5"/>', '<ph equiv="{0}"/>', "<!--c-->", "<![CDATA[@<]]>"],
    '<mrk translate="yes"> @ {}</mrk>',
]
XLIFF_UNITS = [
    '<trans-unit id="1"><source>{}</source></trans-unit>',
    '<trans-unit><source>{}</source><target state="new"> </target><note>n</note></trans-unit>',
    '<trans-unit translate="no"><source>{}</source></trans-unit>',
    '<trans-unit><source>a</source><seg-source><g id="9"><mrk mtype="seg" mid="1">{}</mrk></g> '
    '<mrk mtype="seg" mid="2">{}</mrk></seg-source></trans-unit>',
    "<unit><segment><source>{}</source></segment><segment><source>{}</source></segment></unit>",
]
_RUN = '<w:r><w:rPr>%s</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'
_LOOKS = ["", "", "<w:b/>", "<w:b/><w:i/>", "<w:u/>", "<w:vanish/>", '<w:rFonts w:ascii="Symbol"/>']
DOCX = [
    *(_RUN % look for look in _LOOKS),
    *(_RUN % f'<w:vertAlign w:val="{kind}script"/>' for kind in ("sub", "super")),
    *(f"<w:{tag}>{{}}</w:{tag}>" for tag in ("hyperlink", "ins", "smartTag", "fldSimple")),
    *(f"<w:r><w:{tag}/></w:r>" for tag in ("br", "tab", "sym", "drawing", "noBreakHyphen", "t")),
    *(f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")),
    *(f'<w:bookmark{edge} w:id="{n}"/>' for edge in ("Start", "End") for n in "12"),
    *[field("REF a", "{}"), field("HYPERLINK a", "{}"), "<m:oMath/>", "<!--c-->", "<w:proofErr/>"],
    "<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>",
    "<w:r><w:pict><w:txbxContent><w:p>{}</w:p></w:txbxContent></w:pict></w:r>",
]
PPTX = [
    *(f"<a:r><a:rPr {look}/><a:t>{{text}}</a:t></a:r>" for look in ("", 'b="1"', 'baseline="9"')),
    '<a:r><a:rPr><a:hlinkClick tooltip="@"/></a:rPr><a:t> @ {text}</a:t></a:r>',
    *["<a:br/>", "<a:fld><a:t>{text}</a:t></a:fld>", "<a:r/>", "<!--c-->"],
]
XLSX = [
    "<r><t>{text}</t></r>",
    "<r><rPr><b/></rPr><t>{text}</t></r>",
    '<r><rPr><vertAlign val="superscript"/></rPr><t>{text}</t></r>',
    *(f"<r><t>{{text}}_x{code}_</t></r>" for code in ("000D", "0001", "005F", "D83D__xDE00")),
    "<r/>",
]
ODF = [
    *["{text}"] * 12,
    *(span(look, "{}") for look in LOOKS),
    *(f"<text:{tag}>{{}}</text:{tag}>" for tag in ("a", "meta")),
    *(
        f"<text:{tag}>@ {{text}}</text:{tag}>"
        for tag in ("a", "date", "bookmark-ref", "text-input")
    ),
    *(f"<text:{tag}/>" for tag in ("s", "tab", "line-break", "soft-page-break", "change")),
    *(
        f'<text:reference-mark-{edge} text:name="{name}"/>'
        for edge in ("start", "end")
        for name in ("a", "b", "ZOTERO_ITEM")
    ),
    *['<text:a office:title="@">{}</text:a>', "<loext:own>{}</loext:own>", "<!--c-->"],
    "<text:note><text:note-body><text:p>{}</text:p></text:note-body></text:note>",
    '<draw:frame text:anchor-type="as-char"><svg:title>@</svg:title></draw:frame>',
]
TABLE = [
    *",;\t|\"\n\r'=#",
    '""',
    "\r\n",
    "\n@,@",
    "\n@\t@",
    ',"@"',
    "yes",
    "en",
    " : ",
    "[",
    "\x1f",
]
HEADERS = [
    *["en,de", "en\tde", '"en"\t"de"', "id,en,de,is_a,priority", "en;de:forbidden;de;status", ""],
    *["sourceLang,targetLang,sourceString,targetString\nen,de,@,@", "source,target", "no,en,keep"],
]
TBX = [
    *(f"<{tag}>{{}}</{tag}>" for tag in ("termEntry", "tig", "ntig", "term", "note", "langSec")),
    *(f'<langSet xml:lang="{tag}"><tig><term>@</term>{{}}</tig></langSet>' for tag in ("en", "de")),
    *(
        f'<descrip type="{kind}" target="a">{{text}}</descrip>'
        for kind in ("subjectField", "relatedConceptNarrower", "x-priority", "conceptIdentifier")
    ),
    '<termNote type="administrativeStatus">deprecatedTerm</termNote>',
    *['<termEntry id="a">{}</termEntry>', "<!--c-->", "<?pi?>", "{text}"],
]
TMX = [
    *(f'<tuv xml:lang="{tag}"><seg>@{{}}</seg></tuv>' for tag in ("en", "EN-us", "de", "x-", "")),
    *["<tu>{}</tu>", "<hi>{}</hi>", "<ph>{}</ph>", "<seg/>", "<tuv/>", "<!--c-->", "{text}"],
]
JSON = [*'{}[]":,\n', '{"en": "@", "de": "@"}\n', '"source"', '"translation"', "null", r"\ud800"]
TEXT = [
    *"1 000 0 ,5 .5 1,000 1.2.3 ٣ ５ ½ − + ± < $ € mg °C /kg ^2 e.g. Dr. No. A) • → ! ?".split(),
    *'" “ ” { } {{ }} %s %1$d <b> ` http:// www. .com a.b / \\ C:\\ -- () .txt X-1 Ab'.split(),
    *["\n", "\t", "\u202f", "- ", "1. ", "....", "\ufe0f", "section ", " a.m."],
]


def numbered(text):
    """`text` with a new word for each `@`."""
    numbers = count()
    letters = str.maketrans("0123456789", "abcdefghij")
    return re.sub("@", lambda _: f"qz{str(next(numbers)).translate(letters)}x", text)


def soup(random, fragments, most=25):
    choices = (random.choice((fragments, PROSE)) for _ in range(random.randint(1, most)))
    return "".join(map(random.choice, choices))


def tree(random, fragments, depth=2):
    def fill(hole):
        is_text = hole[0] == "{text}"
        return soup(random, XML_TEXT, 4) if is_text else tree(random, fragments, depth - 1)

    chosen = random.choices(fragments, k=random.randint(0, 3 * depth + 1)) if depth >= 0 else []
    return re.sub(r"\{(?:text)?\}", fill, "".join(chosen))


def xliff(body):
    return f'<xliff version="1.2"><file source-language="en"><body>{body}</body></file></xliff>'


def pptx(paragraph):
    listing = '<p:sldIdLst><p:sldId r:id="r1"/></p:sldIdLst>'
    parts = {
        "ppt/presentation.xml": ("presentationml.presentation.main", "p:presentation", listing),
        "ppt/slide.xml": ("presentationml.slide", "p:sld", f"<a:p>{paragraph}</a:p>"),
    }
    return package(parts, {"ppt/_rels/presentation.xml.rels": relationships("slide.xml")})


def xlsx(runs):
    listing = '<sheets><sheet name="S" r:id="r1"/></sheets>'
    cell = f'<c r="A1" t="inlineStr"><is>{runs}</is></c>'
    parts = {
        "xl/workbook.xml": ("spreadsheetml.sheet.main", "workbook", listing),
        "xl/sheet.xml": ("spreadsheetml.worksheet", "worksheet", cell),
    }
    return package(parts, {"xl/_rels/workbook.xml.rels": relationships("sheet.xml")})


def ods(lines):
    return odf("spreadsheet", table(cell(lines.replace("\n", " ").replace("\0", "\n"))))


def _xliff_units(random):
    units = "".join(random.choices(XLIFF_UNITS, k=2))
    return re.sub(r"\{\}", lambda _: tree(random, [*XLIFF, *["{text}"] * 12]), units)


# For each extension: what makes the random part, and what makes a file of that.
DOCUMENTS = {
    "html": (lambda random: soup(random, HTML), str.encode),
    "md": (lambda random: soup(random, MARKDOWN), str.encode),
    "srt": (lambda random: soup(random, SUBTITLES), lambda text: f"{CUE}{text}".encode()),
    "vtt": (lambda random: soup(random, SUBTITLES), lambda text: f"WEBVTT{CUE}{text}".encode()),
    "po": (lambda random: soup(random, PO), lambda text: f'msgid "{text}"\nmsgstr ""\n'.encode()),
    "xlf": (_xliff_units, lambda body: xliff(body).encode()),
    "docx": (lambda random: tree(random, DOCX), lambda runs: docx(f"<w:p>{runs}</w:p>")),
    "pptx": (lambda random: tree(random, PPTX), pptx),
    "xlsx": (lambda random: tree(random, XLSX), xlsx),
    "odt": (lambda random: tree(random, ODF), odt),
    "ods": (lambda random: tree(random, ODF) + "\0" + tree(random, ODF, 1), ods),
}


def damaged(random, data):
    """`data` with a stretch cut out, doubled or replaced by one byte."""
    start = random.randrange(len(data))
    end = start + random.choice((1, 1, 5, 50))
    middle = random.choice((b"", data[start:end] * 2, random.randbytes(1)))
    return data[:start] + middle + data[end:]
