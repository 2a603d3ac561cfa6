"""Spelling that search is blind to: capitals, linking letters, separators and punctuation."""

import re
from collections.abc import Iterator
from os.path import commonprefix

from kdmt.languages.numbers import localise
from kdmt.prepare.casing import in_running_text
from kdmt.prepare.draft import Draft
from kdmt.prepare.model_input import ModelInput
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.phrases import inside_word, whole_words, words_of
from kdmt.text.spans import Span
from kdmt.verify import Source, TermUse
from kdmt.verify.numbers import miswritten


def polished(draft: Draft, model_input: ModelInput) -> Draft:
    """It needs a verified draft, to know where the terms and numbers are."""
    source = model_input.source
    edits = [
        *_term_capitals(draft, model_input),
        *_separators(source, draft),
    ]
    edited = draft.edited([*edits, *_punctuation(source, draft)])
    return draft if edited is draft else edited.verified(source)


def _punctuation(source: Source, draft: Draft) -> Iterator[Edit]:
    literal = [item.span for item in source.protected] + [t.span for t in source.terms if t.keep]
    kept = [anchor.target for anchor in draft.verdict.anchors if anchor.source in literal]
    edits = source.target_language.typeset(draft.text)
    return (edit for edit in edits if not any(map(edit.span.overlaps, kept)))


def _term_capitals(draft: Draft, model_input: ModelInput) -> Iterator[Edit]:
    """Search is blind to letter case, so a term gets the glossary's afterwards."""
    text, folded = draft.text, fold(draft.text)
    for use in () if model_input.all_caps else draft.verdict.terms:
        at = use.target.start if use.target else 0
        for word in words_of(use.form and in_running_text(use.match, use.form, model_input.source)):
            if not use.target or (at := folded.find(fold(word[:2]), at, use.target.end)) < 0:
                break
            size = len(commonprefix([fold(word), folded[at : at + len(word)]]))
            # Apostrophes and hyphens stay in the model's typography.
            pairs = zip(word[1:size], text[at + 1 : at + size], strict=True)
            rest = "".join(listed if listed.isalpha() else written for listed, written in pairs)
            wanted = _first_letter(word, text, at, use, model_input.source) + rest
            if (
                wanted != text[at : at + size]
                and not use.match.span.of(model_input.source.text).isupper()
                > use.match.source.isupper()
            ):
                yield Edit(Span(at, at + size), wanted)
            at += size


def _first_letter(word: str, text: str, at: int, use: TermUse, source: Source) -> str:
    term, language = use.match, source.target_language
    nouns, written = language.capitalises_nouns, whole_words(text, Span(at, at + 1)).of(text)
    if inside_word(text, at):
        return text[at]
    if term.label:
        return word[0]
    name = term.keep or term.exact_case or not word[1:].islower()
    if word[0].isupper():  # some glossaries capitalise every entry
        noun = nouns and word == use.form.split()[-1] and not language.grammar.word_classes(written)
        # A phrase may be listed with a capital on its adjective: "Linke Seite".
        is_attribute = (
            nouns and word != use.form.split()[-1] and language.grammar.word_classes(written)
        )
        return word[0] if name or noun or (term.source.islower() and not is_attribute) else text[at]
    opens = not re.search(r"[\w,;] ?$", text[:at])
    # A language that capitalises its nouns may make one of a lone verb.
    may_be_noun = nouns and term.part_of_speech in ("verb", None) and " " not in use.form
    may_be_noun |= language.is_common_noun(written)
    plain = not (opens or may_be_noun) and term.span.of(source.text).islower()
    return word[0] if plain or term.exact_case or (name and not word.islower()) else text[at]


def _separators(source: Source, draft: Draft) -> Iterator[Edit]:
    for src, tgt in draft.verdict.numbers:
        if miswritten(src, tgt):
            yield Edit(tgt.span, localise(src, source.target_language))
