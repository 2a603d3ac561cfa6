"""When a difference in letter case makes another word: "ALL" and "all", "Clear Flow"."""

import unicodedata

from kdmt.knowledge.store.keys import TOKEN
from kdmt.text.folding import fold_fully, without_accents
from kdmt.text.spans import Span
from kdmt.text.words import is_function_word, is_ordinary_word

# Diseases that read as the plural of a word even in a heading, where case tells nothing.
_ACRONYMS_IN_S = frozenset({"AIDS", "SIDS", "SARS", "MERS", "ARDS"})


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
    language: str,
    *,
    is_name: bool,
    capitals: bool,
    translations: tuple[str, ...] = (),
) -> bool:
    """Whether `seen`, which has the letters of `listed` or of a form of it, is that term.

    A name keeps its capitals. `capitals` says that the text around `seen` is in capitals.
    """
    if language == "fr" and not _accents_fit(listed, seen):
        return False
    listed_words, seen_words = TOKEN.findall(listed), TOKEN.findall(seen)
    if len(listed_words) != len(seen_words):
        listed_words, seen_words = ["".join(listed_words)], ["".join(seen_words)]
    if len(listed_words) == 1:
        listed, seen = listed_words[0], seen_words[0]
        if _is_acronym(listed) and not _typed_in_capitals(listed, translations):
            return _acronym_fits(listed, seen, language, capitals)
        if seen.isupper() and _is_other_acronym(listed, seen, capitals, translations):
            return False
    has_number = any(word.isdigit() for word in listed_words)
    for position, (wanted, word) in enumerate(zip(listed_words, seen_words, strict=True), 1):
        if wanted[0].isupper() and word[0].islower() and not has_number:
            is_noun = language == "de" and position == len(listed_words) and not wanted.isupper()
            is_letter = wanted.isupper() and not listed.isupper()  # "vitamin A", "US market"
            if is_name or is_noun or (is_letter and is_function_word(word, language)):
                return False
    return True


def _is_acronym(word: str) -> bool:
    return word.isupper() or word[1:] != word[1:].lower()


def _typed_in_capitals(listed: str, translations: tuple[str, ...]) -> bool:
    """`VALVE,VENTIL` is a row of ordinary words; `WHO,OMS` and `MELAS,MELAS` are not."""
    return listed.isupper() and any(
        other.isupper() and other != listed and min(len(other), len(listed) + 1) > 4
        for other in translations
    )


def _acronym_fits(listed: str, seen: str, language: str, capitals: bool) -> bool:
    listed, seen = unicodedata.normalize("NFKC", listed), unicodedata.normalize("NFKC", seen)
    if seen in (listed + "s", listed + "es"):
        return True
    if fold_fully(seen) != fold_fully(listed):
        return False
    if capitals:
        return not is_ordinary_word(seen, language)
    return seen == listed or (len(listed) > 3 and not is_ordinary_word(seen, language))


def _is_other_acronym(
    listed: str, seen: str, capitals: bool, translations: tuple[str, ...]
) -> bool:
    """Whether a word in capitals is an acronym that only looks like the listed word."""
    if any(seen in other.upper().split() for other in translations):
        return False  # the entry is that acronym, typed in lower case
    if fold_fully(seen) != fold_fully(listed):
        return seen in _ACRONYMS_IN_S or (len(seen) <= 4 and not capitals)
    return len(seen) <= 3 and not capitals


def _accents_fit(listed: str, seen: str) -> bool:
    """In French "côte" is not "côté", but a capital may lose its accent."""
    for wanted, letter in zip(listed, unicodedata.normalize("NFC", seen), strict=False):
        if without_accents(fold_fully(wanted)) != without_accents(fold_fully(letter)):
            break
        if wanted != letter and wanted.islower() and letter.islower():
            # The last letter of an infinitive's stem changes: "injecter", "injecté".
            return letter == "é" and listed.endswith("er")
    return True
