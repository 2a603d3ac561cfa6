"""Link annotations. One that lies on words follows them; any other stays where it is."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pikepdf

from kdmt.documents.pdf.geometry import Box
from kdmt.documents.pdf.opening import box_of, dictionaries, entry


@dataclass(slots=True)
class Area:
    box: Box
    annotation: int  # its index on the page
    destination: int
    serial: int | None = None  # of a glyph that it lies on, if it is to follow that


class Links:
    """A link over two lines is two annotations, so links are told apart by where they lead."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._models: list[pikepdf.Dictionary] = []

    def read(self, page: pikepdf.Page) -> list[Area]:
        areas = []
        for index, annotation in enumerate(dictionaries(page.obj.get("/Annots"))):
            target = annotation.get("/A", annotation.get("/Dest"))
            if annotation.get("/Subtype") != "/Link" or not isinstance(target, pikepdf.Object):
                continue
            number = self._numbers.setdefault(target.unparse(resolved=True), len(self._models))
            if number == len(self._models):
                self._models.append(annotation)
            areas += [Area(box, index, number) for box in _boxes(annotation)]
        return areas

    def address(self, destination: int) -> str | None:
        """None for a place in the file."""
        found = entry(self._models[destination], "/A", "/URI")
        return str(found) if isinstance(found, pikepdf.String) else None

    def move(
        self,
        pdf: pikepdf.Pdf,
        page: pikepdf.Page,
        areas: Sequence[Area],
        erased: Collection[int],
        drawn: Sequence[tuple[int, Box]],
        placed: Collection[int | None],
    ) -> None:
        """`drawn` is where links now lie on this page; `placed` has those on any page."""
        has_moved: dict[int, bool] = defaultdict(lambda: True)
        for area in areas:
            has_moved[area.annotation] &= area.serial in erased and area.destination in placed
        old = dictionaries(page.obj.get("/Annots"))
        new = [one for index, one in enumerate(old) if not has_moved.get(index)]
        for destination, box in drawn:
            copy = pikepdf.Dictionary(dict(self._models[destination].items()))
            for key in ("/QuadPoints", "/P", "/AP", "/NM", "/StructParent", "/Contents"):
                if key in copy:
                    del copy[key]
            copy.Rect = [round(value, 2) for value in box]
            new.append(pdf.make_indirect(copy))
        if new or old:
            page.obj.Annots = pikepdf.Array(new)


def _boxes(annotation: pikepdf.Dictionary) -> list[Box]:
    try:
        values = [float(value) for value in annotation.QuadPoints.as_list()]
        points = list(zip(values[::2], values[1::2], strict=True))
    except (AttributeError, TypeError, ValueError, pikepdf.PikepdfError):
        points = []
    quads = [Box.of(points[at : at + 4]) for at in range(0, len(points), 4)]
    return quads or list(filter(None, [box_of(annotation.get("/Rect"))]))
