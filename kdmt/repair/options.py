"""Turning a draft's findings into options for decoding again."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from kdmt.knowledge import TermMatch
from kdmt.languages import Language
from kdmt.languages.months import find_months, month_names
from kdmt.languages.number_words import find_number_words
from kdmt.languages.numbers import Number, localise, write_amount
from kdmt.languages.units import magnitude, unit_names
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import DecodeOptions, Draft
from kdmt.prepare.placeholders import localised
from kdmt.repair.logit_bias import biased
from kdmt.repair.qualifiers import sense_of
from kdmt.repair.renderings import own_words
from kdmt.search import Ban
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase, whole_words
from kdmt.text.scripts import UNKNOWN, size
from kdmt.text.spans import Span
from kdmt.text.tokens import CHUNK, WORD
from kdmt.verify import Finding, Source
from kdmt.verify.source import blanked

_NEIGHBOURHOOD = 12  # characters
_BANNABLE = ("number", "protected", "negation", "qualifier")  # where the source lacks one


def afresh(source: Source, draft: Draft) -> Iterator[DecodeOptions]:
    """Other ways to begin, for a model that copied its source, cut it short or recited."""
    kinds = {finding.kind for finding in draft.findings}
    profile = draft.alignment.profile
    copied = "untranslated" in kinds
    yield DecodeOptions(bulleted=True, lower_case=copied)
    if repeats := [f.target for f in draft.findings if f.kind == "repetition" and f.target]:
        # A second copy is known by the word before it, which the first copy does not follow.
        starts = (_word_before(draft.text, span.start) for span in repeats)
        texts = (draft.text[start : span.end] for start, span in zip(starts, repeats, strict=True))
        yield DecodeOptions(
            wide=True, bans=tuple(Ban(_opening(text, 4), profile.unwanted_cost) for text in texts)
        )
    if copied or "invention" in kinds:
        words = WORD.findall(source.prose) if copied else CHUNK.findall(draft.text)[:2]
        pairs = dict.fromkeys(" ".join(pair) for pair in pairwise(words) if pair[1].isalpha())
        bans = (
            Ban(Phrase.exactly(pair), profile.copying_cost if copied else profile.unwanted_cost)
            for pair in pairs
        )
        yield DecodeOptions(lower_case=copied, bans=tuple(bans), wide=True)


def _word_before(text: str, at: int) -> int:
    return max((word.start() for word in CHUNK.finditer(text, 0, max(at - 1, 0))), default=0)


def _opening(text: str, words: int) -> Phrase:
    return Phrase.exactly(text[: list(CHUNK.finditer(text))[:words][-1].end()])


def mending(
    source: Source, draft: Draft, terms: Mapping[TermMatch, float], vocabulary: Vocabulary
) -> DecodeOptions:
    """Require what the draft lacks, ban what it invented, and keep the rest of it."""
    profile = draft.alignment.profile
    needs: dict[Span, tuple[Phrase, ...]] = {}
    bans = (
        [Ban(Phrase(((UNKNOWN,),), True, True), profile.unwanted_cost)]
        if UNKNOWN in draft.text
        else []
    )
    for finding in draft.findings:
        if finding.source and (phrases := _needed(source, finding)):
            needs[finding.source] = phrases
        invented = finding.kind in _BANNABLE and not finding.source
        if finding.target and invented and finding.target.of(draft.text) not in source.text:
            bans.append(Ban(Phrase.exactly(finding.target.of(draft.text)), profile.unwanted_cost))
        if finding.target and finding.source in needs and finding.kind == "qualifier":
            bans.append(Ban(Phrase.exactly(finding.target.of(draft.text)), profile.unwanted_cost))
        if finding.target and finding.kind == "term-forbidden":
            # A model's first way round a ban is a compound. Yet "Türkei" must outlive "Tür".
            part = finding.target.of(draft.text)
            faulty = (f.target for f in draft.findings if f.kind == finding.kind and f.target)
            is_inside = whole_words(draft.text, finding.target) != finding.target
            if is_inside or fold(part) not in fold(blanked(draft.text, faulty)):
                anywhere = replace(Phrase.exactly(part), open_start=True, open_end=True)
                bans += (Ban(anywhere, c) for t, c in terms.items() if t.span == finding.source)
    soft = any(
        terms.get(use.match, math.inf) < math.inf for use in draft.verdict.terms if not use.target
    )
    wide = bool(bans) or soft or any(finding.kind == "term-forbidden" for finding in draft.findings)
    bans += _own_word_bans(source, draft, terms)
    terms = _at_stake(draft, terms)
    options = replace(
        draft.framing, terms=terms, needs=needs, bans=tuple(bans), strict=True, wide=wide
    )
    return biased(options, source, draft, vocabulary)


def _at_stake(draft: Draft, terms: Mapping[TermMatch, float]) -> dict[TermMatch, float]:
    """The terms that search must track. The logit bias keeps those that are far from any fault."""
    faults = [finding.source for finding in draft.findings if finding.source]
    around = [Span(span.start - _NEIGHBOURHOOD, span.end + _NEIGHBOURHOOD) for span in faults]
    # An occurrence that is there must not be taken for another that is missing.
    wanted = {form for term in terms if term.span in faults for form in term.targets}
    return {
        term: penalty
        for term, penalty in terms.items()
        if term.forbidden or wanted & set(term.targets) or any(map(term.span.overlaps, around))
    }


def _own_word_bans(source: Source, draft: Draft, terms: Mapping[TermMatch, float]) -> Iterator[Ban]:
    """The model's words for missing terms must go, unless the sentence needs them elsewhere."""
    missing = [
        u.match for u in draft.verdict.terms if not u.target and terms.get(u.match) == math.inf
    ]
    spans = {
        span
        for term in missing
        for span in own_words(source, draft, term.span, draft.alignment.profile.aimed)
        if draft.alignment.share(term.span, span) > draft.alignment.profile.aimed
        and "-" not in span.of(draft.text)
    }
    counts = Counter(fold(span.of(draft.text)) for span in sorted(spans))
    for word, count in counts.items():
        stop_words = size(word) < 4 or word in source.target_language.stop_words
        if not stop_words and fold(draft.text).count(word) == count:
            yield Ban(Phrase.exactly(word), draft.alignment.profile.own_word_cost)


