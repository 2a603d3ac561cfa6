"""When a difference in letter case makes another word: "ALL" and "all", "Clear Flow"."""

import unicodedata

from kdmt.languages import Language
from kdmt.text.folding import fold_fully
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN


def in_capitals(sentence: str, span: Span) -> bool:
    """Whether the span is part of a passage in capitals, as opposed to a lone acronym."""
    if not span.of(sentence).isupper():
        return False
    before = sentence[max(0, span.start - 30) : span.start].split()[-1:]
    after = sentence[span.end : span.end + 30].split()[:1]
    return any(
        word.isupper() and (sentence.isupper() or (word.isalpha() and len(word) > 3))
        for word in before + after
    )


def case_fits(
    listed: str,
    seen: str,
    language: Language,
    *,
    is_name: bool,
    capitals: bool,
    translations: tuple[str, ...] = (),
) -> bool:
    """Whether `seen`, which has the letters of `listed` or of a form of it, is that term.

    A name keeps its capitals. `capitals` says that the text around `seen` is in capitals.
    """
    if not language.morphology.same_accents(listed, seen):
        return False
    listed_words, seen_words = TERM_TOKEN.findall(listed), TERM_TOKEN.findall(seen)
    if len(listed_words) != len(seen_words):
        listed_words, seen_words = ["".join(listed_words)], ["".join(seen_words)]
    if len(listed_words) == 1:
        listed, seen = listed_words[0], seen_words[0]
        if _is_acronym(listed) and not _typed_in_capitals(listed, translations):
            return _acronym_fits(listed, seen, language, capitals)
        if seen.isupper() and _is_other_acronym(listed, seen, language, capitals, translations):
            return False
    has_number = any(word.isdigit() for word in listed_words)
    for position, (wanted, word) in enumerate(zip(listed_words, seen_words, strict=True), 1):
        if wanted[0].isupper() and word[0].islower() and not has_number:
            is_noun = (
                language.capitalises_nouns
                and position == len(listed_words)
                and not wanted.isupper()
            )
            is_letter = wanted.isupper() and not listed.isupper()  # "vitamin A", "US market"
            if is_name or is_noun or (is_letter and language.is_function_word(word)):
                return False
    return True


def has_exact_case(listed: str, seen: str) -> bool:
    """An ending does not count, nor the capital that a sentence's first word has."""
    pairs = list(zip(listed, seen, strict=False))[listed.islower() :]
    return all(wanted.isupper() == letter.isupper() for wanted, letter in pairs)


def _is_acronym(word: str) -> bool:
    return word.isupper() or word[1:] != word[1:].lower()


def _typed_in_capitals(listed: str, translations: tuple[str, ...]) -> bool:
    """`VALVE,VENTIL` is a row of ordinary words; `WHO,OMS` and `MELAS,MELAS` are not."""
    return listed.isupper() and any(
        other.isupper() and other != listed and min(len(other), len(listed) + 1) > 4
        for other in translations
    )


def _acronym_fits(listed: str, seen: str, language: Language, capitals: bool) -> bool:
    listed, seen = unicodedata.normalize("NFKC", listed), unicodedata.normalize("NFKC", seen)
    if any(seen == listed + ending for ending in language.morphology.plural_endings):
        return True
    if fold_fully(seen) != fold_fully(listed):
        return False
    if capitals:
        return not language.is_ordinary_word(seen)
    return seen == listed or (len(listed) > 3 and not language.is_ordinary_word(seen))


def _is_other_acronym(
    listed: str, seen: str, language: Language, capitals: bool, translations: tuple[str, ...]
) -> bool:
    """Whether a word in capitals is an acronym that only looks like the listed word."""
    if any(seen in other.upper().split() for other in translations):
        return False  # the entry is that acronym, typed in lower case
    if fold_fully(seen) != fold_fully(listed):
        return seen in language.morphology.plural_looking_acronyms or (
            len(seen) <= 4 and not capitals
        )
    return len(seen) <= 3 and not capitals
