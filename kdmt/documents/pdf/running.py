"""Headers and footers for a file without fixed pages, in which each is needed only once."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kdmt.documents.pdf.paragraphs import Paragraph

_NUMBER = re.compile(r"\d{1,9}")


@dataclass(frozen=True, slots=True)
class Running:
    # What goes into the header or the footer, with the page's number as it stands there.
    shown: dict[Paragraph, str | None] = field(default_factory=dict)
    repeated: set[Paragraph] = field(default_factory=set)  # what the body does without


def find_running(paragraphs: Sequence[Paragraph], pages: int) -> Running:
    """One that few pages have, such as a chapter's title, stays in the body where it begins."""
    groups: dict[str, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.blocks[0].is_running:
            groups[_NUMBER.sub("0", paragraph.blocks[0].text)].append(paragraph)
    running = Running()
    for group in groups.values():
        counter = _counter(group)
        alike: dict[tuple[str, ...], list[Paragraph]] = defaultdict(list)
        for paragraph in group:
            numbers = enumerate(_numbers(paragraph))
            alike[tuple(number for at, number in numbers if at != counter)].append(paragraph)
        for first, *rest in alike.values():
            running.repeated.update(rest)
            if len(rest) + 1 > pages / 2:
                running.repeated.add(first)
                running.shown[first] = None if counter is None else _numbers(first)[counter]
    return running


def _numbers(paragraph: Paragraph) -> list[str]:
    return _NUMBER.findall(paragraph.blocks[0].text)


def _counter(group: Sequence[Paragraph]) -> int | None:
    """Which of their numbers goes up with the pages."""
    pages = [paragraph.blocks[0].page for paragraph in group]
    for at, values in enumerate(zip(*map(_numbers, group), strict=True)):
        offsets = {int(value) - page for value, page in zip(values, pages, strict=True)}
        if len(offsets) == 1 and (group[1:] or offsets == {0}):
            return at
    return None
