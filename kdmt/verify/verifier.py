"""The one verifier, for kdmt's own drafts and for anyone's translation."""

from dataclasses import dataclass

from kdmt.knowledge.matching.labels import is_whole
from kdmt.knowledge.matching.match import PassedOver
from kdmt.languages.numbers import Number, find_numbers
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Link
from kdmt.text.tokens import WORD
from kdmt.verify.anchors import Layout
from kdmt.verify.brands import check_brands
from kdmt.verify.concepts import locate_concepts, merged
from kdmt.verify.equivalents import without_equivalents
from kdmt.verify.findings import Finding, TermUse
from kdmt.verify.literals import check_literals, check_symbols, locate_literals
from kdmt.verify.months import check_months
from kdmt.verify.names import check_names
from kdmt.verify.negation import check_negation
from kdmt.verify.non_words import check_non_words
from kdmt.verify.numbers import check_numbers, pair_numbers
from kdmt.verify.omission import check_length, check_words_left
from kdmt.verify.qualifiers import check_qualifiers, unexplained
from kdmt.verify.repetition import check_repetition
from kdmt.verify.scope import check_conjunctions
from kdmt.verify.signs import check_signs
from kdmt.verify.source import Source, blanked
from kdmt.verify.swaps import check_swaps
from kdmt.verify.terms import check_terms, locate_terms
from kdmt.verify.units import check_units
from kdmt.verify.unmatched_numbers import check_unmatched
from kdmt.verify.untranslated import check_translated

_BESIDE_TERM = 3  # words: a phrase is located by its longest one


@dataclass(frozen=True, slots=True)
class Verdict:
    findings: tuple[Finding, ...] = ()
    terms: tuple[TermUse, ...] = ()
    anchors: tuple[Link, ...] = ()  # terms, numbers and protected spans that were found
    numbers: tuple[tuple[Number, Number], ...] = ()  # of the source, and of the translation
    passed_over: tuple[PassedOver, ...] = ()


def verify(source: Source, text: str, alignment: Alignment | None = None) -> Verdict:
    """Check a translation. With the model's alignment, placement and coverage are checked too."""
    literals = locate_literals(source, text, alignment)
    prose = blanked(text, filter(None, literals))
    uses, passed_over = locate_terms(source, prose, alignment)
    term_spans = [use.target for use in uses if use.target]
    numbers = find_numbers(blanked(prose, term_spans), source.target_language)
    concepts, about_concepts = locate_concepts(source, prose, alignment)
    wording = [*(Link(u.match.span, u.target, 1.0) for u in uses if u.target), *concepts]
    layout = Layout(source, prose, wording)
    pairs = pair_numbers(source.numbers, numbers, alignment, layout)
    paired = tuple((a, b) for a, b in zip(source.numbers, pairs, strict=True) if b)
    if source.guarded:
        known = [*term_spans, *(link.target for link in concepts)]
        about_concepts = merged(about_concepts, check_non_words(source, prose, known, alignment))
    findings = [
        *about_concepts,
        *check_terms(source, prose, uses, alignment),
        *check_literals(source, text, literals),
        *check_numbers(source, prose, pairs),
        *check_unmatched(source, prose, numbers, pairs),
        *check_months(source, prose, numbers),
        *check_signs(source, prose, paired),
        *check_units(source, prose, numbers, paired),
        *check_symbols(source, text),
        *check_names(source, text),
        *check_brands(source, text, is_draft=bool(alignment)),
    ]
    findings = without_equivalents(source, prose, numbers, paired, findings)
    if WORD.search(source.prose):
        kept = [use.target for use in uses if use.target and use.match.keep]
        findings += [
            *check_negation(source, prose, uses, alignment, layout),
            *(
                []  # a term's length is the glossary's
                if _is_one_term(source, prose, wording)
                else list(check_length(source, text, alignment))
                or check_words_left(source, prose, numbers)
            ),
            *check_repetition(source, text, term_spans),
            *check_translated(source, blanked(prose, kept)),
        ]
        qualifiers = [
            *check_qualifiers(source, prose, alignment or layout),
            *check_swaps(source, prose, paired, layout),
            *check_conjunctions(source, prose, layout),
        ]
        findings += unexplained(qualifiers, findings, source)
    elif source.text.strip() and not text.strip():
        findings.append(Finding("omission", "error", "the translation is empty"))
    elif WORD.search(text) and not source.text.strip():
        findings.append(Finding("invention", "error", "the source is empty"))
    found = [
        *((use.match.span, use.target) for use in uses),
        *zip((item.span for item in source.protected), literals, strict=True),
        *((src.span, tgt.span) for src, tgt in paired),
    ]
    anchors = tuple(Link(src, tgt, 1.0) for src, tgt in found if tgt)
    return Verdict(
        tuple(findings), tuple(uses), anchors, paired, (*source.passed_over, *passed_over)
    )


def _is_one_term(source: Source, text: str, found: list[Link]) -> bool:
    """Whether the source is no more than a term, which its translation has and little else."""
    if len(found) != 1 or not is_whole(source.text, found[0].source):
        return False
    return len(WORD.findall(blanked(text, [found[0].target]))) <= _BESIDE_TERM
