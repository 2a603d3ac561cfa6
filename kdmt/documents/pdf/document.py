"""A PDF as units to translate, with the two ways to write it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import pikepdf
from babel import Locale, UnknownLocaleError

from kdmt.documents.document import Content, Fault, Input, Result, Unit
from kdmt.documents.pdf import omissions
from kdmt.documents.pdf.fonts import Fonts
from kdmt.documents.pdf.layout import Layout, read_layout
from kdmt.documents.pdf.opening import Source, entry
from kdmt.documents.pdf.typesetting import Typesetter
from kdmt.documents.pdf.writing import write_pdf
from kdmt.errors import KdmtError
from kdmt.languages.tags import language_name

_NO_TEXT = (omissions.SCAN, omissions.INVISIBLE, omissions.UNREADABLE, omissions.OUTLINES)


def read_pdf(file: Input) -> Content:
    source, to_word = Source(file.data, file.name), file.output == ".docx"
    if file.output == ".pdf":
        _check_script(file)
    layout = read_layout(source, file.source, to_word)
    units = [paragraph.markup.unit for paragraph in layout.paragraphs]
    if not units and (reasons := layout.left_out.lines(*_NO_TEXT)):
        raise KdmtError(reasons[0])
    repaired = [f"{file.name}: is damaged, and was repaired; compare it with its translation"]
    warnings = repaired if source.is_repaired else []
    if to_word:
        from kdmt.documents.pdf.word import WordWriter

        writer = WordWriter(layout, file.target)
        return Content(units, writer.write, [*warnings, *layout.left_out.lines(is_rebuilt=True)])
    warnings += [*layout.left_out.lines(), *_losses(source)]
    return _in_place(file, source, layout, units, warnings)


def _in_place(
    file: Input, source: Source, layout: Layout, units: list[Unit], warnings: list[str]
) -> Content:
    typesetter, count = Typesetter(layout, file.target), len(units)
    bookmarks = list(_bookmarks(source.pdf))
    titles = [Unit(str(one.Title).strip(), f"bookmark {n}") for n, one in enumerate(bookmarks, 1)]

    def write(results: Sequence[Result]) -> bytes:
        _check_script(file)
        for bookmark, result in zip(bookmarks, results[count:], strict=True):
            bookmark.Title = pikepdf.String(result.text)
        settings = typesetter.settings(results[:count])
        return write_pdf(source, layout, settings, typesetter.measure, file.target)

    def faults(results: Sequence[Result]) -> list[Fault]:
        return list(typesetter.faults(results[:count]))

    return Content([*units, *titles], write, warnings, faults)


def _check_script(file: Input) -> None:
    """A language's name for itself shows whether any font has its letters."""
    with suppress(UnknownLocaleError, ValueError):
        locale, name = Locale.parse(file.target, sep="-"), language_name(file.target)
        advice = "write a Word file with -o NAME.docx"
        if locale.character_order == "right-to-left":
            raise KdmtError(f"{file.name}: {name} cannot be set in a PDF; {advice}")
        if Fonts(file.target).lacks(locale.get_language_name() or ""):
            raise KdmtError(
                f"{file.name}: no installed font has the letters of {name}; "
                f"install one, such as Noto Sans for that script, or {advice}"
            )


def _bookmarks(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """In their order, even where a damaged tree leads in a circle."""
    waiting, seen = [entry(pdf.Root, "/Outlines", "/First")], set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, pikepdf.Dictionary) and item.objgen not in seen:
            seen.add(item.objgen)
            waiting += [item.get("/Next"), item.get("/First")]
            title = item.get("/Title")
            with suppress(UnicodeDecodeError):
                if isinstance(title, pikepdf.String) and any(map(str.isalpha, str(title))):
                    yield item


def _losses(source: Source) -> Iterator[str]:
    root = source.pdf.Root
    if "/StructTreeRoot" in root:
        yield f"{source.name}: its tags for screen readers are not kept"
    if entry(root, "/AcroForm", "/SigFlags"):
        yield f"{source.name}: a signature in it is not valid for the translation"
    if entry(root, "/AcroForm", "/XFA") is not None:
        yield f"{source.name}: its XFA form is not translated"
    if entry(root, "/Names", "/EmbeddedFiles") is not None:
        yield f"{source.name}: its attached files are not translated"
