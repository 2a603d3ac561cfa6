"""How words inflect: from a term to its forms, and from a word back to the terms it may be.

This class serves any language by its lexicon alone. A language's subclass adds its rules.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from os.path import commonprefix
from typing import ClassVar

from kdmt.languages.lexicon import Lexicon
from kdmt.languages.tables import NEVER
from kdmt.text.folding import fold, fold_fully
from kdmt.text.phrases import Phrase, inside_word
from kdmt.text.scripts import has_ideographs
from kdmt.text.spans import Span

# Kinds of form, as bits, since each word of a term may be inflected. Lower is closer.
SAME, PLURAL, CASE, ADJECTIVE, VERB = 0, 1, 2, 4, 8
SINGULAR = 16  # of a term that is listed in the plural

Bases = Iterator[tuple[str, int]]  # words that another may be a form of, and the kind of form
Endings = list[tuple[str, str]]

# Before a hyphen, these leave the meaning of the next word alone: "low-dose", "post-COVID".
_MODIFIERS = frozenset({"high", "low", "single", "multiple", "pre", "post", "per"})
BOUND_PREFIXES = frozenset({"anti", "non", "semi", "pseudo", "ex", "co"})


def endings(pairs: str) -> Endings:
    """Read `ending:replacement` pairs."""
    return [(seen, base) for seen, _, base in (pair.partition(":") for pair in pairs.split())]


def undone(word: str, rules: Endings, form: int, stem: int = 2) -> Bases:
    for ending, replacement in rules:
        if word.endswith(ending) and len(word) - len(ending) >= stem:
            yield word[: len(word) - len(ending)] + replacement, form


class Morphology:
    # For words that the lexicon lacks: an ending, and what it may become.
    guessed_endings: ClassVar[Mapping[str, str]] = {}
    compounds = False  # it writes compounds as one word
    infinitive = NEVER
    article_before = NEVER  # matches at the end of folded text
    # A last piece that shows gender and number far from its noun, and the pieces that add them.
    agreeing_piece = NEVER
    agreeing_endings: tuple[str, ...] = ()
    inflects_adjectives = True  # for their noun
    has_bare_adjective = True  # a corpus is likely to show an adjective with no ending too
    learned_ending = NEVER  # of words that other languages are likely to share
    stem_endings: ClassVar[Endings] = []  # roughly, from a word to its dictionary form
    plural_endings = ("s", "es")
    plural_looking_acronyms: frozenset[str] = frozenset()

    def __init__(self, code: str, function_words: frozenset[str]) -> None:
        self.lexicon = Lexicon(code)
        self._function_words = function_words
        self.key = lru_cache(maxsize=1 << 16)(self._key)
        self.base_forms = lru_cache(maxsize=1 << 16)(self._base_forms)
        self.last_word_forms = lru_cache(maxsize=1 << 16)(self._last_word_forms)
        self.phrase = lru_cache(maxsize=1 << 14)(self._phrase)
        self.plural = lru_cache(maxsize=1 << 12)(self._plural)

    # From running text to listed terms.

    def _key(self, word: str) -> str:
        """The spelling under which a word is looked up."""
        return fold_fully(word)

    def _base_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """Each key that the token may stand for, with the kind of form; its own key comes first.

        This undoes inflection only, never derivation, so "nursing" reaches no noun "nurse".
        """
        own, word = self.key(token), fold_fully(token)
        found = {(own, SAME): None}
        for base, form in self._bases(word) if len(word) > 1 and word.isalpha() else ():
            if (key := self.key(base)) != own:
                found[key, form] = None
        return tuple(found)

    def _bases(self, word: str) -> Bases:
        if lemma := self.lexicon.lemma(word) or self.lexicon.lemma(word.capitalize()):
            yield fold_fully(lemma), CASE

    def _last_word_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """`base_forms`, for a word after a phrase's first."""
        return self.base_forms(token)

    def may_continue(self, key: str, form: int, token: str) -> bool:
        """Whether a phrase that begins with `key` in this form may go on with `token`."""
        return True

    def looks_like_verb(self, term: str) -> bool:
        return bool(self.infinitive.fullmatch(term))

    def has_adjective(self, term: str) -> bool:
        """Whether a word of a term with no part of speech may take an adjective's ending."""
        return " " in term

    def same_accents(self, listed: str, seen: str) -> bool:
        """For two words with one key: whether their accents let them be one word."""
        return True

    def is_inside_word(self, text: str, at: int) -> bool:
        """Whether a word goes on at `at`, where its letters end."""
        return False

    def free_after(self, front: str, term: str) -> bool:
        """Whether a term keeps its meaning after `front` and a hyphen: not in "X-ray"."""
        is_name = term[0].isupper() and fold_fully(front) in BOUND_PREFIXES
        return is_name or fold_fully(front) in _MODIFIERS

    def free_before(self, back: str, all_caps: bool) -> bool:
        """Likewise before a hyphen and `back`: in "toussez-vous", but not in "sage-femme"."""
        return back.lower() in self._function_words

    def _is_content_word(self, word: str, all_caps: bool) -> bool:
        is_word = len(word) > 2 and word.isalpha() and (word[1:].islower() or all_caps)
        return is_word and word.lower() not in self._function_words

    # From a term to its forms.

    def _phrase(self, term: str, keep: bool = False) -> Phrase:
        """A term with its inflections, free to join a compound where the language has them."""
        return Phrase.exactly(term) if keep or has_ideographs(term) else self._inflected(term)

    def _inflected(self, term: str) -> Phrase:
        words = term.split()
        # Short words in a phrase are articles and prepositions, which do not follow the sentence.
        fixed = [len(words) > 1 and len(word) < 4 and word.islower() for word in words]
        spellings = tuple(
            (fold(word),) if stays else self._spellings(word)
            for word, stays in zip(words, fixed, strict=True)
        )
        joins = self.compounds and not term.isupper()
        return Phrase(spellings, joins and term[0].isalpha(), joins and term[-1].isalpha())

    def _spellings(self, word: str) -> tuple[str, ...]:
        if not word[-1].isalpha():
            return (fold(word),)
        if word[-1].isupper():
            return fold(word), fold(word) + "s"
        known = self._listed_forms(word)
        found = [word, self.plural(word), *known]
        for old, new in () if self._is_complete(word, known) else self.guessed_endings.items():
            if word.endswith(old) and len(base := word[: len(word) - len(old)]) > 1:
                ends = (end for end in new.split() if base[-1] + end[0] not in ("ee", "ss"))
                found += [base + end for end in ends]
        found += [form.replace("ß", "ss") for form in found]  # in capitals, and in Switzerland
        return tuple(dict.fromkeys(map(fold, found)))

    def _listed_forms(self, word: str, shortest: bool = False) -> list[str]:
        """A term listed in an inflected form stays close to it. `shortest`: and gets no shorter."""
        front, head = self.split_head(word)
        headword, stem = self.lexicon.lemma(head) or head, max(len(head) - 2, 3)
        return [
            front + form
            for form in self.lexicon.forms(headword)
            if headword == head
            or (len(commonprefix([form, head])) >= stem and len(form) >= len(head) * shortest)
        ]

    def _is_complete(self, word: str, forms: list[str]) -> bool:
        """Whether the lexicon can be trusted to list all of a word's forms."""
        return False

    def split_head(self, word: str) -> tuple[str, str]:
        """A compound's front, and the last part, which inflects, as the lexicon spells it."""
        last = word.rfind("-") + 1
        for start in (last, *(range(last, len(word) - 3) if self.compounds else ())):
            head = word[start:]
            for spelling in (head.capitalize() if word[0].isupper() else head, head.lower()):
                if self.lexicon.lemma(spelling):
                    return word[:start], spelling
        return "", word

    def _plural(self, term: str) -> str:
        """A good guess at a term's plural. It only guides the model, which has the last word."""
        return term

    def singular(self, term: str) -> str | None:
        """The singular of a term in the plural, or the term if it is one. None where unsure."""
        return None

    # Compounds.

    def is_compound_part(self, text: str, span: Span) -> bool:
        """Whether the letters around `span` are words too: `Ventil` is no part of `Ventilator`."""
        return True

    def is_sound_front(self, front: str) -> bool:
        """Whether letters can begin a compound: they are a word, or end in one."""
        return True

    def joints(self, word: str) -> Iterator[int]:
        """Where the last part of a compound may begin."""
        return iter(())

    def linked(self, noun: str) -> str:
        """A noun as it begins a compound."""
        return noun

    # Agreement.

    def wrong_determiners(self, term: str) -> frozenset[str]:
        """Those that cannot stand before the term in the singular, if its gender is clear."""
        return frozenset()

    def follows_article(self, text: str, at: int) -> bool:
        at += text[at : at + 1] == " "
        return bool(self.article_before.search(fold(text[max(at - 60, 0) : at])))

    def disagrees(self, text: str, span: Span, term: str) -> bool:
        """Whether the determiner right before a term in the singular does not fit it."""
        before = re.search(r"(\w+) \w*$", fold(text[max(span.start - 40, 0) : span.start]))
        ends = not (inside_word(text, span.end) or text.startswith("-", span.end))
        return bool(
            before and ends and fold(span.of(text)) == fold(term) and self._misfit(before[1], term)
        )

    def _misfit(self, determiner: str, term: str) -> bool:
        return determiner in self.wrong_determiners(term)


class Uninflected(Morphology):
    """Nouns have no number."""

    def singular(self, term: str) -> str | None:
        return term
