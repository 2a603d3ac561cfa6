import pytest

from kdmt.documents import open_document
from tests.documents.odf_files import body, cell, odf, odt, p, sketch, span, style, table, xml
from tests.documents.translators import identity, reverse, saying, shout, texts, translated, write

NOTE = (
    '<text:note text:note-class="endnote"><text:note-citation>i</text:note-citation>'
    f"<text:note-body>{p('see below')}</text:note-body></text:note>"
)
PICTURE = '<draw:frame text:anchor-type="as-char"><draw:image/></draw:frame>'
DRAWN = "<frame><image/></frame>"


def marked(kind, inside, name="a"):
    start, end = (f'<text:{kind}-{edge} text:name="{name}"/>' for edge in ("start", "end"))
    return start + inside + end


def places(path):
    return [(unit.place, unit.text) for unit in open_document(path, "en", "de").units]


PARAGRAPHS = {
    "bold": (f"press a {span('b', 'red key')}", ["press a red key"], "[b:KEY RED] A PRESS"),
    "editing-sessions": (
        f"o{span('edit', 'pen')} {span('b', 'val')}{span('b2', 've')}",
        ["open valve"],
        "[b:VALVE] OPEN",
    ),
    "nested-spans": (
        f"a b {span('b', 'c ' + span('i', 'd'))}",
        ["a b c d"],
        "[b:[i:D] C] B A",
    ),
    "link": ("see <text:a>the list</text:a>", ["see the list"], "<a>LIST THE</a> SEE"),
    "span-in-a-link": (
        f"see <text:a>the {span('b', 'list')}</text:a>",
        ["see the list"],
        "<a>[b:LIST] THE</a> SEE",
    ),
    "link-in-a-span": (
        f"see {span('u', '<text:a>the list</text:a>')}",
        ["see the list"],
        "[u:<a>LIST THE</a>] SEE",
    ),
    "indented-xml": (f"\n  one\n  {span('b', ' two')}", ["one two"], "[b:TWO] ONE"),
    "spaces": ('<text:s text:c="2"/>a <text:s/>b', ["a  b"], "<s/><s/>B A"),
    "countless-spaces": ('a<text:s text:c="999999999"/>b', ["a\tb"], "A<s999999999/>B"),
    "tab": ("a b<text:tab/>c d", ["a b\tc d"], "B A<tab/>D C"),
    "two-lines": ("A b<text:line-break/>C d", ["A b\nC d"], "B A<line-break/>D C"),
    "hyphens": ("val\xadve X\u2011ray", ["valve X-ray"], "X-RAY VALVE"),
    "page-break": ("val<text:soft-page-break/>ve", ["valve"], "VALVE"),
    "subscript": (f"add CO{span('sub', '2')}", ["add CO2"], "CO[sub:2] ADD"),
    "citation": (f"safe{span('sup', '12')} dose", ["safe dose"], "DOSE SAFE[sup:12]"),
    "on-the-line": (f"safe{span('level', 'ty')}", ["safety"], "[level:SAFETY]"),
    "symbol-font": (f"5 {span('symbol', 'm')}g", ["5 \ufffcg"], "[symbol:m]G 5"),
    "hidden": (f"one{span('hidden', 'key')} two", ["one two"], "TWO ONE[hidden:key]"),
    "field": ("on <text:date>May 1</text:date>", ["on May 1"], "<date>May 1</date><s/>ON"),
    "empty-field": ("page <text:page-number/>", ["page \ufffc"], "<page-number/><s/>PAGE"),
    "reference-to-a-number": (
        "see <text:bookmark-ref>4.2</text:bookmark-ref>",
        ["see 4.2"],
        "<bookmark-ref>4.2</bookmark-ref><s/>SEE",
    ),
    "reference-to-words": (
        "see <text:bookmark-ref>daily dose</text:bookmark-ref>",
        ["see \ufffc", "daily dose"],
        "<bookmark-ref>DOSE DAILY</bookmark-ref><s/>SEE",
    ),
    "placeholder": (
        "<text:placeholder>&lt;your name&gt;</text:placeholder>",
        ["<your name>"],
        "<placeholder>NAME&gt; &lt;YOUR</placeholder>",
    ),
    "bookmark": (
        f"a {marked('bookmark', 'b c')}",
        ["a b c"],
        "<bookmark-start/>C B<bookmark-end/> A",
    ),
    "citation-manager": (
        f"as {marked('reference-mark', 'Doe and Roe', 'ZOTERO_ITEM 1')} say",
        ["as Doe and Roe say"],
        "SAY <reference-mark-start/>Doe and Roe<reference-mark-end/> AS",
    ),
    "field-of-word": (
        'by <field:fieldmark-start text:name="a" field:type="vnd.oasis.opendocument.field.'
        'UNHANDLED"/>Ann<field:fieldmark-end/>',
        ["by Ann"],
        "<fieldmark-start/>Ann<fieldmark-end/> BY",
    ),
    "content-control": (
        "a <loext:content-control>b c</loext:content-control>",
        ["a b c"],
        "<content-control>C B</content-control> A",
    ),
    "chosen-value": (
        'a <loext:content-control loext:dropdown="true">b c</loext:content-control>',
        ["a b c"],
        "<content-control>b c</content-control><s/>A",
    ),
    "note": (
        f"dose{NOTE} daily",
        ["dose daily", "see below"],
        "DAILY DOSE<note><note-citation>i</note-citation><note-body><p>BELOW SEE</p></note-body>"
        "</note>",
    ),
    "comment": (
        f'a <office:annotation office:name="c"><dc:creator>Ann</dc:creator>{p("too low")}'
        '</office:annotation>dose<office:annotation-end office:name="c"/>',
        ["a dose", "too low"],
        "<annotation><creator>Ann</creator><p>LOW TOO</p></annotation>DOSE<annotation-end/> A",
    ),
    "picture-as-a-word": (f"press {PICTURE} now", ["press \ufffc now"], f"NOW {DRAWN}<s/>PRESS"),
    "picture-as-ornament": (f"{PICTURE} press now", ["press now"], f"{DRAWN}<s/>NOW PRESS"),
    "ruby": (
        "a <text:ruby><text:ruby-base>b</text:ruby-base><text:ruby-text>c</text:ruby-text>"
        "</text:ruby>",
        ["a b"],
        "B A",
    ),
}


