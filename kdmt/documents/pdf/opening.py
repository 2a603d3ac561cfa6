"""Opening a PDF: passwords, damage and limits."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pikepdf

from kdmt.documents.pdf.decoding import SourceFont
from kdmt.documents.pdf.geometry import Box
from kdmt.documents.pdf.styles import Style
from kdmt.errors import KdmtError

MAX_PAGES = 2_000
MAX_STREAM_BYTES = 256 << 20
MAX_PAGE_BYTES = 16 << 20  # of content, with a form counted at each call
MAX_PAGE_GLYPHS = 100_000
MAX_PAGE_LINES = 10_000
MAX_GLYPHS = 10_000_000
MAX_FORM_DEPTH = 30
_CALL_COST = 200  # bytes, so that empty forms cannot be called without end
_LETTER = Box(0, 0, 612, 792)
_TAIL = 4096  # bytes, within which a whole file has its end mark
_BROKEN_STREAM = ("error decoding stream", "EOF while reading", "too many errors")

# The limit is the whole process's. Without it, a small file can unpack to any size.
pikepdf.settings.set_qpdf_limits(
    flate_max_memory=MAX_STREAM_BYTES, run_length_max_memory=MAX_STREAM_BYTES
)


class PageFault(Exception):
    """What is wrong with a page, as the end of a sentence about it."""


class Tally:
    """Holds one page to its limits."""

    def __init__(self) -> None:
        self._bytes = 0

    def add_bytes(self, count: int) -> None:
        self._bytes += count + _CALL_COST
        if self._bytes > MAX_PAGE_BYTES:
            raise PageFault(f"has more content than the limit of {MAX_PAGE_BYTES >> 20} MB")

    def count_glyphs(self, count: int) -> None:
        if count > MAX_PAGE_GLYPHS:
            raise PageFault(f"has more than the limit of {MAX_PAGE_GLYPHS:,} characters")


class Source:
    """An open file, with what its pages share."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._fonts: dict[Any, SourceFont] = {}
        self._styles: dict[Style, Style] = {}
        if b"%PDF-" not in data[:1024]:
            raise KdmtError(f"{name}: is not a PDF file" if data else f"{name}: is empty")
        try:
            self.pdf = pikepdf.open(io.BytesIO(data))
            count = len(self.pdf.pages)
        except pikepdf.PasswordError:
            raise KdmtError(f"{name}: needs a password; save a copy without one") from None
        except (pikepdf.PikepdfError, RuntimeError, ValueError) as error:
            if "encryption" in str(error):
                raise KdmtError(f"{name}: is encrypted; save a copy that is not") from None
            raise KdmtError(f"{name}: is damaged, and cannot be read as a PDF") from None
        self.is_repaired = any("reconstruct" in line for line in self.pdf.get_warnings())
        if self.is_repaired and b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]:
            raise KdmtError(f"{name}: is damaged: its end is missing; get the file again")
        if not count:
            raise KdmtError(f"{name}: is damaged: it has no pages")
        if count > MAX_PAGES:
            raise KdmtError(f"{name}: has {count:,} pages, over the limit of {MAX_PAGES:,}")
        layers = entry(self.pdf.Root, "/OCProperties", "/D")
        self._is_off_by_default = entry(layers, "/BaseState") == "/OFF"
        listed = entry(layers, "/ON" if self._is_off_by_default else "/OFF")
        self._switched = {group.objgen for group in dictionaries(listed)}

    @contextmanager
    def reading(self, number: int) -> Iterator[None]:
        """Names the page in an error. qpdf only warns of a stream that breaks off."""
        try:
            yield
            if any(sign in line for line in self.pdf.get_warnings() for sign in _BROKEN_STREAM):
                raise PageFault("is damaged: its content breaks off")
        except PageFault as fault:
            raise KdmtError(f"{self.name}, page {number}: {fault}") from None
        except (pikepdf.PikepdfError, RuntimeError, TypeError) as error:
            if isinstance(error, TypeError) and "content stream" not in str(error).lower():
                raise
            limit = f"unpacks to more than the limit of {MAX_STREAM_BYTES >> 20} MB"
            raise KdmtError(f"{self.name}, page {number}: is damaged, or {limit}") from None

    def box(self, page: pikepdf.Page) -> Box:
        media = box_of(page.obj.get("/MediaBox")) or _LETTER
        shown = media.within(box_of(page.obj.get("/CropBox")) or media)
        return shown if min(shown.width, shown.height) > 0 else media

    def font(self, font: Any) -> SourceFont:
        """A font that is missing is one whose text cannot be read."""
        if not isinstance(font, pikepdf.Dictionary):
            font = pikepdf.Dictionary(Subtype=pikepdf.Name.Type0)
        key = font.objgen if font.is_indirect else font.unparse()
        if key not in self._fonts:
            self._fonts[key] = SourceFont(font)
        return self._fonts[key]

    def shared(self, style: Style) -> Style:
        return self._styles.setdefault(style, style)

    def is_off(self, group: pikepdf.Object) -> bool:
        """Whether a layer is hidden when the file is opened."""
        members = group.get("/OCGs", group)
        groups = [members] if isinstance(members, pikepdf.Dictionary) else dictionaries(members)
        states = [(one.objgen in self._switched) != self._is_off_by_default for one in groups]
        return bool(states) and all(states)


def entry(value: Any, *keys: str) -> Any:
    """Down through dictionaries; None where the file has something else."""
    for key in keys:
        value = value.get(key) if isinstance(value, pikepdf.Dictionary) else None
    return value


def dictionaries(array: Any) -> list[pikepdf.Dictionary]:
    items = array.as_list() if isinstance(array, pikepdf.Array) else ()
    return [item for item in items if isinstance(item, pikepdf.Dictionary)]


def numbers(values: Iterable[Any], count: int) -> tuple[float, ...]:
    found = tuple(map(float, values))
    if len(found) != count or not all(map(math.isfinite, found)):
        raise ValueError(f"not {count} numbers")
    return found


def box_of(array: Any) -> Box | None:
    try:
        x0, y0, x1, y1 = numbers(array, 4)
    except (TypeError, ValueError):
        return None
    return Box.of([(x0, y0), (x1, y1)])
