"""PowerPoint: slides with their notes, comments, charts and diagrams."""

from kdmt.documents.document import Content, Input
from kdmt.documents.office.drawing import add_graphics, add_shapes
from kdmt.documents.office.package import Package
from kdmt.documents.office.values import value_slot
from kdmt.xml import Element


def read(file: Input) -> Content:
    package = Package(file)
    main = package.main_part("presentation", "PowerPoint")
    notes, comments = set(package.parts("notesSlide+xml")), set(package.parts("comments+xml"))
    places: dict[str, str] = {}
    for number, (_, slide) in enumerate(package.listed(main, "{*}sldIdLst/{*}sldId"), 1):
        place = f"slide {number}"
        add_shapes(package, slide, package.root(slide), place)
        for part in package.related(slide).values():
            if part in notes and part not in places:
                add_shapes(package, part, package.root(part), f"{place}, notes")
            elif part in comments and part not in places:
                root = package.root(part)
                add_shapes(package, part, root, f"{place}, comment")
                package.add(
                    part, (value_slot(t, f"{place}, comment") for t in root.iter("{*}text"))
                )
            places.setdefault(part, place)
    add_graphics(package, places)
    for kind, word in (("slideMaster+xml", "master"), ("slideLayout+xml", "layout")):
        for number, part in enumerate(package.parts(kind), 1):
            for shape in package.root(part).iter("{*}sp", "{*}graphicFrame", "{*}pic"):
                if not _is_prompt(shape):
                    add_shapes(package, part, shape, f"{word} {number}")
    return package.content()


def _is_prompt(shape: Element) -> bool:
    """A placeholder's "Click to edit", which no slide shows."""
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return placeholder is not None and placeholder.get("type") not in ("ftr", "hdr")