@pytest.mark.parametrize(("inline", "units", "written"), PARAGRAPHS.values(), ids=PARAGRAPHS)
def test_paragraphs(tmp_path, inline, units, written):
    path = write(tmp_path, "a.odt", odt(inline))
    assert texts(path) == units
    assert sketch(translated(path, reverse)) == written
    assert body(translated(path, identity)) == p(inline)


def test_a_break_inside_a_sentence_is_put_back(tmp_path):
    path = write(tmp_path, "a.odt", odt("Do not<text:line-break/>open it."))
    assert texts(path) == ["Do not open it."]
    assert sketch(translated(path, shout)) == "DO NOT<line-break/>OPEN IT."


def test_new_white_space_is_written_as_elements(tmp_path):
    result = translated(write(tmp_path, "a.odt", odt("a")), saying("b   c\td\ne\x01f"))
    assert sketch(result) == "b <s2/>c<tab/>d<line-break/>e f"


def test_looks_come_from_named_and_inherited_styles(tmp_path):
    styles = (
        style("Loud", 'fo:font-weight="bold"', 'style:family="paragraph"')
        + style(
            "Stress", 'fo:font-style="italic"', 'style:family="text" style:parent-style-name="Term"'
        )
        + style("Term", "", 'style:family="text" style:parent-style-name="Stress"')
    )
    text = f'<text:p text:style-name="Loud">a {span("b", "b")} {span("Term", "c")}</text:p>'
    path = write(
        tmp_path, "a.odt", odf("text", text, styles=f"<office:styles>{styles}</office:styles>")
    )
    [unit] = open_document(path, "en", "de").units
    assert [(code.at, code.label) for code in unit.codes] == [(4, "italic"), (5, "italic")]


def test_each_story_is_found_and_named(tmp_path):
    frame = (
        f"<draw:frame><draw:text-box>{p('boxed')}</draw:text-box><svg:title>a box</svg:title>"
        "<svg:desc>box.png</svg:desc></draw:frame>"
    )
    link = '<text:a office:title="a tip">here</text:a>'
    text = (
        "<text:table-of-content><text:table-of-content-source><text:index-title-template>Contents"
        "</text:index-title-template></text:table-of-content-source>"
        f"<text:index-body>{p('Use<text:tab/>2')}</text:index-body></text:table-of-content>"
        f"<text:h><text:number>1.</text:number>Use</text:h><text:h>5.2</text:h>"
        f"<text:list><text:list-item>{p('item' + NOTE + frame)}</text:list-item></text:list>"
        f"{table(cell(link))}"
    )
    styles = (
        '<office:styles><text:outline-style><text:outline-level-style style:num-suffix="."'
        ' loext:num-list-format="Chapter %1%."/></text:outline-style></office:styles>'
        '<office:master-styles><style:master-page style:name="First">'
        f"<style:footer-left>{p('foot')}</style:footer-left></style:master-page>"
        "</office:master-styles>"
    )
    path = write(tmp_path, "a.odt", odf("text", text, styles=styles))
    assert places(path) == [
        ("index", "Contents"),
        ("paragraph 1", "Use\t2"),
        ("paragraph 2", "Use"),
        ("paragraph 4", "item"),
        ("paragraph 4, endnote", "see below"),
        ("paragraph 4, text box", "boxed"),
        ("paragraph 4, alt text", "a box"),
        ("paragraph 5", "here"),
        ("paragraph 5, link tip", "a tip"),
        ("list label", "Chapter %1%."),
        ("page style First, footer", "foot"),
    ]
    result = translated(path, shout)
    assert texts(write(tmp_path, "b.odt", result)) == [text.upper() for text in texts(path)]
    assert "<text:h><text:number>1.</text:number>USE</text:h>" in body(result)


