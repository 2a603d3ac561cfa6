"""Whether a phrase that the model built around a term is sound, and close to the draft."""

from collections import Counter
from itertools import pairwise

from kdmt.languages import Language
from kdmt.repair.change import Change, is_name
from kdmt.text.folding import fold
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span
from kdmt.text.tokens import COMPOUND, TOKEN, WORD, spans_of
from kdmt.verify.source import blanked

_PART = 5  # letters
_GAP, _FUNCTION = "", " "


def opens_compound(change: Change) -> bool:
    """Two nouns in a row, where the language and the draft join them: "Grafik Datei"."""
    if not change.language.capitalises_nouns:
        return False
    text, words = change.repair.text, spans_of(COMPOUND, change.repair.text)
    spans = [use.occurrence.span for use in change.new if not is_name(use.match, change.source)]
    others = blanked(text, (anchor.target for anchor in change.repair.verdict.anchors))
    language, before = change.language, pairwise(spans_of(COMPOUND, change.draft.text))
    # Those that stood beside the draft's own word: "im Feld Größe".
    known = {
        word.of(change.draft.text)
        for pair in before
        for word in pair
        if any(one.overlaps(own) for one in pair for own in change.own)
    }
    for pair in pairwise(words):
        one, other = (word.of(text) for word in pair)
        nouns = one[0].isupper() and other[0].isupper() and text[pair[0].end : pair[1].start] == " "
        if nouns and sum(any(map(word.overlaps, spans)) for word in pair) == 1:
            beside = next(word for word in pair if not any(map(word.overlaps, spans))).of(others)
            is_common = language.is_common_noun(language.lexicon.lemma(beside) or beside)
            if is_common and beside not in known:
                return True
    return False


def invents_part(change: Change) -> bool:
    """The rest of the term's compound is new: "Textabsatzstriche" for "Absatzeinzüge"."""
    repair, draft = change.repair, fold(change.draft.text)
    bare = blanked(repair.text, (anchor.target for anchor in repair.verdict.anchors), " ")
    words = [w for w in spans_of(WORD, repair.text) if any(map(w.overlaps, change.written))]
    parts = (fold(part) for word in words for part in WORD.findall(word.of(bare)))
    # Its first and last letters may link it to the term, or be its ending.
    return any(len(part) > _PART and part[1:-2] not in draft for part in parts)


def puts_noun_for_verb(change: Change) -> bool:
    """A noun stands for a verb or an adverb, with no article or preposition to make room for it."""
    draft, language = change.draft, change.language
    added = Counter(WORD.findall(fold(change.rest))) - Counter(WORD.findall(fold(draft.text)))
    if any(map(language.is_function_word, added)):
        return False
    for term in (use.match for use in change.new if use.match.part_of_speech == "noun"):
        if change.source.language.syntax.uses(change.source.text, term.span).keys() == {"verb"}:
            return True
        for span in draft.alignment.words_for(term.span, draft.text, change.profile.aimed)[:1]:
            kinds = language.grammar.word_classes(word := span.of(draft.text))
            is_copy = word in change.source.text or is_name(term, change.source)
            # Where a noun may stand before a noun, it can take an adjective's place.
            fits = kinds == {"adjective"} or ("adjective" in kinds and language.syntax.head_is_last)
            if not is_copy and kinds and "noun" not in kinds and not fits:
                return True
    return False


def leaves_verb_bare(change: Change) -> bool:
    """The infinitive, copied as it is listed, stands for a conjugated verb."""
    draft, grammar = change.draft, change.language.grammar
    for use in (use for use in change.new if use.match.part_of_speech == "verb"):
        for span in draft.alignment.words_for(use.match.span, draft.text, change.profile.aimed)[:1]:
            own = fold(span.of(draft.text)).partition("-")[0]
            written = WORD.findall(fold(use.occurrence.span.of(change.repair.text)))
            is_bare = set(written) <= set(WORD.findall(fold(use.form)))
            is_conjugated = grammar.word_classes(own) == {"verb"} and own not in grammar.lemmas(own)
            if is_bare and is_conjugated and not use.match.is_fixed:
                return True
    return False


def adds_verb(change: Change) -> bool:
    """The draft's own verb is still there: "Nehmen Sie die Nadel nie wiederverwendet"."""
    if not any(u.match.part_of_speech == "verb" and not u.match.is_fixed for u in change.new):
        return False
    gone = Counter(WORD.findall(fold(change.draft.text))) - Counter(WORD.findall(fold(change.rest)))
    kinds = map(change.language.grammar.word_classes, gone)
    return all(
        one == {"adverb"} or (change.language.is_function_word(word) and "verb" not in one)
        for word, one in zip(gone, kinds, strict=True)
    )


def strays(change: Change) -> bool:
    """A built-in term is not exactly where the draft's words for it were, or another word changed.

    The user did not ask for it, so it is not worth any rewording.
    """
    if not all(term.offered and term.part_of_speech != "verb" for term in change.terms):
        return False
    # An article that attends to the term marks no place.
    own = [s for s in change.own if not change.language.is_function_word(s.of(change.draft.text))]
    before = _outline(change.draft.text, own, change.language)
    return before != _outline(change.repair.text, change.written, change.language)


def _outline(text: str, term: list[Span], language: Language) -> list[str]:
    """How its content words and punctuation begin, with one gap for each run of the term's, and
    a mark for each function word that does not lead up to the term."""
    outline: list[str] = []
    for span in reversed([s for s in spans_of(TOKEN, text) if s.of(text) not in "-'’"]):
        is_function_word = language.is_function_word(span.of(text))
        is_term = any(map(span.overlaps, term))
        if not (outline[-1:] == [_GAP] and (is_function_word or is_term)):
            start = fold(span.of(text))[: _PART - 1]
            outline.append(_GAP if is_term else _FUNCTION if is_function_word else start)
    return outline


def misfits(change: Change) -> bool:
    """A built-in term is forced into a place that is not of its kind: a verb into a compound, or
    "nach Markteinführung" after an article."""
    text, draft, language = change.repair.text, change.draft, change.language
    for use in (use for use in change.new if use.match.offered):
        span = use.occurrence.span
        if use.match.part_of_speech == "verb":
            if whole_words(text, span) != span:
                return True
        elif language.is_function_word(use.form.split()[0]):
            before = WORD.findall(text, 0, span.start)[-1:]
            own = draft.alignment.words_for(use.match.span, draft.text, change.profile.aimed)[:1]
            is_noun = any("noun" in language.grammar.word_classes(w.of(draft.text)) for w in own)
            if is_noun and all(map(language.is_function_word, before)):
                return True
    return False


def is_plain(change: Change) -> bool:
    """Whether whole words, and no verb, took the place of as many. The grammar is sure of that."""
    text = change.repair.text
    words = spans_of(COMPOUND, text)
    for use in change.new:
        in_compound = any(
            word != use.target and word.contains(use.occurrence.span) for word in words
        )
        if in_compound or (use.match.part_of_speech == "verb" and not use.match.is_fixed):
            return False
    return len(words) >= len(COMPOUND.findall(change.draft.text)) - 1


def rewords(change: Change) -> bool:
    """A sound repair that still deserves a look: the model built another phrase around the term."""
    if any(use.match.part_of_speech == "verb" and not use.match.is_fixed for use in change.new):
        return True
    kept = blanked(change.draft.text, change.own, " ")
    before, after = (len(COMPOUND.findall(text)) for text in (kept, change.rest))
    return after - before > 1 + len(change.neighbours) + sum(
        map(change.language.is_function_word, (s.of(change.draft.text) for s in change.own))
    )
