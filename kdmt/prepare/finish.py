"""From the model's tokens to real text: stand-ins, letters, spellings and separators."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from os.path import commonprefix

import numpy as np

from kdmt.model.vocabulary import Vocabulary
from kdmt.prepare.capitals import raised
from kdmt.prepare.letters import restore_letters, restore_term
from kdmt.prepare.masks import Mask
from kdmt.prepare.request import Plan, Request
from kdmt.search import Output
from kdmt.text.alignment import Alignment
from kdmt.text.compounds import linked
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import fold
from kdmt.text.morphology import capitalises_nouns, term_phrase
from kdmt.text.numbers import localise
from kdmt.text.phrases import inside_word, whole_words
from kdmt.text.spans import Span
from kdmt.verify import Finding, Source, TermUse, Verdict, verify
from kdmt.verify.numbers import miswritten
from kdmt.verify.pairing import pair_up

# The mean of the most attention that each source token gets. It is above 0.3 in a translation, and
# near 0.1 where a model recites something from its training text.
_UNSEEN = 0.2


@dataclass(frozen=True, slots=True)
class Draft:
    """A finished and verified translation of one sentence."""

    text: str
    alignment: Alignment
    verdict: Verdict
    tokens: tuple[int, ...]  # one for each of the alignment's target pieces
    log_probs: tuple[float, ...]  # of those and the end token
    lost: tuple[Mask, ...] = ()  # stand-ins that the model did not write exactly once
    doubts: tuple[Finding, ...] = ()  # what only the making of it shows
    ragged: bool = False  # it began like the middle of a sentence
    whole: bool = True  # its tokens are one decoding of the sentence
    framing: Plan = field(default_factory=Plan)  # how the source was shown

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.verdict.findings + self.doubts

    @property
    def score(self) -> float:
        return sum(self.log_probs) / len(self.log_probs)

    def edited(self, edits: Iterable[Edit]) -> "Draft":
        """With its text changed. The verdict is then out of date."""
        if not (rewrite := Rewrite(self.text, edits)).edits:
            return self
        return replace(self, text=rewrite.text, alignment=self.alignment.after(rewrite))

    def verified(self, source: Source) -> "Draft":
        return replace(self, verdict=verify(source, self.text, self.alignment))


def finish(request: Request, output: Output, vocabulary: Vocabulary) -> Draft:
    source = request.source
    text, offsets = vocabulary.decode(output.tokens[:-1])
    pieces = np.array(offsets, np.intp).reshape(-1, 2)
    alignment = Alignment(request.pieces, pieces, output.attention[:-1])
    draft = Draft(
        text, alignment, Verdict(), output.tokens[:-1], output.log_probs, framing=request.framing
    )
    if output.cut:
        cut = Finding("omission", "error", "the model did not come to an end")
        draft = replace(draft, doubts=(cut,))
    elif len(seen := output.attention[:, request.job.words].max(0)) > 5 and seen.mean() < _UNSEEN:
        recited = Finding("invention", "error", "the translation has little to do with its source")
        draft = replace(draft, doubts=(recited,))

    draft = draft.edited(_term_letters(source, draft.text, vocabulary))
    known = " ".join([source.text, *(form for term in source.terms for form in term.targets)])
    draft = draft.edited(
        restore_letters(draft.text, source.target_language, vocabulary.writes, known)
    )
    if request.masks or request.shouted:
        edits, lost = _unmask(request, draft)
        capitals = raised(draft.text, source) if request.shouted else ()
        draft = replace(draft.edited([*edits, *capitals]), lost=lost)
    if opening := _opening(source, draft.text):
        draft = replace(draft.edited([opening]), ragged=True)
    draft = draft.verified(source)
    respelled = draft.edited(
        [*_term_capitals(draft, request), *_term_links(draft, request), *_separators(source, draft)]
    )
    return draft if respelled is draft else respelled.verified(source)


def _opening(source: Source, text: str) -> Edit | None:
    """Begin as the source does: with no stray dash, and with its capital."""
    found = re.match(r"([-–—,;: ]*)([^\W\d_])(\w*)", text)
    if not found or not source.text[0].isalpha():
        return None
    word = found[2] + found[3]
    plain = word.islower() and word not in source.text and source.text[0].isupper()
    if not (found[1] or plain):
        return None
    return Edit(Span(0, found.end(2)), found[2].upper() if plain else found[2])


def _term_letters(source: Source, text: str, vocabulary: Vocabulary) -> Iterator[Edit]:
    for term in source.terms:
        for form in term.targets:
            phrase = term_phrase(form, source.target_language, term.keep)
            letters = set(form).union(*(spelling for word in phrase.words for spelling in word))
            if not all(map(vocabulary.writes, letters)):
                yield from restore_term(
                    text, phrase, form, source.target_language, vocabulary.writes
                )


def _unmask(request: Request, draft: Draft) -> tuple[list[Edit], tuple[Mask, ...]]:
    text, edits, lost = draft.text, list[Edit](), []
    masks = [mask for mask in request.masks if mask.stand_in and mask.restored is not None]
    options = [list(_stand_ins(mask.stand_in, text)) for mask in masks]
    places = pair_up([mask.span for mask in masks], options, draft.alignment)
    for mask, spans, place in zip(masks, options, places, strict=True):
        spare = [span for span in spans if span not in places]
        if place is None or spare:
            lost.append(mask)
        left, right = mask.touches(request.source.text)
        for span in filter(None, [place, *spare]):
            start = span.start - (left and text[: span.start].endswith(" "))
            end = span.end + (right and text[span.end :].startswith(" "))
            taken = any(edit.span.overlaps(Span(start, end)) for edit in edits)
            edits.append(Edit(Span(span.start if taken else start, end), mask.restored or ""))
    for mask in request.masks:
        if not mask.stand_in and mask.restored:
            edits.append(after_neighbour(request.source, draft, mask.span, mask.restored))
    return edits, tuple(lost)


def _stand_ins(stand_in: str, text: str) -> Iterator[Span]:
    """Its occurrences that are no part of a longer word or number. A code may take an ending."""
    rule = re.escape(fold(stand_in))
    if stand_in.isdigit():
        rule = rf"(?<![\dx])(?<!\d[.,]){rule}(?![.,]?\d)"
    for found in re.finditer(rule + r"(?!\d)" * stand_in[-1].isdigit(), fold(text)):
        start, end = found.span()
        starts = stand_in[0].isdigit() or not inside_word(text, start) or text[start - 1].isdigit()
        if starts and (stand_in[-1].isdigit() or not inside_word(text, end)):
            yield Span(start, end)


def after_neighbour(source: Source, draft: Draft, span: Span, text: str) -> Edit:
    """Insert `text` after the translation of the word that `span` follows in the source."""
    before = source.text[: span.start].rstrip()
    if not before:
        return Edit(Span(0, 0), text + " " * source.text[span.end :].startswith(" "))
    word = whole_words(source.text, Span(len(before) - 1, len(before)))
    end = whole_words(draft.text, draft.alignment.counterpart(word)).end
    # Not inside a number or a code.
    end += len(re.match(r"(?:[.,-]\w*\d\w*)*", draft.text[end:])[0])  # type: ignore[index]
    return Edit(Span(end, end), source.text[len(before) : span.start] + text)


def _term_capitals(draft: Draft, request: Request) -> Iterator[Edit]:
    """Search is blind to letter case, so a term gets the glossary's afterwards."""
    text, folded = draft.text, fold(draft.text)
    for use in () if request.shouted else draft.verdict.terms:
        at = use.target.start if use.target else 0
        for word in use.form.split():
            if not use.target or (at := folded.find(fold(word[:2]), at, use.target.end)) < 0:
                break
            size = len(commonprefix([fold(word), folded[at : at + len(word)]]))
            # Apostrophes and hyphens stay in the model's typography.
            pairs = zip(word[1:size], text[at + 1 : at + size], strict=True)
            rest = "".join(ours if ours.isalpha() else theirs for ours, theirs in pairs)
            wanted = _first_letter(word, text, at, use, request.source) + rest
            if (
                wanted != text[at : at + size]
                and not use.match.span.of(request.source.text).isupper()
                > use.match.source.isupper()
            ):
                yield Edit(Span(at, at + size), wanted)
            at += size


