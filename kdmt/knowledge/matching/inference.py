"""What a row's two sides say about it: its part of speech, and whether it is a label."""

from collections.abc import Collection, Set
from typing import get_args

from kdmt.languages import Language
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.syntax import Shares

_USUAL = 0.25  # of the commonest part of speech, from which a row may mean another one too


def stays_as_it_is(text: str, targets: tuple[str, ...]) -> bool:
    """A name that is its own translation does. A word that two languages share still inflects."""
    return targets == (text,) and not (text.islower() and text.replace(" ", "").isalpha())


def infer_parts_of_speech(
    text: str, targets: tuple[str, ...], source: Language, target: Language
) -> frozenset[PartOfSpeech]:
    """What both sides of a row can be: "drop" is a noun beside "goutte". Empty if unclear."""
    if stays_as_it_is(text, targets):
        return frozenset()
    src = frozenset().union(*(listed_as(text, other, source) for other in targets or [text]))
    tgt = frozenset().union(*(listed_as(other, text, target) for other in targets))
    if _may_be_noun(text, tgt, source, target):
        tgt |= {"noun"}
    kinds = src & tgt if src and tgt else tgt or (src if len(src) == 1 else frozenset())
    # An ending made a noun look like something else, or the row is odd.
    if src and tgt and not kinds:
        if target.capitalises_nouns and all(map(str.islower, targets)):
            src = src - {"noun"} or src
        kinds = frozenset({"noun"}) if "noun" in src | tgt else src
    # "patient" and "malade" are both nouns and adjectives, but the row means the usual one.
    usual = source.syntax.usual_uses(text)
    most = max((usual.get(kind, 0.0) for kind in kinds), default=0.0)
    return frozenset(kind for kind in kinds if usual.get(kind, most) >= _USUAL * most)


def _may_be_noun(text: str, kinds: Set[PartOfSpeech], source: Language, target: Language) -> bool:
    """Beside "analgesic", the adjective "antalgique" is a noun too, which a lexicon may lack."""
    is_adjective = kinds == {"adjective"} and not target.capitalises_nouns
    return is_adjective and source.syntax.is_noun_from_adjective(text)


def listed_as(text: str, other_side: str, language: Language) -> frozenset[PartOfSpeech]:
    """What one side of a row can be. Beside "drop", the capital of "Tropfen" is a noun's."""
    kinds = language.grammar.parts_of_speech(text)
    is_noun = language.capitalises_nouns and text[0].isupper() and other_side[0].islower()
    return frozenset({"noun"}) if is_noun and "noun" in kinds else kinds


def likeliest(kinds: Collection[PartOfSpeech], shares: Shares) -> PartOfSpeech | None:
    ordered = (kind for kind in get_args(PartOfSpeech) if kind in kinds)  # a noun wins a tie
    return max(ordered, key=lambda kind: shares.get(kind, 0.0), default=None)


def reads_as_label(text: str, targets: tuple[str, ...], source: Language, target: Language) -> bool:
    """Capitalised on both sides, and no noun or noun phrase."""
    if not (targets and text[0].isupper() and text[1:2].islower()) or targets == (text,):
        return False
    if any(other[0].islower() for other in targets):
        return False
    first, *others = text.lower().split()
    # "Vitamin A" ends in a letter, not in an article.
    if first in source.stop_words or (
        others and len(others[-1]) > 1 and others[-1] in source.stop_words
    ):
        return True
    return not any(_is_noun(text, one, source, target) for one in targets)


def _is_noun(text: str, translation: str, source: Language, target: Language) -> bool:
    first = text.split()[0]
    kinds, usual = target.grammar.parts_of_speech(translation), source.syntax.usual_uses(first)
    own, is_caption = source.grammar.parts_of_speech(first), source.syntax.is_caption(text)
    if source.capitalises_nouns and (whole := source.grammar.parts_of_speech(text)):
        return "noun" in whole and (whole == {"noun"} or source.is_common_noun(text))
    if not kinds:  # the source alone must tell
        is_command = usual.get("verb", 0.0) > 1 - _USUAL and "verb" in own
        return not (is_command or source.is_function_word(first) or is_caption)
    if first == text and (source.is_function_word(text) or (own and "noun" not in own)):
        return False
    if _may_be_noun(text, kinds, source, target):
        return True
    if "noun" not in kinds or kinds == {"noun"}:
        return "noun" in kinds
    if is_caption and kinds - {"noun", "verb"}:  # "First, Erste", "Outside, Außen"
        return False
    # Its capital may make any word look like a noun: "Filter, Filtern", "Top, Oben".
    if target.capitalises_nouns:
        is_other = (own & kinds) - {"noun"} and not ("adjective" in kinds and "noun" in own)
        return target.is_common_noun(translation) or not is_other
    return not is_caption and ("verb" not in kinds or usual.get("verb", 0) <= usual.get("noun", 0))
