"""Takes glyphs and their underlines out of the content streams, and moves nothing else."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import pikepdf
from pikepdf import ContentStreamInstruction as Instruction
from pikepdf import Name, Operator

from kdmt.documents.pdf.marks import Marks, Scope, Show


class Eraser:
    """A form may be called from many places, so each call that loses text gets a copy of it."""

    def __init__(self, pdf: pikepdf.Pdf, prefix: str) -> None:
        self._pdf, self._prefix = pdf, prefix
        self._copies: dict[tuple[Any, ...], pikepdf.Object] = {}
        self._copied: set[tuple[int, int]] = set()
        self._in_use: set[tuple[int, int]] = set()

    def erase(
        self,
        marks: Marks,
        glyphs: Collection[int],
        shapes: Collection[int],
        inserts: Mapping[int, bytes],
    ) -> tuple[bytes, pikepdf.Dictionary] | None:
        """A page's new content, which leaves the graphics state as it found it, and resources.

        `inserts` go after the instructions with their indices. None if nothing is erased.
        """
        paths: dict[Scope, set[int]] = defaultdict(set)
        for scope, index in filter(None, (marks.shapes[number].source for number in shapes)):
            paths[scope].add(index)
        if not (found := self._rewritten(marks.scope, glyphs, paths)):
            return None
        groups, resources = found
        data, pending, depth = [b"q"], [], 0
        for index, group in enumerate(groups):
            name = group[0].operator.unparse() if group else b""
            if name == b"Q" and not depth:
                continue
            depth += (name == b"q") - (name == b"Q")
            pending += group
            if index in inserts:
                data += [pikepdf.unparse_content_stream(pending), inserts[index]]
                pending = []
        data += [pikepdf.unparse_content_stream(pending), *[b"Q"] * (depth + 1)]
        return b"\n".join(data), resources

    def finish(self) -> None:
        """Resources still list the forms that were copied, with the source text in them."""
        for objgen in self._copied - self._in_use:
            self._pdf.get_object(objgen).write(b"")

    def _rewritten(
        self, scope: Scope, glyphs: Collection[int], paths: Mapping[Scope, Collection[int]]
    ) -> tuple[list[list[Any]], pikepdf.Dictionary] | None:
        changes: dict[int, list[Any]] = {}
        forms = {}
        for index, show in scope.shows.items():
            count = sum(isinstance(item, tuple) for item in show.items)
            if any(serial in glyphs for serial in range(show.first, show.first + count)):
                changes[index] = list(_without(scope.instructions[index], show, glyphs))
        for index, serials in scope.replaced.items():
            if any(serial in glyphs for serial in serials):
                changes[index] = [Instruction([Name.Span], Operator("BMC"))]
        for index in paths.get(scope, ()):
            changes[index] = [Instruction([], Operator("n"))]
        for index, call in scope.calls.items():
            if found := self._rewritten(call, glyphs, paths):
                copy = self._copy(call.owner, *found)
                forms[name := f"{self._prefix}{copy.objgen[0]}"] = copy
                changes[index] = [Instruction([Name(name)], Operator("Do"))]
            else:
                self._in_use.add(call.owner.objgen)
        if not changes:
            return None
        groups = [changes.get(index, [one]) for index, one in enumerate(scope.instructions)]
        return groups, with_entries(scope.resources, {"/XObject": forms})

    def _copy(
        self, form: pikepdf.Object, groups: list[list[Any]], resources: pikepdf.Dictionary
    ) -> pikepdf.Object:
        data = pikepdf.unparse_content_stream([one for group in groups for one in group])
        if (key := (form.objgen, data)) not in self._copies:
            copy = self._copies[key] = self._pdf.make_stream(data)
            for name, value in form.items():
                if name not in ("/Length", "/Filter", "/DecodeParms", "/PieceInfo"):
                    copy[name] = value
            copy.Resources = resources
            self._copied.add(form.objgen)
        return self._copies[key]


def with_entries(resources: Any, added: Mapping[str, Mapping[str, Any]]) -> pikepdf.Dictionary:
    """A copy, since pages may share their resources."""

    def items(value: Any) -> dict[str, Any]:
        found = value.items() if isinstance(value, pikepdf.Dictionary) else ()
        return {key: item for key, item in found if item is not None}

    kinds = items(resources)
    for kind, entries in added.items():
        if entries:
            kinds[kind] = pikepdf.Dictionary(items(kinds.get(kind)) | dict(entries))
    return pikepdf.Dictionary(kinds)


def _without(old: Any, show: Show, erased: Collection[int]) -> Iterator[Any]:
    """An erased glyph becomes a move of its width, so the text after it stays where it is."""
    name = old.operator.unparse()
    if name == b'"':
        yield Instruction([old.operands[0]], Operator("Tw"))
        yield Instruction([old.operands[1]], Operator("Tc"))
    if name in (b"'", b'"'):
        yield Instruction([], Operator("T*"))
    items: list[Any] = []
    serial = show.first
    for item in show.items:
        new: float | bytes
        if isinstance(item, tuple):
            new, serial = item[1] if serial in erased else item[0].code, serial + 1
        else:
            new = item
        if items and isinstance(items[-1], bytes) == isinstance(new, bytes):
            items[-1] += new
        else:
            items.append(new)
    array = [pikepdf.String(x) if isinstance(x, bytes) else round(x, 3) for x in items]
    yield Instruction([pikepdf.Array(array)], Operator("TJ"))
