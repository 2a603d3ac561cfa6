"""The part of speech of one English word, from its neighbours.

Statistical taggers learn from prose, and take the verb that opens an instruction for a noun or an
adverb. These rules strike out only what the neighbours rule out, and leave the rest open.
"""

from collections.abc import Sequence

from kdmt.languages.en.lexicon import Form, analyses, shares
from kdmt.languages.en.words import WORDS
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.tables import word_set

Kinds = set[PartOfSpeech]

DETERMINERS = word_set("a an the your my our their his its every another no any each whose")
_DEMONSTRATIVES = word_set("this these those all both some several many few other such")
OBJECTS = word_set("it them him her me us you yourself itself themselves")
_SUBJECTS = word_set("i we they he she who")
MODALS = word_set("can cannot could may might must shall should will would")
_BEFORE_INFINITIVE = MODALS | word_set("do does did don doesn didn won please ll")
_BE = word_set("am is are was were be been being isn aren")
_HAVE = word_set("has have had having")
_COPULAS = _BE | word_set("become becomes became remain remains feel feels seem seems stay stays")
_FINITE = (_BE | _HAVE | MODALS | word_set("does did")) - word_set("be been being having")
PREPOSITIONS = word_set(
    """of in on at by for with from into onto under over between during without within against
    through throughout per via about above below after before behind across along near upon"""
)
_ADVERBS = word_set("not t never also always then first now often still just only already again")
_INTENSIFIERS = word_set("very too quite")
_JOINTS = word_set("and or but , : ; ( ) . - – — / ! ? • when while once")
_TAKE_INFINITIVE = word_set(
    """how where what when whether want wants wish need needs able unable order used try tries have
    has had necessary possible impossible important easy sure remember forget you not ready required
    intended designed allowed going likely begin begins start starts continue fail fails failure"""
)
_CLOSED = WORDS.stop | WORDS.closed | PREPOSITIONS
_LIKELY = 0.25  # share of a word's uses, from which a reading needs no strong evidence


def possible(words: Sequence[str], at: int) -> Kinds:
    """What `words[at]` can be. The words are a sentence's tokens, in lower case."""
    kinds = set(shares(words[at]))
    kinds |= {"noun"} if _has(words[at], "ing") else set()  # any gerund may be one
    kinds |= {"adjective"} if _has(words[at], "participle", "ing") else set()
    place = _Place(words, at)
    if len(kinds) > 1:
        kinds = (place.allowed() & kinds) or kinds
    # Before another noun, a noun does an adjective's work, and many languages put one there.
    return kinds | {"adjective"} if "noun" in kinds and _share(place.next, "noun") > 0.5 else kinds


def _has(word: str, *forms: Form, kind: PartOfSpeech = "verb") -> bool:
    return any(one.part_of_speech == kind and one.form in forms for one in analyses(word))


def _share(word: str, *kinds: PartOfSpeech) -> float:
    """Of a content word. One that the lexicon lacks is likely to be a technical noun."""
    if word in _CLOSED or not word[:1].isalpha():
        return 0.0
    known = shares(word) or {"noun": 0.7, "adjective": 0.3}
    return sum(known.get(kind, 0.0) for kind in kinds)


