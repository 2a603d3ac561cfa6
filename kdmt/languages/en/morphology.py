"""English inflection and spelling."""

import re
from typing import ClassVar

from kdmt.languages.en.lexicon import analyses
from kdmt.languages.morphology import (
    ADJECTIVE,
    PLURAL,
    SINGULAR,
    VERB,
    Bases,
    Morphology,
    endings,
    undone,
)
from kdmt.languages.tables import word_set
from kdmt.text.folding import fold_fully, without_accents

_PLURALS = endings(
    "s: ies:y ses:s xes:x zes:z ches:ch shes:sh oes:o ses:sis xes:xis lves:lf ives:ife eaves:eaf "
    "ices:ex ices:ix nges:nx itides:itis mata:ma ae:a men:man children:child"
)
_LATIN_PLURALS = endings("i:us a:um")
# These look like plurals of another word, and mean something else.
_NOT_PLURAL = word_set(
    "news means goods lens odds customs premises pants shorts tights glasses spectacles species "
    "series caries rabies scabies measles mumps shingles hives rickets bellows pliers mains "
    "earnings savings surroundings proceedings remains thanks always perhaps sometimes besides "
    "physics genetics economics electronics mechanics dynamics optics ethics politics logistics "
    "pediatrics paediatrics obstetrics geriatrics pharmacokinetics pharmacodynamics kinetics "
    "acoustics mathematics media cornea omen amen semen lumen stamen canvas corps chaos upwards "
    "downwards backwards forwards inwards outwards basics"
)
_BE = word_set("am is are was were been being")  # the lexicon has no auxiliaries
_VERBS = endings("ed: ed:e ied:y ing: ing:e ying:ie")
_DOUBLED = re.compile(r"(.+([bdglmnprt]))\2(?:ed|ing)")
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"ae(?=m|sth|di|tio|c[aeou])", "e"),
        (r"^oe(?=[ds])|(?<=rrh)oe|(?<=pn)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)", "e"),
        (r"(?<=...)our$", "or"),
        (r"(?<=...[iy])s(?=(e|ed|er|ing|ation)$)", "z"),
        (r"(?<=..[tb])re$", "er"),
    ]
]
_LEARNED_ENDING = re.compile(
    r"(?:ion|al|ic|ive|ity|en[tc]e?|an[tc]e?|ous|ate|ine|is[em]|or|ar|y|a)s?$"
)


class EnglishMorphology(Morphology):
    inflects_adjectives = False
    # Diseases that read as the plural of a word even in a heading, where case tells nothing.
    plural_looking_acronyms = word_set("AIDS SIDS SARS MERS ARDS")
    learned_ending = _LEARNED_ENDING
    stem_endings: ClassVar = endings("s: es: ies:y ied:y d: ed: ing: ing:e ly: er: est:")

    def _key(self, word: str) -> str:
        """English drops accents at will."""
        key = without_accents(fold_fully(word))
        for pattern, american in _BRITISH:
            key = pattern.sub(american, key)
        return key

    def _bases(self, word: str) -> Bases:
        word = fold_fully(word)
        if word in _BE:
            yield "be", VERB
        for one in analyses(word):
            if one.part_of_speech == "verb":
                yield one.lemma, VERB
            elif one.part_of_speech != "noun":
                yield one.lemma, ADJECTIVE
            elif word not in _NOT_PLURAL and word not in self._function_words:
                yield one.lemma, PLURAL
        if word in self._function_words:
            return
        # Technical text makes plurals and verbs that no lexicon has.
        if word not in _NOT_PLURAL and not word.endswith("ss"):
            yield from undone(word, _PLURALS, PLURAL)
            yield from undone(word, _LATIN_PLURALS, PLURAL, stem=4)
        if not any(one.part_of_speech == "verb" for one in analyses(word)):
            yield from undone(word, _VERBS, VERB)
            if doubled := _DOUBLED.fullmatch(word):
                yield doubled[1], VERB

    def _last_word_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """The plural too: "side effect" is the listed "side effects".

        Alone, a listed plural is too often another word: arms, drops, goods.
        """
        forms, own = self.base_forms(token), self.key(token)
        if len(own) < 3 or not own.isalpha() or own in self._function_words:
            return forms
        regular = own + "es" if own.endswith(("s", "x", "z", "ch", "sh")) else own + "s"
        plural = re.sub("(?<=[^aeiou])ys$", "ies", regular)
        return forms if plural in _NOT_PLURAL else (*forms, (plural, SINGULAR))

    def may_continue(self, key: str, form: int, token: str) -> bool:
        """Only the head inflects: "cases of flu", but "arms control" is not "arm control"."""
        words = (*key.split()[1:], token.lower())
        return form != PLURAL or any(not w.isalpha() or w in self._function_words for w in words)

    def without_helper(self, words: list[str]) -> list[str]:
        """As in "is usually based on", and "a dose based on weight"."""
        is_passive = words[2:] and any(one.form == "participle" for one in analyses(words[1]))
        return words[1:] if is_passive and words[0].lower() == "be" else words

    def has_adjective(self, term: str) -> bool:
        return False

    def is_inside_word(self, text: str, at: int) -> bool:
        return text.startswith(("n't", "n’t"), at - 1)

    def free_before(self, back: str, all_caps: bool) -> bool:
        return self._is_content_word(back, all_caps)