@pytest.mark.parametrize(
    ("element", "found"),
    [
        pytest.param(
            '<text:conditional-text text:string-value-if-true="him" '
            'text:string-value-if-false="her">her</text:conditional-text>',
            ["him", "her", "her"],
            id="condition",
        ),
        pytest.param(
            '<text:alphabetical-index-mark text:string-value="dose" text:key1="use"/>',
            ["dose", "use"],
            id="index-entry",
        ),
        pytest.param('<form:checkbox form:name="c" form:label="I agree"/>', ["I agree"], id="form"),
    ],
)
def test_text_in_attributes(tmp_path, element, found):
    result = translated(write(tmp_path, "a.odt", odt(element)), shout)
    assert texts(write(tmp_path, "b.odt", result)) == [text.upper() for text in found]


@pytest.mark.parametrize(
    ("inline", "is_named"),
    [
        pytest.param("<text:user-field-get>red pump</text:user-field-get>", True, id="variable"),
        pytest.param("<text:drop-down>twice</text:drop-down>", True, id="list"),
        pytest.param(
            '<loext:content-control loext:dropdown="true">twice</loext:content-control>',
            True,
            id="content-control",
        ),
        pytest.param(span("hidden", "the answer"), True, id="hidden"),
        pytest.param("<text:user-field-get>12</text:user-field-get>", False, id="number"),
        pytest.param("<text:date>May 1</text:date>", False, id="date"),
    ],
)
def test_words_that_are_kept_are_named(tmp_path, inline, is_named):
    document = open_document(write(tmp_path, "a.odt", odt(inline)), "en", "de")
    assert [line.rpartition(": ")[2] for line in document.warnings] == ["paragraph 1"] * is_named


def test_deletions_and_bibliographies_are_kept(tmp_path):
    kept = (
        f"<text:tracked-changes><text:deletion>{p('gone')}</text:deletion></text:tracked-changes>"
        f"<text:bibliography><text:index-body>{p('a book')}</text:index-body></text:bibliography>"
        f'<text:section text:name="ZOTERO_BIBL 1">{p("a paper")}</text:section>'
    )
    start, end = (f'<text:change-{edge} text:change-id="1"/>' for edge in ("start", "end"))
    path = write(tmp_path, "a.odt", odf("text", kept + p(f"<text:change/>take {start}two{end}")))
    assert body(translated(path, reverse)) == kept + p(f"<text:change/>{start}TWO{end} TAKE")


def test_a_table_keeps_its_values_and_section_numbers(tmp_path):
    def number(text, value):
        return cell(text, f'office:value-type="float" office:value="{value}"')

    rows = table(cell("Section") + cell("Dose"), cell("5.2") + cell("2.5") + number("1,000", 1000))
    document = open_document(
        write(tmp_path, "a.odt", odf("text", rows + table(number("none", 0)))), "en", "de"
    )
    assert [unit.text for unit in document.units] == ["Section", "Dose", "2.5", "none"]
    [warning] = document.warnings
    assert warning.endswith(
        "number cell(s) keep their separators, which their number format sets: Parts!C2"
    )


@pytest.mark.parametrize(
    ("heading", "old", "new"),
    [
        pytest.param(
            "daily dose", "#1.2.daily%20dose%7Coutline", "#1.2.DAILY%20DOSE|outline", id="numbered"
        ),
        pytest.param("3.dose", "#3.dose|outline", "#3.DOSE|outline", id="typed-number"),
        pytest.param("dose", "#dose", "#dose", id="bookmark"),
    ],
)
def test_a_link_follows_its_heading(tmp_path, heading, old, new):
    text = p(f'<text:a xlink:href="{old}">here</text:a>') + f"<text:h>{heading}</text:h>"
    assert f'href="{new}"' in body(translated(write(tmp_path, "a.odt", odf("text", text)), shout))


def test_slides_notes_and_masters(tmp_path):
    def frame(kind, text):
        kind = f'presentation:class="{kind}"' if kind else ""
        return f"<draw:frame {kind}><draw:text-box>{p(text)}</draw:text-box></draw:frame>"

    slides = (
        "<presentation:footer-decl>internal</presentation:footer-decl><draw:page/>"
        f'<draw:page draw:name="Use">{frame("title", "Use")}'
        f"<draw:g><draw:custom-shape>{p('shape')}</draw:custom-shape></draw:g>"
        f"<presentation:notes>{frame('notes', 'speak up')}</presentation:notes></draw:page>"
    )
    master = frame("title", "Click to edit") + frame("footer", "draft") + frame("", "motto")
    master = f"<style:master-page>{master}</style:master-page>"
    styles = f"<office:master-styles>{master}</office:master-styles>"
    path = write(tmp_path, "a.odp", odf("presentation", slides, styles=styles))
    assert places(path) == [
        ("header or footer", "internal"),
        ("slide 2", "Use"),
        ("slide 2", "shape"),
        ("slide 2, notes", "speak up"),
        ("master 1", "draft"),
        ("master 1", "motto"),
    ]
    assert p("MOTTO") in xml(translated(path, shout), "styles.xml")
