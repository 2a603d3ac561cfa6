"""The words of a near match's translation that stand for words which the sentence has lost."""

from dataclasses import dataclass

from kdmt.languages import Language
from kdmt.memory import Adapted
from kdmt.memory.similarity import bases, tokens
from kdmt.prepare import Draft
from kdmt.text.alignment import Alignment
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify import Finding, Source

_MOST_CHANGES = 2  # with more, the match is another sentence, and shares a word by chance
_ENDING = 2  # letters in which two forms of a word may differ


@dataclass(frozen=True, slots=True)
class StaleWord:
    old: str  # in the match's source
    word: str  # in its translation
    count: int  # how often the translation has it
    negation: str = ""  # before it and part of it: "unknown" is "nicht bekannt"

    def places(self, text: str) -> list[Span]:
        return _places(self.word, text)

    def is_kept(self, text: str) -> bool:
        return len(self.places(text)) >= self.count and self.negation in text


def _places(word: str, text: str) -> list[Span]:
    """In any form, if it is long enough to tell."""
    word = word.casefold()
    stem = word[:-_ENDING] if len(word) > 3 * _ENDING else word
    slack = _ENDING * (len(word) > 2 * _ENDING)
    found = ((span, span.of(text).casefold()) for span in spans_of(WORD, text))
    return [s for s, other in found if other.startswith(stem) and len(other) <= len(word) + slack]


def stale_words(source: Source, adapted: Adapted, alignment: Alignment) -> list[StaleWord]:
    """`alignment` is that of the match. A word that only changed its form has not gone."""
    language, target, text = source.language, source.target_language, adapted.target
    present = bases(WORD.findall(source.text), language)
    words = [w for w in spans_of(WORD, text) if w.of(text).lower() not in target.stop_words]
    content = [word for word in words if not target.is_function_word(word.of(text))]
    stale = []
    for gone in adapted.gone:
        old = gone.of(adapted.source)
        if old.isalpha() and old.lower() not in language.stop_words:
            options = words if language.is_function_word(old) else content or words
            shares = {word: alignment.share(gone, word) for word in options}
            least = max([alignment.profile.carried, *shares.values()])
            own = (w for w in options if shares[w] >= min(least, alignment.profile.changed))
            for word in () if present & bases([old], language) else own:
                count, negation = len(_places(word.of(text), text)), _negation(text, word, target)
                stale.append(StaleWord(old, word.of(text), count, negation))
    return stale


def _negation(text: str, word: Span, language: Language) -> str:
    """A word such as "not" just before it, or a prefix with its hyphen."""
    before, rules = (text[: word.start].split() or [""])[-1], language.negation
    denies = any(rule and rule.fullmatch(before) for rule in (rules.outright, rules.indirect))
    return before if denies or before.endswith("-") else ""


def check_stale(
    source: Source, adapted: Adapted, stale: list[StaleWord], draft: Draft
) -> list[Finding]:
    """The model may by itself write the old word for a new one that it does not know."""
    if not 0 < len(adapted.new) <= _MOST_CHANGES or len(stale) > 2 * _MOST_CHANGES:
        return []
    alignment, known = draft.alignment, set(tokens(adapted.target))
    known |= source.target_language.stop_words
    terms = [use.target for use in draft.verdict.terms if use.target]
    findings = []
    for new in (span for span in adapted.new if len(WORD.findall(span.of(source.text))) <= 3):
        linked = alignment.words_for(new, draft.text, alignment.profile.linked)
        own = [word for word in linked if alignment.share(new, word) > alignment.profile.linked]
        kept = [
            (one, place)
            for one in stale
            for place in one.places(draft.text)
            if one.is_kept(draft.text) and place in linked and not any(map(place.overlaps, terms))
        ]
        places = [place for _, place in kept]
        if kept and all(w in places or w.of(draft.text).casefold() in known for w in own):
            one, place = kept[0]
            message = (
                f"“{place.of(draft.text)}” translates “{one.old}” in the memory's match, "
                f"and this sentence has “{new.of(source.text)}”"
            )
            findings.append(Finding("memory", "warning", message, new, place))
    return findings
