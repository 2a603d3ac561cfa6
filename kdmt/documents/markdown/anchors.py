"""Links to a heading use an anchor that is made from its words, which translation changes."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from kdmt.documents.document import MAX_TEXT_BYTES
from kdmt.errors import KdmtError
from kdmt.files import read_bytes

_LINKED = re.compile(r"""(?:\]\(\s*<?|\]:\s*<?|href=["'])([\w%./-]*+)#([\w%.:-]+)""")
_DEFINED = re.compile(r"""(?:\b(?:id|name)=["']?|\{:?\s*#)([\w.:-]+)""")


class Anchors:
    """The generated anchors that a file's own links point to, and those in `linked`."""

    def __init__(self, text: str, linked: Collection[str] = ()) -> None:
        own = (unquote(name) for page, name in _LINKED.findall(text) if not page)
        linked = {*own, *linked} - set(_DEFINED.findall(text))
        self._wanted: dict[str, list[str]] = defaultdict(list)
        for name in sorted(linked):
            if not re.search(r"""[\s"'<>&]""", name):
                self._wanted[_key(name)].append(name)
        self._seen: Counter[str] = Counter()

    def for_heading(self, heading: str) -> str:
        """HTML that keeps the next heading's old anchor alive; empty if no link needs it."""
        key = _key(heading)
        # The second "Dosage" of a file is "dosage-1".
        names = self._wanted.pop(f"{key}{self._seen[key] or ''}", ())
        self._seen[key] += 1
        return "".join(f'<a id="{name}"></a>' for name in names)


def links_between(paths: Iterable[Path]) -> dict[Path, set[str]]:
    """The anchors in each Markdown file that any of them link to. A page is known by its name."""
    by_page: dict[str, set[str]] = defaultdict(set)
    linked = {path: by_page[_page(path.absolute().as_posix())] for path in paths}
    for path in filter(Path.is_file, linked):
        with suppress(KdmtError):  # it is reported when the file is opened
            text = read_bytes(path, MAX_TEXT_BYTES).decode(errors="replace")
            for page, name in _LINKED.findall(text):
                if page:
                    there = posixpath.join(path.absolute().parent.as_posix(), unquote(page))
                    by_page[_page(posixpath.normpath(there))].add(unquote(name))
    return linked


def _page(address: str) -> str:
    """Sites differ in how they write `dosage.md`: as that, `dosage/` or `/docs/dosage.html`."""
    path = PurePosixPath(address.lower())
    return path.parent.name if path.stem in ("index", "readme") else path.stem


def _key(text: str) -> str:
    """Renderers differ in what they make of spaces and signs, and agree on the rest."""
    return "".join(filter(str.isalnum, text.lower()))
