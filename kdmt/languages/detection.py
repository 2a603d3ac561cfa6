"""Whether a text is written in the language that it was to be translated into."""

from collections.abc import Iterable

from kdmt.languages.language import Language
from kdmt.text.scripts import is_ideograph
from kdmt.text.tokens import WORD

_MAJORITY = 3  # words of the target language for each of the source language
_ACRONYM = 4  # letters, up to which a word in capitals belongs to no language


def is_in_target_language(text: str, source: Language, target: Language) -> bool:
    """By the words that only one of the two has. In doubt, it is not."""
    if source.code == target.code or (source.ideographic and target.ideographic):
        return False
    words = [word for word in WORD.findall(text) if len(word) > 1 or not word.isascii()]
    words = [word for word in words if len(word) > _ACRONYM or text.isupper() >= word.isupper()]
    # Word lists hold many loan words, so a function word counts even if the other list has it.
    grammar, marks = _function_words(words, source, target), _function_words(words, target, source)
    if len(grammar) * (_MAJORITY + 1) > len(words):  # most sentences are settled here
        return False
    marks = [word for word in marks if word.islower() or not _has(source, word)]
    foreign = [w for w in words if w in marks or (not _has(source, w) and _has(target, w))]
    if len(foreign) < 2 and all(_has(source, word) for word in foreign):  # "die" is English too
        is_particle = bool(marks) and len(marks[0]) == 2 and not grammar
        return is_particle and len(words) > 2 and all(_has(target, word) for word in words)
    own = [w for w in words if w in grammar or (_has(source, w) and not _has(target, w))]
    # A word with a capital may be a name, in either language.
    plain = [word for word in foreign if not word[0].isupper()]
    named = not target.capitalises_nouns and words[0] not in foreign and not text.isupper()
    if named and set(plain) <= set(marks) and _has(source, words[0]):
        return False  # "Contact Société de Produits"
    if not own:
        accented = not all(map(str.isascii, plain))
        return 2 * len(foreign) > len(words) or accented or bool(plain and foreign[1:])
    against = sum(1 if w == words[0] or w.islower() or w in grammar else 0.5 for w in own)
    unlisted = sum(not _has(target, word) for word in words)
    return len(plain) + (words[0] in foreign) >= _MAJORITY * against and 2 * unlisted < len(words)


def is_reversed(pairs: Iterable[tuple[str, str]], source: Language, target: Language) -> bool:
    """Whether pairs of terms have the target language first. In doubt, they have not."""
    leanings = [
        _leaning(first, source, target) - _leaning(second, source, target)
        for first, second in pairs
    ]
    against = sum(leaning < 0 for leaning in leanings)
    return sum(leaning for leaning in leanings if leaning > 0) >= 2 + _MAJORITY * against


def _leaning(text: str, source: Language, target: Language) -> int:
    """1 if more of its words belong to the target language alone, and -1 for the source."""
    votes = sum(_has(target, word) - _has(source, word) for word in WORD.findall(text))
    return (votes > 0) - (votes < 0)


def _function_words(words: list[str], language: Language, other: Language) -> list[str]:
    return [w for w in words if language.is_function_word(w) and not other.is_function_word(w)]


def _has(language: Language, word: str) -> bool:
    if is_ideograph(word):
        return language.ideographic
    return language.is_function_word(word) or language.lexicon.is_word(word)
