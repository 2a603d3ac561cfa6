"""Checking that a person, a company or a street keeps its name."""

import re
from collections.abc import Iterator

import regex

from kdmt.text.folding import fold, without_accents
from kdmt.text.tokens import ALPHANUMERIC
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source

_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)


def check_names(source: Source, text: str) -> Iterator[Finding]:
    """Punctuation, accents and an ending may differ. In another script, names are transcribed."""
    if not source.names or len(_OTHER_SCRIPT.findall(text)) > len(text) / 4:
        return
    translation = _words(text)
    for name in source.names:
        written = name.of(source.text)
        if not re.search(rf"\b{re.escape(_words(written))}\w{{0,3}}\b", translation):
            yield Finding("name", "error", f"the name “{written}” is missing or changed", name)


def _words(text: str) -> str:
    return " ".join(ALPHANUMERIC.findall(without_accents(fold(text))))
