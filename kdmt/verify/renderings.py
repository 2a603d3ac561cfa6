"""Finding any of a concept's renderings in a translation."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from kdmt.languages import Language
from kdmt.languages.grammar import Lexeme
from kdmt.text.folding import fold, without_accents
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Span
from kdmt.text.tokens import ALPHANUMERIC

_STEM, _ENDING = 4, 2  # letters


class Renderings:
    """Of one translation."""

    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._plain = _plain(text)

    def roughly(self, renderings: Sequence[str]) -> Iterator[Span]:
        """Words that hold a rendering's stem: "geimpft" for "impfen", in any order for a phrase."""
        for rendering in _spellings(tuple(renderings), self._language):
            stems = _stems(rendering, self._language)
            if stems and all(stem in self._plain for stem in stems):
                for found in re.finditer(re.escape(max(stems, key=len)), self._plain):
                    yield whole_words(self._text, Span(*found.span()))

    def is_other_noun(self, span: Span, rendering: str) -> bool:
        """Whether a word only has a noun's stem: "Tablett" for "Tablette", "Dose" for "Dosis"."""
        language, word, last = self._language, span.of(self._text), rendering.split()[-1]
        stem = _plain(language.words.ending.sub("", last))
        start = _plain(word).rfind(stem)
        if start < 0 or _plain(last) in _plain(word) or len(word) - start - len(stem) > _ENDING:
            return False
        head = word[start:].capitalize() if language.capitalises_nouns else word[start:].lower()
        lemmas = language.grammar.lemmas(last)
        # "Tablette" is a plural of "Tablett" too, but is listed as a word of its own.
        lemmas = lemmas & {last.lower()} or lemmas
        is_noun = language.grammar.word_classes(head) == {"noun"}
        return is_noun and lemmas.isdisjoint(language.grammar.lemmas(head))

    def exactly(self, renderings: Sequence[str]) -> Iterator[Span]:
        """Its forms, by the grammar. An abbreviation must have its capitals."""
        for rendering in _spellings(tuple(renderings), self._language):
            if rendering.isupper():
                found = re.finditer(rf"\b{re.escape(rendering)}s?\b", self._text)
                yield from (Span(*one.span()) for one in found)
            elif self._may_stand(rendering):
                yield from (
                    one.span for one in self._language.grammar.find(Lexeme(rendering), self._text)
                )

    def _may_stand(self, rendering: str) -> bool:
        """A quick test, since the grammar would have to work out all the rendering's forms."""
        return all(
            start in self._plain or (word.islower() and word.endswith(self._lemmas))
            for word, start in _long_words(rendering)
        )

    @cached_property
    def _lemmas(self) -> tuple[str, ...]:
        words = set(ALPHANUMERIC.findall(self._text))
        lemmas = (lemma for word in words for lemma in _lemmas_of(word, self._language))
        return tuple(lemma for lemma in lemmas if len(lemma) >= _STEM)

    def all_of(self, renderings: Sequence[str]) -> Iterator[Span]:
        yield from self.roughly(renderings)
        yield from self.exactly(renderings)

    def any_of(self, renderings: Sequence[str]) -> Span | None:
        return next(self.all_of(renderings), None)


def _plain(text: str) -> str:
    """Folded and without accents. Offsets stay."""
    return fold(text) if text.isascii() else fold(text).translate(_UNACCENTED)


class _Unaccented(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = without_accents(chr(code))[:1] or chr(code)
        return self[code]


_UNACCENTED = _Unaccented()


@lru_cache(maxsize=1 << 16)
def _lemmas_of(word: str, language: Language) -> frozenset[str]:
    return frozenset(language.grammar.lemmas(word.lower()))


@lru_cache(maxsize=1 << 14)
def _spellings(renderings: tuple[str, ...], language: Language) -> tuple[str, ...]:
    """With and without ligatures: "cœur" and "coeur"."""
    opened = str.maketrans({ligature: two for two, ligature in language.ligatures.items()})
    return tuple(dict.fromkeys((*renderings, *(one.translate(opened) for one in renderings))))


@lru_cache(maxsize=1 << 15)
def _stems(rendering: str, language: Language) -> tuple[str, ...]:
    """None if its one word is too short to be told from chance letters."""
    words = [w for w in ALPHANUMERIC.findall(rendering) if w.lower() not in language.stop_words]
    if max(map(len, words), default=0) <= _STEM or any(word.isupper() for word in words):
        return ()
    return tuple(
        _plain(language.words.ending.sub("", word) if len(word) > _STEM else word) for word in words
    )


@lru_cache(maxsize=1 << 15)
def _long_words(rendering: str) -> tuple[tuple[str, str], ...]:
    """Each with its first letters, which only a verb changes."""
    words = (word for word in ALPHANUMERIC.findall(rendering) if len(word) >= _STEM)
    return tuple((word, _plain(word[: _STEM - (len(word) <= _STEM + 1)])) for word in words)
