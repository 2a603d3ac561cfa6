"""Target terms written into the source. The model copies them and builds its grammar on them."""

import re
from collections.abc import Iterator

import regex

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import Draft
from kdmt.text.edits import Edit
from kdmt.text.scripts import IDEOGRAPH_RUN, has_ideographs, is_ideograph
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, WORD, spans_of
from kdmt.verify import Source

_WORD_BEFORE = regex.compile(f"({WORD.pattern})[ -]$", regex.V1)
_WORD_AFTER = regex.compile(f"[ -]({WORD.pattern})", regex.V1)


def own_words(draft: Draft, span: Span, least: float | None = None) -> Iterator[Span]:
    """The words that the model wrote for a part of the source, by this share of attention."""
    aimed = draft.alignment.pieces_for(span, least or draft.alignment.profile.aimed)
    for word in spans_of(COMPOUND, draft.text):
        if any(map(word.overlaps, aimed)) and WORD.search(draft.text, word.start, word.end):
            yield word
    if has_ideographs(draft.text):  # there, a word is as far as the attention goes
        inside = {at for piece in aimed for at in range(piece.start, piece.end)}
        shown = "".join(c if at in inside else " " for at, c in enumerate(draft.text))
        yield from (Span(*run.span()) for run in IDEOGRAPH_RUN.finditer(shown))


def term_hint(term: TermMatch, form: str, source: Source, vocabulary: Vocabulary) -> Edit | None:
    """None if the model could not read it, as one for English input cannot read Chinese."""
    hint = plain_hint(term, form, source)
    if not all(map(vocabulary.reads, filter(is_ideograph, hint))):
        return None
    if has_ideographs(source.text):  # two terms in a row must not become one word
        before, after = source.text[: term.span.start][-1:], source.text[term.span.end :][:1]
        hint = " " * before.isalnum() + hint + " " * after.isalnum()
    return Edit(term.span, hint)


def plain_hint(term: TermMatch, form: str, source: Source) -> str:
    """A form in the number and letter case that the sentence has."""
    seen, language = term.span.of(source.text), source.target_language
    if term.keep:
        return form
    hint = language.morphology.plural(form) if term.plural else form
    if hint[1:2].isupper():
        return hint
    if seen[0].isupper() and not re.search(r"\w", source.text[: term.span.start]):
        return hint[0].upper() + hint[1:]
    # Some glossaries capitalise every entry.
    listed = term.source[0].isupper() and seen[0].islower() and not language.capitalises_nouns
    return hint[0].lower() + hint[1:] if listed else hint


def compound_hint(term: TermMatch, form: str, source: Source, draft: Draft) -> Edit | None:
    """Where the draft joined its own word to a neighbour's, that compound with the term in it.

    Given "starting Gabe", a model writes two words. Given "Anfangsgabe", it writes that.
    """
    language, share = source.target_language, draft.alignment.share
    if not (language.capitalises_nouns and form.istitle() and form.isalpha()):
        return None
    before = _WORD_BEFORE.search(source.text[: term.span.start])
    after = _WORD_AFTER.match(source.text, term.span.end)
    taken = [t.span for t in source.terms if t != term] + [p.span for p in source.protected]
    options: list[tuple[float, Edit]] = []
    for own in own_words(draft, term.span):
        word = own.of(draft.text)
        for at in language.morphology.joints(word) if word[0].isupper() else ():
            front, back = Span(own.start, own.start + at), Span(own.start + at, own.end)
            hyphen = "-" * (word[at - 1] == "-")
            if before:
                other, head = Span(*before.span(1)), plain_hint(term, form, source)
                edit = Edit(
                    Span(other.start, term.span.end), word[:at] + (head if hyphen else head.lower())
                )
                options.append((min(share(other, front), share(term.span, back)), edit))
            if after:
                other = Span(*after.span(1))
                edit = Edit(
                    Span(term.span.start, other.end),
                    language.morphology.linked(form) + hyphen + word[at:],
                )
                options.append((min(share(term.span, front), share(other, back)), edit))
    free = [option for option in options if not any(map(option[1].span.overlaps, taken))]
    fit, edit_or_none = max(free, default=(0.0, None))
    return edit_or_none if fit > draft.alignment.profile.linked else None
