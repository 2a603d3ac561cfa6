"""Letter case. Models translate capitals badly, so those go through in lower case."""

import re
from collections.abc import Iterator

from kdmt.knowledge.matching.match import TermMatch
from kdmt.text.edits import Edit
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD, spans_of
from kdmt.verify import Source


def is_all_caps(source: Source) -> bool:
    """Whether it is in capitals. Units may be in lower case, and acronyms prove nothing."""
    if (
        sum(map(str.islower, source.text[:80])) > sum(map(str.isupper, source.text[:80]))
        and not source.protected
    ):
        return False
    units = [number.whole for number in source.numbers]
    words = [
        w[0]
        for w in WORD.finditer(source.prose)
        if not any(u.contains(Span(*w.span())) for u in units)
    ]
    long = [word for word in words if len(word) > 2]
    return all(map(str.isupper, long)) and any(
        _is_ordinary(word, source, len(words) > 1) for word in long
    )


def _is_ordinary(word: str, source: Source, in_phrase: bool) -> bool:
    if word.lower() in source.language.stop_words:
        return True
    return (
        len(word) > (2 if in_phrase else 3)
        and source.language.lexicon.lemma(word.lower()) is not None
    )


def lowered(source: Source) -> Iterator[Edit]:
    """The ordinary words in lower case, but for the sentence's first letter."""
    shouts = is_all_caps(source)
    for index, word in enumerate(WORD.finditer(source.prose)):
        span = Span(*word.span())
        acronym = any(t.span.overlaps(span) and t.source.isupper() for t in source.terms)
        acronym |= word[0].isupper() and not shouts
        unit = any(number.whole.overlaps(span) for number in source.numbers) and len(word[0]) < 3
        if not (word[0].islower() or acronym or unit) and _is_ordinary(word[0], source, True):
            yield Edit(span, word[0].lower() if index else word[0].capitalize())


def restored(text: str, source: Source) -> Iterator[Edit]:
    """A lowered word that the model only copied is a name, and gets its capital back."""
    names = {edit.text: edit.span.of(source.text) for edit in lowered(source)}
    words = spans_of(WORD, text)
    for at, span in enumerate(words):
        # Alone, it may be a word of both languages.
        copied = sum(other.of(text) in names for other in words[max(at - 1, 0) : at + 2])
        word = span.of(text)
        if word in names and (copied > 1 or not source.target_language.is_ordinary_word(word)):
            yield Edit(span, names[word])


def raised(text: str, source: Source) -> Iterator[Edit]:
    """A translation in capitals, but for what the source itself has in lower case."""
    kept = set(WORD.findall(source.text))
    for word in WORD.finditer(text):
        if word[0] not in kept:
            yield Edit(Span(*word.span()), word[0].upper())


def in_running_text(term: TermMatch, form: str, source: Source) -> str:
    """Without the capital that some glossaries give every entry."""
    language, first = source.target_language, form.split()[0]
    if term.is_fixed or term.exact_case or not (term.source[0].isupper() and first[1:].islower()):
        return form
    opens = not re.search(r"[\w,;] ?$", source.text[: term.span.start])
    if source.text[term.span.start].isupper() and not (opens and language.is_ordinary_word(first)):
        return form
    is_noun = first == form or "adjective" not in language.grammar.word_classes(first)
    if language.capitalises_nouns and term.part_of_speech in ("noun", None) and is_noun:
        return form
    return form[0].lower() + form[1:]
