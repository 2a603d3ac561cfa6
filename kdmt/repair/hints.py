"""Target terms written into the source. The model copies them and builds its grammar on them."""

import re
from collections.abc import Iterator

from kdmt.knowledge import TermMatch
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare import Draft
from kdmt.text.compounds import joints, linked
from kdmt.text.edits import Edit
from kdmt.text.morphology import capitalises_nouns, plural
from kdmt.text.scripts import IDEOGRAPH_RUN, IDEOGRAPHS, has_ideographs, is_ideograph
from kdmt.text.spans import Span
from kdmt.verify import Source

_WORD = re.compile(rf"[^\W\d_{IDEOGRAPHS}]+(?:-[^\W\d_{IDEOGRAPHS}]+)*")
_AIMED = 0.5  # share of attention at which words translate a span


def own_words(draft: Draft, term: TermMatch) -> Iterator[Span]:
    """The words that the model wrote for a term."""
    aimed = draft.alignment.target[draft.alignment.received(term.span) > _AIMED].tolist()
    for word in _WORD.finditer(draft.text):
        if any(start < word.end() and word.start() < end for start, end in aimed):
            yield Span(*word.span())
    if has_ideographs(draft.text):  # there, a word is as far as the attention goes
        inside = {at for piece in aimed for at in range(*piece)}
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
    hint = plural(form, language) if term.plural else form
    if hint[1:2].isupper():
        return hint
    if seen[0].isupper() and not re.search(r"\w", source.text[: term.span.start]):
        return hint[0].upper() + hint[1:]
    # Some glossaries capitalise every entry.
    listed = term.source[0].isupper() and seen[0].islower() and not capitalises_nouns(language)
    return hint[0].lower() + hint[1:] if listed else hint


def compound_hint(term: TermMatch, form: str, source: Source, draft: Draft) -> Edit | None:
    """Where the draft joined its own word to a neighbour's, that compound with the term in it.

    Given "starting Gabe", a model writes two words. Given "Anfangsgabe", it writes that.
    """
    language, share = source.target_language, draft.alignment.share
    if not (capitalises_nouns(language) and form.istitle() and form.isalpha()):
        return None
    before = re.search(r"([^\W\d_]+)[ -]$", source.text[: term.span.start])
    after = re.compile(r"[ -]([^\W\d_]+)").match(source.text, term.span.end)
    taken = [t.span for t in source.terms if t != term] + [p.span for p in source.protected]
    options: list[tuple[float, Edit]] = []
    for own in own_words(draft, term):
        word = own.of(draft.text)
        for at in joints(word, language) if word[0].isupper() else ():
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
                    Span(term.span.start, other.end), linked(form, language) + hyphen + word[at:]
                )
                options.append((min(share(term.span, front), share(other, back)), edit))
    free = [option for option in options if not any(map(option[1].span.overlaps, taken))]
    fit, edit_or_none = max(free, default=(0.0, None))
    return edit_or_none if fit > 0.3 else None
