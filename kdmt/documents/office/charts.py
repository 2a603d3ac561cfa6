"""The workbook inside a chart, from which Office takes its labels again when it is edited."""

from collections.abc import Mapping
from dataclasses import replace

from kdmt.documents.office.package import Package
from kdmt.documents.office.sheet_text import escaped, plain_text, unescaped
from kdmt.documents.trees import namespace
from kdmt.errors import KdmtError
from kdmt.xml import XML_SPACE, Element

_MOST_BYTES = 32 << 20  # unzipped; a chart's data is far smaller


def relabel_workbook(package: Package, part: str, labels: Mapping[Element, str]) -> bytes | None:
    """The workbook with the chart's translated `labels`, each given with its former text."""
    new = {old: label.text or "" for label, old in labels.items() if (label.text or "") != old}
    if not new:
        return None
    try:
        workbook = Package(replace(package.file, data=package.data(part)), _MOST_BYTES)
        tables = workbook.parts("spreadsheetml.table+xml")
        for table in tables:
            # Excel calls a file damaged if two columns of a table have one name.
            names = [unescaped(c.get("name")) for c in workbook.root(table).iter("{*}tableColumn")]
            if len({new.get(name, name).casefold() for name in names}) < len(names):
                new = {old: text for old, text in new.items() if old not in names}
        for sheet in workbook.parts("worksheet+xml"):
            formulas = "".join(f.text or "" for f in workbook.root(sheet).iter("{*}f"))
            new = {
                o: t for o, t in new.items() if f'"{o}"' not in formulas and f"{o}]" not in formulas
            }
        for table in tables:
            for column in workbook.root(table).iter("{*}tableColumn"):
                if name := new.get(unescaped(column.get("name"))):
                    workbook.set(table, column, "name", escaped(name).replace("\n", "_x000a_"))
        for holder in workbook.parts("sharedStrings+xml", "worksheet+xml"):
            for item in list(workbook.root(holder).iter("{*}si", "{*}is")):
                if text := new.get(plain_text(item)):
                    item[:] = [item.makeelement(f"{namespace(item)}t", {XML_SPACE: "preserve"})]
                    item[0].text = escaped(text)
                    workbook.touch(holder)
        return workbook.content().write([]) if new else None
    except KdmtError:  # of the old binary format, or damaged: the chart itself is still sound
        return None
