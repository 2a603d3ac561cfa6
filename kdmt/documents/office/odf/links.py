"""Links that name a heading by its text, and must follow its translation."""

import re
from collections.abc import Set
from urllib.parse import quote, unquote

from kdmt.documents.inline import text_of
from kdmt.documents.office.odf.inlines import read_lines
from kdmt.documents.office.odf.names import DRAW, HREF, TEXT
from kdmt.documents.office.odf.styles import StyleSheet
from kdmt.xml import Element

_TO_HEADING = re.compile(r"#((?:\d+\.)*+)(.*)\|outline", re.DOTALL)


class HeadingLinks:
    def __init__(self, body: Element, sheet: StyleSheet) -> None:
        self._body, self._sheet = body, sheet
        has_links = any(map(_target, body.iter(f"{TEXT}a", f"{DRAW}a")))
        headings = reversed(list(body.iter(f"{TEXT}h"))) if has_links else ()
        self._headings = {self._text(heading): heading for heading in headings}

    def follow(self, translated: Set[str]) -> None:
        for link in self._body.iter(f"{TEXT}a", f"{DRAW}a") if self._headings else ():
            if not (target := _target(link)):
                continue
            # The number is the heading's own if it was typed.
            for number, old in ((target[1], target[2]), ("", target[1] + target[2])):
                heading = self._headings.get(old.strip())
                if heading is not None and (new := self._text(heading)) != old.strip():
                    link.set(HREF, f"#{number}{quote(new)}|outline")
                    break

    def _text(self, heading: Element) -> str:
        return text_of(read_lines([heading], self._sheet)).strip()


def _target(link: Element) -> re.Match[str] | None:
    return _TO_HEADING.fullmatch(unquote(link.get(HREF, "")))
