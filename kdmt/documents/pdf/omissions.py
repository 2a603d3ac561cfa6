"""What is left untranslated, told with its pages."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

SCAN = "a scan or a picture without text is not translated; get its text with an OCR program"
PICTURE = "any text inside a picture is not translated"
OUTLINES = "any text that is drawn as outlines is not translated"
UNREADABLE = "text in a font that does not say what its letters are is not translated"
LETTER = "a word has a letter that its font does not name, and may be mistranslated"
INVISIBLE = "invisible text, as OCR lays over a scan, is not translated; -o NAME.docx takes it"
HIDDEN = "text that is covered, tiny or in a hidden layer is not translated"
CLIPPED = "text that is cut off or lies outside the page is not translated"
ORNAMENTAL = "vertical, mirrored or picture-filled text is not translated"
RIGHT_TO_LEFT = "text that runs from right to left is not translated"
CODE = "lines in a typewriter font are taken for code, and are not translated"
FORMULA = "formulas are not translated"
ANNOTATION = "comments and form fields are not translated"
DRAWING = "drawings, and pictures of a kind that cannot be copied, are left out"
SYMBOL = "a symbol that its font does not name is written as U+FFFD"
_UNREAD = (OUTLINES, UNREADABLE, HIDDEN, CLIPPED, ORNAMENTAL, RIGHT_TO_LEFT, ANNOTATION)


class Omissions:
    def __init__(self, name: str) -> None:
        self._name = name
        self._pages: dict[str, set[int]] = defaultdict(set)

    def add(self, reason: str, page: int) -> None:
        self._pages[reason].add(page)

    def lines(self, *reasons: str, is_rebuilt: bool = False) -> list[str]:
        """One for each reason, or for all. A file that is rebuilt lacks what could not be read."""
        return [
            f"{self._name}, {page_list(pages)}: {reason}"
            + ", nor copied" * (is_rebuilt and reason in _UNREAD)
            for reason, pages in self._pages.items()
            if reason in reasons or not reasons
        ]


def page_list(pages: Iterable[int]) -> str:
    """Such as "pages 1-3, 7"."""
    ordered, ranges = sorted(set(pages)), []
    for _, group in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        first, *rest = (page for _, page in group)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"page{'s' * (len(ordered) > 1)} {', '.join(ranges)}"
