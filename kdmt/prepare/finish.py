"""From the model's tokens to real text: placeholders, letters, spellings and separators."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kdmt.model.prompts.vocabulary import PromptVocabulary
from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.casing import raised, restored
from kdmt.prepare.chatter import ANSWER, is_answer, trimmed
from kdmt.prepare.draft import Draft
from kdmt.prepare.letters import restore_letters, restore_term
from kdmt.prepare.lexical import by_lexicon
from kdmt.prepare.model_input import ModelInput
from kdmt.prepare.placeholders import Placeholder
from kdmt.prepare.polish import polished
from kdmt.search import Output
from kdmt.text.alignment import Alignment
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.phrases import inside_word, padded, whole_words
from kdmt.text.scripts import WIDE_STOPS, has_ideographs
from kdmt.text.spans import Span
from kdmt.verify import Finding, Source, Verdict
from kdmt.verify.pairing import pair_up


def finish(model_input: ModelInput, output: Output, vocabulary: Vocabulary) -> Draft:
    source = model_input.source
    text, offsets = vocabulary.decode(output.tokens[:-1])
    pieces = np.array(offsets, np.intp).reshape(-1, 2)
    alignment = Alignment(
        model_input.pieces, pieces, output.attention[:-1], model_input.request.settings.profile
    )
    draft = Draft(
        text,
        alignment,
        Verdict(),
        output.tokens[:-1],
        output.log_probs,
        model_input=model_input,
    )
    if output.cut:
        cut = Finding("omission", "error", "the model did not come to an end")
        draft = replace(draft, doubts=(cut,))
    elif (
        alignment.profile.attends
        and len(seen := output.attention[:, model_input.request.words].max(0)) > 5
        and seen.mean() < alignment.profile.recited
    ):
        recited = Finding("invention", "error", "the translation has little to do with its source")
        draft = replace(draft, doubts=(recited,))

    if isinstance(vocabulary, PromptVocabulary):
        draft = draft.edited(trimmed(source, draft.text))
    if not alignment.profile.attends:
        draft = replace(draft, alignment=by_lexicon(source, draft.text, draft.alignment))
    draft = draft.edited(_term_letters(source, draft.text, vocabulary))
    known = " ".join([source.text, *(form for term in source.terms for form in term.targets)])
    draft = draft.edited(
        restore_letters(draft.text, source.target_language, vocabulary.writes, known)
    )
    if model_input.placeholders or model_input.all_caps:
        edits, lost = _restore(model_input, draft)
        capitals = raised(draft.text, source) if model_input.all_caps else ()
        draft = replace(draft.edited([*edits, *capitals]), lost=lost)
    if model_input.framing.lower_case and not model_input.all_caps:
        draft = draft.edited(restored(draft.text, source))
    if opening := _opening(source, draft.text):
        draft = replace(draft.edited([opening]), ragged=True)
    if isinstance(vocabulary, PromptVocabulary) and (draft.doubts or is_answer(source, draft.text)):
        draft = replace(draft, doubts=(ANSWER,))
    return polished(draft.verified(source), model_input)


def _opening(source: Source, text: str) -> Edit | None:
    """Begin as the source does: with no stray dash, and with its capital."""
    found = re.match(r"([-–—,;: ]*)([^\W\d_])(\w*)", text)
    if not found or not source.text[0].isalpha():
        return None
    word = found[2] + found[3]
    capital = source.text[0].isupper() or source.text.endswith(WIDE_STOPS)
    plain = word.islower() and word not in source.text and capital
    if not (found[1] or plain):
        return None
    return Edit(Span(0, found.end(2)), found[2].upper() if plain else found[2])


def _term_letters(source: Source, text: str, vocabulary: Vocabulary) -> Iterator[Edit]:
    for term in source.terms:
        for form in term.targets:
            phrase = term.phrase(form, source.target_language)
            letters = set(form).union(*(spelling for word in phrase.words for spelling in word))
            if not all(map(vocabulary.writes, letters)):
                yield from restore_term(
                    text, phrase, form, source.target_language, vocabulary.writes
                )


def _restore(model_input: ModelInput, draft: Draft) -> tuple[list[Edit], tuple[Placeholder, ...]]:
    text, edits, lost = draft.text, list[Edit](), []
    placeholders = [
        placeholder
        for placeholder in model_input.placeholders
        if placeholder.shown and placeholder.restored is not None
    ]
    options = [list(_occurrences(placeholder.shown, text)) for placeholder in placeholders]
    places = pair_up([placeholder.span for placeholder in placeholders], options, draft.alignment)
    for placeholder, spans, place in zip(placeholders, options, places, strict=True):
        spare = [span for span in spans if span not in places]
        if place is None or spare:
            lost.append(placeholder)
        left, right = placeholder.touches(model_input.source.text)
        for span in filter(None, [place, *spare]):
            start = span.start - (left and text[: span.start].endswith(" "))
            end = span.end + (right and text[span.end :].startswith(" "))
            taken = any(edit.span.overlaps(Span(start, end)) for edit in edits)
            edits.append(
                Edit(Span(span.start if taken else start, end), placeholder.restored or "")
            )
    for placeholder in model_input.placeholders:
        if not placeholder.shown and placeholder.restored:
            edits.append(
                after_neighbour(model_input.source, draft, placeholder.span, placeholder.restored)
            )
    return edits, tuple(lost)


def _occurrences(shown: str, text: str) -> Iterator[Span]:
    """Its occurrences that are no part of a longer word or number. A code may take an ending."""
    rule = re.escape(fold(shown))
    if shown.isdigit():
        rule = rf"(?<![\dx])(?<!\d[.,]){rule}(?![.,]?\d)"
    for found in re.finditer(rule + r"(?!\d)" * shown[-1].isdigit(), fold(text)):
        start, end = found.span()
        starts = shown[0].isdigit() or not inside_word(text, start) or text[start - 1].isdigit()
        if starts and (shown[-1].isdigit() or not inside_word(text, end)):
            yield Span(start, end)


def after_neighbour(source: Source, draft: Draft, span: Span, text: str) -> Edit:
    """Insert `text` after the translation of the word that `span` follows in the source."""
    before = source.text[: span.start].rstrip()
    if not before:
        return Edit(Span(0, 0), text + " " * source.text[span.end :].startswith(" "))
    word = whole_words(source.text, Span(len(before) - 1, len(before)))
    end = whole_words(draft.text, draft.alignment.counterpart(word)).end
    # Not inside a number or a code.
    end += len(re.match(r"(?:[.,-]\w*\d\w*)*", draft.text[end:], re.ASCII)[0])  # type: ignore[index]
    place, text = Span(end, end), source.text[len(before) : span.start] + text
    return Edit(place, padded(draft.text, place, text) if has_ideographs(source.text) else text)