def _needed(source: Source, finding: Finding) -> tuple[Phrase, ...]:
    assert finding.source is not None
    text, language = finding.source.of(source.text), source.target_language
    if finding.kind == "identifier":
        return (Phrase.exactly(text),)
    if finding.kind == "negation":
        return tuple(Phrase(((word,),)) for word in language.negation.plainest)
    if finding.kind == "qualifier":
        wordings = language.qualifiers.plainest.get(sense_of(finding, source), "")
        return tuple(Phrase.exactly(words) for words in wordings.split(", ") if words)
    if finding.kind == "date" and (months := find_months(text, source.language)):
        return tuple(
            Phrase.exactly(name) for name, n in month_names(language).items() if n == months[0][1]
        )
    number = next((n for n in source.numbers if n.whole == finding.source), None)
    if number is None:
        # A number word can always be put in figures.
        words = find_number_words(text, source.language) if finding.kind == "number" else []
        return tuple(Phrase.exactly(str(word.value)) for word in words if word.value > 1)
    if rescaled := _rescaled(source, number):
        return (Phrase.exactly(rescaled),)
    figures = dict.fromkeys([localise(number, language), number.text, number.digits])
    sign = "-" * (number.sign == "-") + (">" if number.relation == ">" else "")
    phrases = [Phrase.exactly(sign + spelling) for spelling in figures]
    if finding.kind == "unit" and number.unit:
        names = dict.fromkeys(
            fold(name) for name in _names(number.unit[0], language) if " " not in name
        )
        tight = language.ideographic
        endings = ("", *language.units.endings)
        word = tuple(
            name + ending for name in names for ending in endings if len(name) > 3 or not ending
        )
        phrases = [Phrase((*phrase.words, word), tight=tight) for phrase in phrases if word]
    return tuple(phrases)


def _rescaled(source: Source, number: Number) -> str | None:
    """Chinese counts in myriads, so 2.5 million and 250万 do not share their figures."""
    across = source.language.ideographic != source.target_language.ideographic
    if not (across and number.amount and len(number.unit) == 1 and magnitude(number.unit) > 1):
        return None
    return write_amount(number.amount, source.target_language)


def _names(unit: str, language: Language) -> list[str]:
    return [name for name, named in unit_names(language).items() if named == unit]


def hiding(source: Source, drafts: Sequence[Draft]) -> DecodeOptions:
    """Hide what the model still gets wrong behind placeholders, which it only has to copy."""
    opaque = {
        placeholder.span: placeholder.restored or ""
        for draft in drafts
        for placeholder in draft.lost
    }
    for finding in (finding for draft in drafts for finding in draft.findings):
        if finding.source and finding.kind in ("identifier", "symbol", "name"):
            opaque[finding.source] = finding.source.of(source.text)
        for number in _numbers_of(source, finding):
            span, text = spelled_out(source, number, finding.kind == "unit")
            opaque[span] = text
    return DecodeOptions(opaque=opaque, strict=True)


def _numbers_of(source: Source, finding: Finding) -> Iterable[Number]:
    at_fault = finding.source if finding.kind in ("number", "sign", "unit") else None
    return [number for number in source.numbers if at_fault and at_fault.contains(number.span)]


def spelled_out(source: Source, number: Number, with_unit: bool) -> tuple[Span, str]:
    """A number's place in the source, and its translation."""
    span = Span(number.whole.start, number.span.end)
    if source.text[span.start].isalpha():  # "minus" is a word, and is translated
        span = number.span
    if rescaled := _rescaled(source, number):
        return Span(number.span.start, number.whole.end), rescaled
    if not with_unit or not number.unit:
        return span, localised(source, span)
    written = source.text[number.span.end : number.whole.end]
    if written.strip(" -") not in unit_names(source.target_language):
        names = (_names(unit, source.target_language) or [unit] for unit in number.unit)
        written = " " + "/".join(options[0] for options in names)
    return Span(span.start, number.whole.end), localised(source, span) + written
