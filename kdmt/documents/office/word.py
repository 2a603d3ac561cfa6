"""Word: every paragraph of the body, headers, footers, notes, comments and text boxes."""

from collections.abc import Iterator

from kdmt.documents.document import Content, Input
from kdmt.documents.office.drawing import add_graphics, add_shapes
from kdmt.documents.office.package import Package
from kdmt.documents.office.tables import numbering_paragraphs
from kdmt.documents.office.values import has_word, value_slot
from kdmt.documents.office.word_paragraphs import ParagraphReader
from kdmt.documents.trees import Slot, child, namespace
from kdmt.languages import get_language
from kdmt.languages.numbering import is_dotted
from kdmt.xml import Element

_STORIES = {
    "wordprocessingml.header+xml": "header",
    "wordprocessingml.footer+xml": "footer",
    "wordprocessingml.footnotes+xml": "footnotes",
    "wordprocessingml.endnotes+xml": "endnotes",
    "wordprocessingml.comments+xml": "comments",
}
# Word keeps a language for each of three groups of scripts.
_LANGUAGE_SETTINGS = {"east-asian": "eastAsia", "complex": "bidi", "other": "val"}
# The run properties that the schema puts after `lang`.
_AFTER_LANGUAGE = ("eastAsianLayout", "specVanish", "oMath", "rPrChange")


def read(file: Input) -> Content:
    package = Package(file)
    main = package.main_part("document", "Word")
    stories = {main: ""}
    for kind, word in _STORIES.items():
        parts = package.parts(kind)
        for number, part in enumerate(parts, 1):
            stories[part] = f"{word} {number}, " if len(parts) > 1 else f"{word}, "
    for part in [*stories, *package.parts("wordprocessingml.styles+xml")]:
        _set_language(package, part)
    for part, story in stories.items():
        package.add(part, _story_slots(package.root(part), story, file.source))
        add_shapes(package, part, package.root(part), f"{story}drawing")
    add_graphics(package)
    for part in package.parts("wordprocessingml.numbering+xml"):
        package.add(part, _list_label_slots(package.root(part)))
    warnings = []
    if next(package.root(main).iter("{*}altChunk"), None) is not None:
        warnings.append(
            f"{file.name}: holds an imported file that is not translated; "
            "open the document in Word and save it to merge that in"
        )
    return package.content(warnings)


def _story_slots(root: Element, story: str, source: str) -> Iterator[Slot]:
    reader, kept = ParagraphReader(namespace(root)), set(numbering_paragraphs(root, source))
    for number, paragraph in enumerate(list(root.iter(f"{reader.prefix}p")), 1):
        slot = reader.read(paragraph, f"{story}paragraph {number}")
        if slot and paragraph not in kept and not _is_heading_number(slot, paragraph):
            yield slot
    for watermark in root.iter("{urn:schemas-microsoft-com:vml}textpath"):
        yield value_slot(watermark, f"{story}watermark", "string")


def _is_heading_number(slot: Slot, paragraph: Element) -> bool:
    styles = paragraph.iterfind("{*}pPr/{*}pStyle") if is_dotted(slot.unit.text) else ()
    return any(name.startswith("Heading") for style in styles for name in style.values())


def _list_label_slots(root: Element) -> Iterator[Slot]:
    """Labels with a word in them, such as "Chapter %1"."""
    value = f"{namespace(root)}val"
    for label in root.iter("{*}lvlText"):
        if has_word(label.get(value, "")):
            yield value_slot(label, "list label", value)


def _set_language(package: Package, part: str) -> None:
    root = package.root(part)
    prefix = namespace(root)
    setting = prefix + _LANGUAGE_SETTINGS[get_language(package.language).script]
    for language in root.iter(f"{prefix}lang"):
        if setting in language.attrib:
            package.set(part, language, setting, package.language)
    if root.tag == f"{prefix}styles":
        defaults = child(root, "docDefaults", before=("latentStyles", "style"))
        run = child(child(defaults, "rPrDefault", before=("pPrDefault",)), "rPr", before=())
        package.set(part, child(run, "lang", _AFTER_LANGUAGE), setting, package.language)
