"""Faults of typing and tagging, which people make and a model's output is kept free of."""

import re
from collections.abc import Iterator, Sequence

from kdmt.documents.codes import Tagged, TaggedPair, misuse
from kdmt.text.folding import narrow
from kdmt.text.spans import Span
from kdmt.verify.findings import Finding

_OPENERS = {")": "(", "]": "[", "}": "{", "】": "【", "》": "《", "〉": "〈"}
_BRACKET = re.compile("|".join(map(re.escape, [*_OPENERS, *_OPENERS.values()])))
_NO_BRACKET = re.compile(r"(?:(?:^|[\s,;:])(?:\d{1,2}\.?|[^\W\d]|[ivx]{2,4})|\s[:;]-?)\)\Z")  # "a)"


def check_brackets(source: str, text: str) -> Iterator[Finding]:
    """Where the source has a lone bracket too, its partner is in another segment."""
    plain, source = narrow(text), narrow(source)
    excused = [source[at] for at in _lone_brackets(source, True)]
    # "5)" is a list's marker, unless the source has an opening bracket that the translation lacks.
    for at in _lone_brackets(plain, source.count("(") > plain.count("(")):
        if (bracket := plain[at]) in excused:
            excused.remove(bracket)
        else:
            message = f"“{text[at]}” is never {'opened' if bracket in _OPENERS else 'closed'}"
            yield Finding("bracket", "error", message, target=Span(at, at + 1))


def _lone_brackets(text: str, markers_too: bool) -> Iterator[int]:
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        if found[0] not in _OPENERS:
            opened.append(found.start())
        elif opened and text[opened[-1]] == _OPENERS[found[0]]:
            opened.pop()
        elif markers_too or not _NO_BRACKET.search(text, max(found.start() - 6, 0), found.end()):
            yield found.start()
    yield from opened


def check_scripts(source: Tagged, target: Tagged) -> Iterator[Finding]:
    """Without its code, 10⁶ reads 106."""
    kept = [span.of(target.text) for span in _scripted(target)]
    for span in _scripted(source):
        figure = span.of(source.text)
        if figure in kept:
            kept.remove(figure)
            continue
        flat = source.text[max(span.start - 1, 0) : span.end]
        if span.start and flat[0].isdigit() and figure[-1:].isdigit() and flat in target.text:
            message = f"“{figure}” is no longer raised or lowered, and reads as part of the number"
            at = target.text.index(flat) + 1
            yield Finding("markup", "error", message, span, Span(at, at + len(figure)))


def check_codes(paragraph: Sequence[TaggedPair]) -> Iterator[tuple[int, Finding]]:
    """The index of a sentence whose codes cannot be written. They may have moved to another."""
    pairs = [(one.codes, (other if other.text else one).codes) for one, other in paragraph]
    source, target = ([code for pair in pairs for code in pair[side]] for side in (0, 1))
    if fault := misuse(source, target):
        index = next((at for at, pair in enumerate(pairs) if misuse(*pair)), 0)
        yield index, Finding("markup", "error", fault)


def _scripted(tagged: Tagged) -> Iterator[Span]:
    return (span for code, span in tagged.pairs() if code.scripted)
