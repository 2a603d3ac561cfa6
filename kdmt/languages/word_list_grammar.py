"""Terms in a language of which at most a word list is known. No ending is guessed or judged."""

import re
from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix

from kdmt.languages.grammar import Lexeme, Occurrence, PartOfSpeech, Slot
from kdmt.languages.morphology import Morphology
from kdmt.text.edits import Edit
from kdmt.text.folding import fold, without_accents
from kdmt.text.phrases import Phrase, inside_word
from kdmt.text.scripts import has_ideographs
from kdmt.text.spans import Span

_SHORTEST_STEM = 4  # letters
_LONGEST_ENDING = 4
_MOST_FORMS = 16  # of a noun that ends like an infinitive: "lugar", "часть"
_NOT_VERBS: frozenset[PartOfSpeech] = frozenset({"noun", "adjective", "adverb"})


class WordListGrammar:
    def __init__(self, morphology: Morphology, infinitive: re.Pattern[str] | None = None) -> None:
        self._infinitive = infinitive
        self._morphology, self._lexicon = morphology, morphology.lexicon
        self._phrases = lru_cache(maxsize=1 << 14)(self._phrase)

    def parts_of_speech(self, term: str) -> frozenset[PartOfSpeech]:
        """Only whether one word is a verb: by its ending, and then by the number of its forms."""
        if not (self._infinitive and term.isalpha()) or term.isupper():
            return frozenset()
        if not self._infinitive.search(word := term.lower()):
            return _NOT_VERBS
        forms = self._lexicon.forms(word)
        return frozenset({"verb"}) if len(forms) > _MOST_FORMS else _NOT_VERBS | {"verb"}

    def lemmas(self, word: str) -> frozenset[str]:
        return frozenset(
            [(self._lexicon.lemma(word) or self._lexicon.lemma(word.lower()) or word).lower()]
        )

    def word_classes(self, word: str) -> frozenset[PartOfSpeech]:
        return frozenset()

    def is_modal(self, word: str) -> bool:
        return False

    def phrase(self, lexeme: Lexeme) -> Phrase:
        return self._phrases(lexeme)

    def _phrase(self, lexeme: Lexeme) -> Phrase:
        term = lexeme.text
        if has_ideographs(term):
            return Phrase.exactly(term)
        words, plural = term.split(), lexeme.plural.split()
        forms = [self._forms(lexeme, at) for at in range(len(words))]
        for listed, form in zip(forms, plural, strict=False):
            listed.append(form)
        joins = self._morphology.compounds and not term.isupper()
        # Where its forms are not known, the ending is the model's to write.
        is_open = term[-1].isalpha() and not term[-1].isupper() and (joins or len(forms[-1]) == 1)
        spellings = tuple(tuple(dict.fromkeys(map(fold, word))) for word in forms)
        return Phrase(spellings, joins and term[0].isalpha(), is_open and self._inflects(words[-1]))

    def _forms(self, lexeme: Lexeme, at: int) -> list[str]:
        """Of one word, the listed one first. One that is listed inflected stays close to that."""
        words = lexeme.text.split()
        word = words[at]
        # Short words in a phrase are articles and prepositions, which do not follow the sentence.
        if not word[-1].isalpha() or (words[1:] and len(word) < 4 and word.islower()):
            return [word]
        if word[-1].isupper():
            return [word, word + "s"]
        lemma, stem = self._lexicon.lemma(word) or word, max(len(word) - 2, 3)
        forms = self._lexicon.forms(lemma)
        close = (f for f in forms if lemma == word or len(commonprefix([f, word])) >= stem)
        return list(dict.fromkeys([word, *close]))

    def _inflects(self, word: str) -> bool:
        return len(word) >= _SHORTEST_STEM or self._morphology.compounds

    def stem(self, lexeme: Lexeme) -> Phrase | None:
        return None

    def plural(self, lexeme: Lexeme) -> str:
        return lexeme.plural or lexeme.text

    def singular(self, term: str) -> str | None:
        return None if self._morphology.inflects else term

    def find(self, lexeme: Lexeme, text: str) -> Iterator[Occurrence]:
        phrase, folded = self.phrase(lexeme), fold(text)
        spans = [
            span
            for span in phrase.find(folded)
            if self._morphology.is_compound_part(text, span)
            and (self._morphology.compounds or not inside_word(text, span.end))
        ]
        others = (
            s for s in self._with_any_ending(lexeme, folded) if not any(map(s.overlaps, spans))
        )
        return map(Occurrence, sorted([*spans, *others]))

    def _with_any_ending(self, lexeme: Lexeme, folded: str) -> Iterator[Span]:
        words = fold(lexeme.text).split()
        if has_ideographs(lexeme.text) or lexeme.text.isupper():
            return
        # An ending may move the stress, and with it an accent: "reacción", "reacciones".
        plain = "".join(without_accents(letter)[:1] or letter for letter in folded)
        for found in _any_ending(tuple(words)).finditer(plain):
            span = Span(*found.span())
            seen = span.of(folded).replace("-", " ").split()
            if not any(map(self._is_other_word, words, seen)):
                yield span

    def _is_other_word(self, listed: str, seen: str) -> bool:
        """The word list knows both, and they are not forms of one word."""
        if not (self._lexicon.lemma(listed) and self._lexicon.lemma(seen)) or seen[:-1] == listed:
            return False
        # It gives a form one lemma, which may be a form itself: "rojas", "roja", "rojo".
        own, other = ({word, *self.lemmas(word)} for word in (listed, seen))
        return own.isdisjoint(other.union(*map(self.lemmas, other)))

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        return None

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        return iter(())

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        return iter(())


@lru_cache(maxsize=1 << 12)
def _any_ending(words: tuple[str, ...]) -> re.Pattern[str]:
    def pattern(word: str) -> str:
        word = "".join(without_accents(letter)[:1] or letter for letter in word)
        if len(word) < _SHORTEST_STEM or not word[-1].isalpha():
            return re.escape(word)
        stem = word[: max(len(word) - 2, _SHORTEST_STEM)]
        return rf"{re.escape(stem)}[^\W\d]{{0,{len(word) - len(stem) + _LONGEST_ENDING}}}"

    return re.compile(rf"(?<!\w){'[ -]'.join(map(pattern, words))}(?!\w)")
