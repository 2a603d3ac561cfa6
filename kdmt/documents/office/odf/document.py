"""A text, presentation or spreadsheet, with the charts and other documents inside it."""

from collections.abc import Sequence, Set

from kdmt.documents.document import Content, Input, Result
from kdmt.documents.office.odf.kept import Kept
from kdmt.documents.office.odf.labels import within
from kdmt.documents.office.odf.language import set_language
from kdmt.documents.office.odf.links import HeadingLinks
from kdmt.documents.office.odf.names import OFFICE
from kdmt.documents.office.odf.package import Package
from kdmt.documents.office.odf.references import read_references
from kdmt.documents.office.odf.styles import StyleSheet
from kdmt.documents.office.odf.tables import Cell
from kdmt.documents.office.odf.walk import Walk
from kdmt.documents.office.sheet_equality import common_results, own_or_common
from kdmt.xml import Element, local_name


def read(file: Input) -> Content:
    return _Reader(Package(file)).content()


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._places = {"": ""}  # of the documents, by their folders
        self._waiting = [""]
        self._has_sheets = False
        self._kept = Kept()

    def content(self) -> Content:
        for folder in self._waiting:
            self._add_document(folder)
        adjust = self._equal_cells if self._has_sheets else list
        return self._package.content(self._warnings(), adjust)

    def _add_document(self, folder: str) -> None:
        package = self._package
        body = package.body(folder)
        kind, content = local_name(body), f"{folder}content.xml"
        parts = [part for part in (content, f"{folder}styles.xml") if part in package]
        common = package.root(parts[-1])
        references = read_references(body, [common]) if kind == "spreadsheet" else None
        self._has_sheets |= references is not None
        place = within(self._places[folder], kind if folder else "")
        for part in parts:
            sheet = StyleSheet(package.root(part), common)
            walk = Walk(kind, sheet, package.file.source, references, self._kept)
            package.add(part, walk.slots(package.root(part), place))
            for element, where in walk.objects:
                self._add_object(part, element, where)
            if part == content:
                package.finishers.append(HeadingLinks(body, sheet).follow)
                self._recalculate_on_opening(part, walk.computed)
        for part in [*parts, f"{folder}meta.xml"]:
            if part in package:
                set_language(package, part, kind)

    def _add_object(self, part: str, element: Element, place: str) -> None:
        folder = f"{self._package.linked(part, element)}/"
        if f"{folder}content.xml" in self._package:
            is_equation = self._package.root(f"{folder}content.xml").tag.endswith("}math")
            if not is_equation and folder not in self._places:
                self._places[folder] = place
                self._waiting.append(folder)
        # One that is written out in place has been read with the rest.
        elif element.find(f"{OFFICE}document") is None and element.find("{*}math") is None:
            self._kept.foreign.append(place or "page")

    def _recalculate_on_opening(self, part: str, cells: Sequence[Cell]) -> None:
        """Formulas that show other cells' text have the source's text stored as their result."""

        def forget_results(translated: Set[str]) -> None:
            for cell in cells if part in translated else ():
                cell.forget_result()

        self._package.finishers.append(forget_results)

    def _equal_cells(self, results: Sequence[Result]) -> list[Result]:
        units = self._package.units
        chosen = common_results(units, results)
        return [own_or_common(own, chosen[u.text]) for u, own in zip(units, results, strict=True)]

    def _warnings(self) -> list[str]:
        name = self._package.name
        unsigned = f"{name}: its digital signature is left out; sign the translation anew"
        return self._kept.warnings(name) + [unsigned] * self._package.was_signed
