"""Target terms written into the source. The model copies them and builds its grammar on them."""

import re
from collections.abc import Iterator
from dataclasses import replace

import regex

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import Draft
from kdmt.prepare.casing import in_running_text
from kdmt.text.edits import Edit
from kdmt.text.scripts import IDEOGRAPH_RUN, has_ideographs, is_ideograph
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD
from kdmt.verify import Source

_WORD_BEFORE = regex.compile(f"({WORD.pattern})[ -]$", regex.V1)
_WORD_AFTER = regex.compile(f"[ -]({WORD.pattern})", regex.V1)


def own_words(draft: Draft, span: Span, least: float | None = None) -> Iterator[Span]:
    """The words that the model wrote for a part of the source, by this share of attention."""
    least = least or draft.alignment.profile.aimed
    yield from sorted(draft.alignment.words_for(span, draft.text, least))
    if has_ideographs(draft.text):  # there, a word is as far as the attention goes
        aimed = draft.alignment.pieces_for(span, least)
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
    if term.is_fixed:
        return form
    hint = in_running_text(term, form, source)
    if term.plural:
        hint = source.target_language.grammar.plural(
            replace(term.lexeme(form, source.target_language), text=hint)
        )
    opens = source.text[term.span.start].isupper() and not re.search(
        r"\w", source.text[: term.span.start]
    )
    return (
        hint[0].upper() + hint[1:]
        if opens and hint[1:2].islower() and not term.exact_case
        else hint
    )
