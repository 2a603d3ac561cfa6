"""Excel: text cells, comments, shapes and charts. Formulas and sheet names never change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import digits

from kdmt.documents.document import Content, Input, Result, Unit
from kdmt.documents.office.drawing import add_graphics, add_shapes, description_slots
from kdmt.documents.office.package import Package
from kdmt.documents.office.sheet_equality import common_results, own_or_common
from kdmt.documents.office.sheet_extras import extra_slots
from kdmt.documents.office.sheet_references import References, kept_warnings
from kdmt.documents.office.sheet_text import escaped, plain_text, rich_slot, unescaped
from kdmt.documents.office.values import value_slot
from kdmt.documents.tables import Table
from kdmt.documents.trees import child, namespace
from kdmt.errors import KdmtError
from kdmt.notices import Notice, notify
from kdmt.xml import Element

_MAX_HEADER_CHARACTERS = 255
_AFTER_CALCULATION = (
    "oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing "
    "fileRecoveryPr webPublishObjects extLst"
).split()


def read(file: Input) -> Content:
    package = Package(file)
    main = package.main_part("workbook", "Excel")
    sheets = {part: item.get("name", "") for item, part in package.listed(main, "{*}sheets/*")}
    references = References()
    for part in [main, *sheets, *package.parts("table+xml", "pivotCacheDefinition+xml")]:
        references.add_part(package.root(part))
    for name in sheets.values():
        references.add_sheet_name(name)
    kept = []
    for part, text, place in _text_cells(package, sheets):
        slot = rich_slot(text, place, file.name)
        if slot.markup.translatable and plain_text(text) in references:
            kept.append(place)
        else:
            package.add(part, [slot])
    _add_annotations(package, sheets)
    add_graphics(package)

    def adjust(results: Sequence[Result]) -> list[Result]:
        units = package.units
        chosen = common_results(units, results)
        headers = _rename_columns(package, chosen)
        if references.has_formulas and any(text != r.text for text, r in chosen.items()):
            _recalculate_on_opening(package, main)
        return [
            _kept(unit, result, chosen[unit.text], unit.text in headers, file.name)
            for unit, result in zip(units, results, strict=True)
        ]

    return package.content(kept_warnings(file.name, kept), adjust)


def _kept(unit: Unit, own: Result, common: Result, is_header: bool, name: str) -> Result:
    if is_header and own.codes is not None and own.text != common.text:
        raise KdmtError(
            f"{name}, {unit.place}: this text heads a table's column, so it needs one translation "
            f"throughout, unlike the other columns' and of at most {_MAX_HEADER_CHARACTERS} "
            "characters"
        )
    return own_or_common(own, common)


def _text_cells(package: Package, sheets: dict[str, str]) -> Iterator[tuple[str, Element, str]]:
    """Each string that a cell shows, once, with its part and the first cell that shows it."""
    shared = {
        str(index): (part, item)
        for part in package.parts("sharedStrings+xml")
        for index, item in enumerate(package.root(part).iterfind("{*}si"))
    }
    seen: set[Element] = set()
    for part, name in sheets.items():
        root, table, row = package.root(part), Table(package.file.source), None
        prefix = namespace(root)
        for cell in root.iter(f"{prefix}c"):
            kind = cell.get("t")
            if kind not in ("s", "inlineStr", "str") or cell.find(f"{prefix}f") is not None:
                continue
            place = f"{name}!{cell.get('r')}" if cell.get("r") else name
            holder, text = part, cell.find(f"{prefix}is")
            if kind == "s":
                holder, text = shared.get(cell.findtext(f"{prefix}v", "").strip(), (part, text))
            elif kind == "str" and text is None:
                text = cell.find(f"{prefix}v")
            if text is None:
                continue
            if row is not (row := cell.getparent()):
                table.start_row()
            is_numbering = table.is_numbering(plain_text(text), cell.get("r", "").rstrip(digits))
            if text not in seen and not is_numbering:
                yield holder, text, place
            seen.add(text)


def _add_annotations(package: Package, sheets: dict[str, str]) -> None:
    notes = set(package.parts("spreadsheetml.comments+xml", "threadedcomments+xml"))
    drawings = set(package.parts("officedocument.drawing+xml"))
    tables = set(package.parts("spreadsheetml.table+xml"))
    for sheet, name in sheets.items():
        package.add(sheet, extra_slots(package.root(sheet), name))
        package.add(sheet, description_slots(package.root(sheet), name))
        for part in package.related(sheet).values():
            if part in tables:
                package.add(part, description_slots(package.root(part), f"{name}, table"))
            if part in drawings:
                add_shapes(package, part, package.root(part), f"{name}, shape")
            for text in package.root(part).iter("{*}text") if part in notes else ():
                place = f"{name}!{text.getparent().get('ref')}, comment"
                slot = (
                    rich_slot(text, place, package.name) if len(text) else value_slot(text, place)
                )
                package.add(part, [slot])


def _rename_columns(package: Package, chosen: dict[str, Result]) -> set[str]:
    """A table repeats its header cells, which are returned. They must agree, and be unique."""
    tables = {
        part: list(package.root(part).iter("{*}tableColumn"))
        for part in package.parts("spreadsheetml.table+xml")
    }
    headers = [[unescaped(column.get("name")) for column in table] for table in tables.values()]

    def translated(text: str) -> str:
        core = text.strip()
        return text.replace(core, chosen[core].text, 1) if core in chosen else text

    def clashing() -> Iterator[str]:
        for names in headers:
            counts = Counter(translated(name).casefold() for name in names)
            for name in names:
                new = translated(name)
                fits = 0 < len(new) <= _MAX_HEADER_CHARACTERS and counts[new.casefold()] == 1
                if new != name and not fits:
                    yield name.strip()

    while names := list(clashing()):
        chosen.update((name, Result(name)) for name in names)
        message = "table header(s) kept, as their translations are equal or too long for Excel"
        notify(Notice(package.name, f"{len(names)} {message}"))
    for part, columns in tables.items():
        for column in columns:
            for attribute in ("name", "totalsRowLabel"):
                old = unescaped(column.get(attribute))
                if translated(old) != old:
                    new = escaped(translated(old)).replace("\n", "_x000a_")
                    package.set(part, column, attribute, new)
    return {name.strip() for names in headers for name in names}


def _recalculate_on_opening(package: Package, main: str) -> None:
    """Formulas that show other cells' text have the source's text stored as their value."""
    settings = child(package.root(main), "calcPr", before=_AFTER_CALCULATION)
    package.set(main, settings, "fullCalcOnLoad", "1")