def _term_links(draft: Draft, request: Request) -> Iterator[Edit]:
    """A forced noun that begins a compound gets its linking letters: `Meldungs-ID`."""
    language = request.source.target_language
    for use in (
        draft.verdict.terms if request.job.constraints and capitalises_nouns(language) else ()
    ):
        span, form = use.target, use.form
        if (
            span
            and form.istitle()
            and not use.match.keep
            and fold(span.of(draft.text)) == fold(form)
        ):
            link, rest = linked(form, language)[len(form) :], draft.text[span.end : span.end + 4]
            if link and re.match(r"-[^\W\d]|[^\W\d]{4}", rest) and not rest.startswith(link):
                yield Edit(Span(span.end, span.end), link)


def _first_letter(word: str, text: str, at: int, use: TermUse, source: Source) -> str:
    term, nouns = use.match, capitalises_nouns(source.target_language)
    if inside_word(text, at):
        return text[at]
    name = term.keep or not word[1:].islower()
    if word[0].isupper():  # some glossaries capitalise every entry
        noun = nouns and word == use.form.split()[-1]
        return word[0] if name or noun or term.source.islower() else text[at]
    opens = not re.search(r"[\w,;] ?$", text[:at])
    # German may make a noun of a lone verb or adjective.
    plain = not (opens or (nouns and word == use.form)) and term.span.of(source.text).islower()
    return word[0] if plain or (name and not word.islower()) else text[at]


def _separators(source: Source, draft: Draft) -> Iterator[Edit]:
    for ours, theirs in draft.verdict.numbers:
        if miswritten(ours, theirs):
            yield Edit(theirs.span, localise(ours, source.target_language))
