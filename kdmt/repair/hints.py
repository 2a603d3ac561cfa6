"""Target terms written into the source. The model copies them and builds its grammar on them."""

import re
from dataclasses import replace

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.casing import in_running_text
from kdmt.text.edits import Edit
from kdmt.text.scripts import has_ideographs, is_ideograph
from kdmt.verify import Source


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