class _Place:
    def __init__(self, words: Sequence[str], at: int) -> None:
        self._words, self._at, self.word = words, at, words[at]
        self.next, self.previous = self._word(at + 1), self._word(at - 1)
        self._left = at - 1  # the last word before it that is no adverb
        while (
            (word := self._word(self._left)) in _ADVERBS
            or _share(word, "adverb") > 0.9
            or word in ("'", "’")
        ):
            self._left -= 1
        self.before = self._word(self._left)

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else "."

    def allowed(self) -> Kinds:
        word, before = self.word, self.before
        if self.previous in _INTENSIFIERS:
            return {"adjective", "adverb"}
        if self.previous == "s" and self._word(self._at - 2) in ("'", "’"):
            return self._in_noun_phrase()
        if before in DETERMINERS:
            return self._in_noun_phrase()
        if before in _SUBJECTS or (before in _BEFORE_INFINITIVE and _has(word, "base")):
            return {"verb"}
        if before in ("you", "it") and self._is_subject(self._left):
            return {"verb"}
        if before in _HAVE and _has(word, "participle") and not _has(word, "base"):
            return {"verb", "adjective"} if self._modifies() else {"verb"}
        if before in _COPULAS:
            return self._after_copula()
        if before in _DEMONSTRATIVES:  # they may be pronouns: "this opens", "these include"
            finite = _has(word, "s" if before == "this" else "base")
            if (
                finite
                and before != "this"
                and not (self._has_object() or before in ("these", "those"))
            ):
                finite = _has(word, "participle")  # "are both set"
            return self._in_noun_phrase() | ({"verb"} if finite else set())
        if before == "to":
            return self._after_to()
        if before in PREPOSITIONS:
            return self._gerund() if _has(word, "ing") else self._in_noun_phrase()
        if before in _JOINTS:
            return self._opening()
        return self._after_content()

    def _is_subject(self, at: int) -> bool:
        """Whether a pronoun is: not in "keep it dry"."""
        before = self._word(at - 1)
        return before not in PREPOSITIONS and before != "to" and _share(before, "verb") < _LIKELY

    def _has_object(self) -> bool:
        """Whether a noun phrase of its own begins right after it."""
        if self.next in ("each", "every"):  # also begins an adverbial: "one dose every day"
            return _share(self._word(self._at + 2), "noun") > 0 and not self._is_time(self._at + 2)
        return self.next in DETERMINERS or self.next in ("them", "him", "yourself", "whether")

    def _is_time(self, at: int) -> bool:
        return self._word(at) in word_set("day week month year morning evening night hour time")

    def _modifies(self) -> bool:
        """Whether the noun phrase may go on after it."""
        at = self._at + 1
        if self.next in (",", "and", "or"):  # "a clean, dry place"
            return _share(self._word(at + 1), "adjective") > 0.5
        return _share(self.next, "noun", "adjective") >= _LIKELY or _has(self.next, "ing")

    def _in_noun_phrase(self) -> Kinds:
        word = self.word
        if _has(word, "ing"):
            return {"noun", "verb", "adjective"} if self._modifies() else {"noun"}
        if _has(word, "participle") and not _has(word, "base"):
            return {"verb", "adjective", "noun"}
        if not self._modifies():
            return {"noun", "adjective"} if _share(word, "adjective") > 0.5 else {"noun"}
        if _share(word, "adjective") > 0.9:
            return {"adjective"}
        return {"noun", "adjective"} if _share(word, "adjective") > 0.05 else {"noun"}

    def _after_copula(self) -> Kinds:
        if _has(self.word, "participle", "past", "ing"):
            return {"verb", "adjective"}
        if _share(self.word, "adjective") > 0.05 and not self._modifies():
            return {"adjective"}
        return self._in_noun_phrase()

    def _after_to(self) -> Kinds:
        if not _has(self.word, "base"):
            return self._gerund() if _has(self.word, "ing") else self._in_noun_phrase()
        governor = self._word(self._left - 1)
        if self._has_object() or self.next in OBJECTS or governor in _TAKE_INFINITIVE:
            return {"verb"}
        return {"verb", *self._in_noun_phrase()}

    def _gerund(self) -> Kinds:
        return (
            {"verb"}
            if self._has_object() or self.next in OBJECTS
            else {"verb", "noun", "adjective"}
        )

    def _opening(self) -> Kinds:
        """At the start of a clause, or of an item in a list."""
        if _has(self.word, "ing"):
            return self._gerund()
        if _has(self.word, "base", "s") and (
            self._has_object() or self.next in ("it", "this", "these")
        ):
            return {"verb"}
        if self.next == "of" or self.next in _FINITE:
            return {"noun"}
        return {"noun", "verb", "adjective", "adverb"}

    def _after_content(self) -> Kinds:
        before, word = self.before, self.word
        if _has(word, "ing"):
            return self._gerund()
        finite = (
            _has(word, "s", "past") or _has(before, "s", kind="noun") or before in ("that", "which")
        )
        if finite and self._has_object() and _share(word, "verb") > 0.05:
            return {"verb"}
        if self.previous[0].isdigit() or _share(self.previous, "adjective") > 0.9:
            # A name may end in either: "Step 2 shows", "Visual Basic returns".
            return self._in_noun_phrase() | ({"verb"} if _share(word, "verb") > 0.5 else set())
        if (self.next == "of" or self.next in _FINITE) and _share(word, "noun") > _LIKELY:
            return {"noun"}
        # After a noun in the singular, a bare verb would not agree.
        singular = _has(before, "base", kind="noun") and _share(before, "noun") > 0.9
        if singular and _has(word, "base") and not _has(word, "past") and not self._has_object():
            return {"noun", "adjective", "adverb"}
        return {"noun", "verb", "adjective", "adverb"}
