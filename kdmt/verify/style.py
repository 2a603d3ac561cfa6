"""Where a translation breaches its style. The same breaches are mended in kdmt's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from kdmt.languages.grammar import Lexeme, Slot
from kdmt.languages.style import formats, typography
from kdmt.languages.style.guide import Style
from kdmt.languages.style.wording import Breach, Rendering
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import fold
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify.findings import Finding
from kdmt.verify.source import Source, blanked
from kdmt.verify.verifier import Verdict

Rule = Literal["address", "instructions"]
_NO_BREAK = re.compile(f"[{typography.SPACES[1:]}]")


def breach_of(
    rule: Rule, source: Source, text: str, verdict: Verdict, alignment: Alignment | None = None
) -> Breach | None:
    wording, style = source.target_language.wording, source.style
    if not wording or source.language is source.target_language:
        return None
    if style.is_learnt and not (getattr(style, rule) or style.usual):
        return None
    addressee = source.language.syntax.addressee(source.text)
    labels = [use.target for use in verdict.terms if use.target and use.match.is_fixed]
    # What may not change is read as a name.
    text = blanked(text, [*_literals(source, text, verdict), *labels], "X")
    rendering = Rendering(text, source.text, addressee, alignment)
    if rule == "address":
        return wording.address(rendering, style.wanted_address)
    is_infinitive = style.wanted_instructions == "infinitive"
    if addressee.is_caption or not (is_infinitive or addressee.may_command):
        return None
    return wording.instructions(rendering, "infinitive" if is_infinitive else style.instructions)


def as_finding(
    rule: Rule, breach: Breach, text: str, style: Style, why: str = "the style is"
) -> Finding:
    name = f"instructions in the {style.wanted_instructions}"
    name = f"{style.wanted_address} address" if rule == "address" else name
    word = whole_words(text, breach.span).of(text)
    return Finding("style", "warning", f"“{word}”: {why} {name}", target=breach.span)


def replacements(source: Source, text: str, verdict: Verdict) -> Iterator[tuple[Breach, str]]:
    """Each word that the style replaces, in any form, and the word for it."""
    grammar, kept = source.target_language.grammar, _kept(source, text, verdict)
    for old, new in source.style.replacements:
        done = [Span(*found.span()) for found in re.finditer(re.escape(new), text)]
        literal = re.compile(rf"(?<![\w-])(?:{re.escape(old)}|{re.escape(_raised(old))})(?![\w-])")
        spans = {Span(*found.span()) for found in literal.finditer(text)}
        kinds = grammar.parts_of_speech(old) & grammar.parts_of_speech(new)
        if inflects := kinds and fold(old) != fold(new):
            spans |= {found.span for found in grammar.find(Lexeme(old), text)}
        for span in sorted(spans):
            if any(map(span.overlaps, kept)) or any(one.contains(span) for one in done):
                continue
            ways = list(_inflected(source, text, span, old, new, kept)) if inflects else []
            if not ways and fold(span.of(text)) == fold(old) and span == whole_words(text, span):
                ways = [[Edit(span, new if span.of(text) == old else _raised(new))]]
            yield Breach(span, tuple(ways)), new


def _raised(word: str) -> str:
    return word[0].upper() + word[1:]


def _inflected(
    source: Source, text: str, own: Span, old: str, new: str, kept: Sequence[Span]
) -> Iterator[list[Edit]]:
    grammar = source.target_language.grammar
    plural = grammar.plural(Lexeme(old))
    is_plural = plural != old and fold(own.of(text)).startswith(fold(plural))
    slot = Slot.around(text, own, is_plural, tuple(kept))
    return grammar.substitutions(Lexeme(new), slot)


def typeset(source: Source, text: str, verdict: Verdict) -> Iterator[tuple[str, Edit]]:
    """The edits that typography and formats ask for, each with the name of its rule."""
    language, style, original = source.target_language, source.style, source.text
    locale = language.typography
    if style.quotes or style.inner_quotes or style.apostrophe:
        own = {name: getattr(style, name) for name in ("quotes", "inner_quotes", "apostrophe")}
        locale = replace(locale, **{name: marks for name, marks in own.items() if marks})
    rules = {
        "dates": formats.dates(text, original, style.date, language) if style.date else (),
        "times": formats.times(text, style.time, language) if style.time else (),
        "decades": formats.decades(text, original, style.decades, language)
        if style.decades
        else (),
        "quotation marks": typography.quotation_marks(text, locale),
        "apostrophes": typography.apostrophes(text, locale),
        "spaces": typography.spaces(text, original, locale),
        "dashes": typography.dashes(text, original, locale, style.is_guide),
        "letter case": _as_begun(source, text),
        "spelling": typography.letters(text, original, locale),
    }
    if verdict.numbers:
        paired = [number for _, number in verdict.numbers]
        rules["units"] = formats.amounts(text, paired, style, language)
    found = [(name, e) for name, edits in rules.items() for e in edits if e.text != e.span.of(text)]
    kept = _kept(source, text, verdict) if found else []
    kept += [Span(*code.span()) for code in typography.CODE.finditer(text)] if found else []
    for name, edit in found:
        if not any(_touches(edit.span, span) for span in kept):
            yield name, edit


def _as_begun(source: Source, text: str) -> Iterator[Edit]:
    """A list item that goes on from its lead-in begins in lower case, where the language can."""
    first, language = WORD.match(text), source.target_language
    begins_low = (own := WORD.match(source.text)) and own[0].islower()
    is_raised = begins_low and first and first[0].istitle() and first[0] not in source.text
    if is_raised and not language.keeps_capital(text):
        yield Edit(Span(0, 1), text[0].lower())


def _touches(edit: Span, kept: Span) -> bool:
    return edit.overlaps(kept) or kept.start < edit.start < kept.end


def check_style(
    source: Source, text: str, verdict: Verdict, alignment: Alignment | None = None
) -> Iterator[Finding]:
    """A person's translation is held to what was asked for, and to its locale's spelling."""
    style = source.style
    rules: tuple[Rule, ...] = ("address", "instructions")
    for rule in rules:
        if getattr(style, rule) and (breach := breach_of(rule, source, text, verdict, alignment)):
            yield as_finding(rule, breach, text, style)
    yield from check_replacements(source, text, verdict)
    if style.is_guide or source.target_language.typography.letters:
        yield from check_typography(source, text, verdict, None if style.is_guide else "spelling")


def check_replacements(source: Source, text: str, verdict: Verdict) -> Iterator[Finding]:
    for breach, new in replacements(source, text, verdict) if source.style.replacements else ():
        message = f"“{breach.span.of(text)}”: the style has “{new}” for it"
        yield Finding("style", "warning", message, target=breach.span)


def check_typography(
    source: Source, text: str, verdict: Verdict, only: str | None
) -> Iterator[Finding]:
    """One finding for each rule. Any no-break space will do for another."""
    seen = set[str]()
    for name, edit in typeset(source, text, verdict):
        old, new = (_NO_BREAK.sub("_", one) for one in (edit.span.of(text), edit.text))
        is_free = name == "apostrophes" and not source.style.apostrophe
        if name in seen or only not in (None, name) or old == new or is_free:
            continue
        seen.add(name)
        near = whole_words(
            text, Span(max(edit.span.start - 1, 0), min(edit.span.end + 1, len(text)))
        )
        right = Rewrite(near.of(text), [Edit(edit.span.shifted(-near.start), edit.text)]).text
        note = ", with a no-break space" * ("_" in new)
        message = f"{name}: write “{right.strip()}” for “{near.of(text).strip()}”{note}"
        yield Finding("style", "warning", message, target=near)


def as_standard(source: Source, text: str) -> list[Edit]:
    """Undo a style, so that the other checks read what they know."""
    language = source.target_language
    edits = list(language.standard_spelling(text))
    edits += formats.dates(text, source.text, language.formats.long_date, language)
    decades = formats.decades(text, source.text, "figures", language) if source.numbers else ()
    edits += (edit for edit in decades if not edit.span.of(text)[0].isdigit())
    return edits


def _kept(source: Source, text: str, verdict: Verdict) -> list[Span]:
    terms = (span for use in verdict.terms if not use.match.offered for span in use.spans)
    return [*_literals(source, text, verdict), *terms]


def _literals(source: Source, text: str, verdict: Verdict) -> list[Span]:
    own = {item.span for item in source.protected}
    spans = [anchor.target for anchor in verdict.anchors if anchor.source in own]
    for name in source.names:
        spans += (Span(*one.span()) for one in re.finditer(re.escape(name.of(source.text)), text))
    return spans
