"""The style that translations show by themselves: a memory's, or that of most of a document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

from kdmt.languages import Language
from kdmt.languages.style.guide import Address, Instructions, Style
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source, read_source
from kdmt.verify.style import Rule, as_finding, breach_of, check_typography
from kdmt.verify.verifier import Verdict

SAMPLE = 200  # pairs that tell a habit
_FEWEST, _LEAD = 3, 2  # sentences, and times as many as have the default
_FORMS: dict[Rule, tuple[str, ...]] = {
    "address": get_args(Address),
    "instructions": get_args(Instructions),
}


def habits(pairs: Iterable[tuple[str, str]], source: Language, target: Language) -> tuple[str, ...]:
    """The forms other than the default that these translations clearly prefer."""
    if not target.wording:
        return ()
    read = [(read_source(src, source, target), tgt, Verdict()) for src, tgt in pairs]
    found = []
    for rule, (default, other) in _FORMS.items():
        votes = Counter(form for one in read for form in _forms(rule, *one))
        found += [other] * (votes[other] >= max(_FEWEST, _LEAD * votes[default]))
    return tuple(found)


def _forms(rule: Rule, source: Source, text: str, verdict: Verdict) -> Iterator[str]:
    """Those that a sentence has. It has one if it breaches the other."""
    first, second = _FORMS[rule]
    for form, other in ((first, second), (second, first)):
        if breach_of(rule, replace(source, style=Style(usual=(other,))), text, verdict):
            yield form


def check_mixed(document: Sequence[tuple[Source, str, Verdict]]) -> Iterator[tuple[int, Finding]]:
    """What nobody has chosen should still be done in one way. The rarer way is the breach."""
    if not document[1:] or not document[0][0].target_language.wording:
        return
    style, language = document[0][0].style, document[0][0].target_language
    for rule, forms in _FORMS.items():
        used = [[] if getattr(style, rule) else list(_forms(rule, *one)) for one in document]
        votes = Counter(form for own in used for form in own)
        chosen: dict[str, Any] = {"usual": (max(forms, key=votes.__getitem__),)}
        for at, (source, text, verdict) in enumerate(document if votes else ()):
            source = replace(source, style=Style(**chosen))
            if used[at] and (breach := breach_of(rule, source, text, verdict)):
                yield at, as_finding(rule, breach, text, source.style, "the rest has")
    opening = language.typography.quotes[0]
    if not style.is_guide and any(opening in text for _, text, _ in document):
        for at, (source, text, verdict) in enumerate(document):
            if opening not in text:
                for finding in check_typography(source, text, verdict, "quotation marks"):
                    yield at, finding
