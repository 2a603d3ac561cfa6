"""The forms that a term may take in a translation. The model picks among them."""

from functools import lru_cache
from os.path import commonprefix

from kdmt.text import lexicon
from kdmt.text.folding import fold, without_accents
from kdmt.text.languages import base_language, uses_ideographs
from kdmt.text.phrases import Phrase
from kdmt.text.scripts import has_ideographs

# For words that a lexicon lacks: an ending, and what it may become.
_ENDINGS = {
    "de": {"": "e en er es em n s", "e": "en er es em", "er": "e en es em", "es": "e en er em",
           "in": "innen", "um": "en", "us": "en"},
    "fr": {"": "s e es", "és": "é ée ées", "s": "es", "u": "ux", "al": "aux", "aux": "al ale ales",
           "eux": "euse euses", "if": "ive ives", "el": "elle elles", "en": "enne ennes"},
    "ro": {"": "ul ului i ii ilor uri urile e ele ă a", "ă": "a e ei ele elor i ii",
           "e": "ea a i ii ile ilor ele ei"},
    "es": {"": "s es", "o": "a as os", "ón": "ones"},
    "pt": {"": "s es", "o": "a as os", "ão": "ões"},
    "it": {"o": "a e i", "a": "e", "e": "i"},
    "nl": {"": "e en s"},
    "en": {"": "s es", "y": "ies"},
}  # fmt: skip
_COMPOUNDING = frozenset({"de", "nl", "sv", "da", "no", "nb", "fi", "hu", "et", "is"})
_NUMBER_ONLY = ("fr", "es", "pt")  # nouns have no cases, and a plural in -s
_FRENCH_LINKS = ("de", "du", "des", "à", "au", "aux", "en", "pour", "par", "sans", "sur", "avec")


def capitalises_nouns(language: str) -> bool:
    return base_language(language) in ("de", "lb")


@lru_cache(maxsize=1 << 14)
def term_phrase(term: str, language: str, keep: bool = False) -> Phrase:
    """A term with its inflections, free to join a compound where the language has them."""
    if keep or has_ideographs(term):
        return Phrase.exactly(term)
    words, code = term.split(), base_language(language)
    if len(words) > 1 and code in _NUMBER_ONLY and not _is_verb(words[0], language):
        # A noun's adjectives keep its gender, so the phrase changes in number alone.
        pairs = zip(words, plural(term, language).split(), strict=True)
        return Phrase(tuple(tuple(dict.fromkeys(map(fold, pair))) for pair in pairs), gaps=" ")
    # Short words in a phrase are articles and prepositions, which do not follow the sentence.
    fixed = [len(words) > 1 and len(word) < 4 and word.islower() for word in words]
    spellings = tuple(
        (fold(word),) if stays else _spellings(word, language)
        for word, stays in zip(words, fixed, strict=True)
    )
    compounds = code in _COMPOUNDING and not term.isupper()
    return Phrase(spellings, compounds and term[0].isalpha(), compounds and term[-1].isalpha())


def _is_verb(word: str, language: str) -> bool:
    headword = lexicon.lemma(word.partition("-")[0], language) or ""
    return word in ("se", "s'") or (
        word.endswith(("er", "ir", "re", "ar", "ez"))
        and len(lexicon.forms(headword, language)) > 10
    )


def _spellings(word: str, language: str) -> tuple[str, ...]:
    if not word[-1].isalpha():
        return (fold(word),)
    if word[-1].isupper():
        return fold(word), fold(word) + "s"
    front, head = split_head(word, language)
    headword = lexicon.lemma(head, language) or head
    stem = max(len(head) - 2, 3)
    shortest = len(head) * capitalises_nouns(language)  # "Luk" would begin any compound of "Luke"
    # A term listed in an inflected form stays close to that form.
    known = [
        front + form
        for form in lexicon.forms(headword, language)
        if headword == head or (len(commonprefix([form, head])) >= stem and len(form) >= shortest)
    ]
    found = [word, plural(word, language), *known]
    # Lexicons list a German noun in full, but lack many forms of other words.
    if len(known) < 2 or not (capitalises_nouns(language) and word[0].isupper()):
        for old, new in _ENDINGS.get(base_language(language), {}).items():
            if word.endswith(old) and len(base := word[: len(word) - len(old)]) > 1:
                ends = (end for end in new.split() if base[-1] + end[0] not in ("ee", "ss"))
                found += [base + end for end in ends]
    found += [form.replace("ß", "ss") for form in found]  # in capitals, and in Switzerland
    return tuple(dict.fromkeys(map(fold, found)))


def split_head(word: str, language: str) -> tuple[str, str]:
    """A compound's front, and the last part, which inflects, as the lexicon spells it."""
    last = word.rfind("-") + 1
    starts = range(last, len(word) - 3) if base_language(language) in _COMPOUNDING else ()
    for start in (last, *starts):
        head = word[start:]
        for spelling in (head.capitalize() if word[0].isupper() else head, head.lower()):
            if lexicon.lemma(spelling, language):
                return word[:start], spelling
    return "", word


@lru_cache(maxsize=1 << 12)
def plural(term: str, language: str) -> str:
    """A good guess at a term's plural. It only guides the model, which has the last word."""
    words = term.split()
    if words[-1 if capitalises_nouns(language) else 0][-1].isupper() or not term[0].isalpha():
        return term
    if base_language(language) == "de":
        return " ".join([*words[:-1], _german_plural(words[-1])])
    if base_language(language) in _NUMBER_ONLY:
        for index, word in enumerate(words):
            if word in _FRENCH_LINKS or word[1:2] in ("'", "’"):
                break
            if word.endswith(("al", "eau")) and base_language(language) == "fr":
                words[index] = word[:-1] + "ux"
            elif base_language(language) != "fr" and word[-1] in "lrnd":
                words[index] += "es"
            elif word[-1].islower() and word[-1] not in "sxz":
                words[index] += "s"
    return " ".join(words)


def singular(term: str, language: str) -> str | None:
    """The singular of a term in the plural, or the term if it is one. None where it is unsure."""
    code, words = base_language(language), term.split()
    if uses_ideographs(code) or code == "ko":  # nouns have no number
        return term
    if code == "de":  # an adjective's ending would need the noun's gender
        return german_lemma(term) if len(words) == 1 and term[0].isupper() else None
    if code != "fr":
        return None
    for index, word in enumerate(words):
        if word in _FRENCH_LINKS or word[1:2] in ("'", "’"):
            break
        if word.endswith(("s", "x")) and not word.isupper():
            if not (headword := lexicon.lemma(word.lower(), code)):
                return None
            # The lemma of a feminine adjective is masculine, so only the ending is taken off.
            if headword.endswith("al") and word.endswith("aux"):
                words[index] = word[:-2] + "l"
            elif headword != word.lower():
                words[index] = word[:-1]
    return " ".join(words)


def german_lemma(noun: str) -> str | None:
    front, head = split_head(noun, "de")
    if not (headword := lexicon.lemma(head, "de")):
        return None
    return front + (headword.lower() if noun[len(front)].islower() else headword)


def _german_plural(noun: str) -> str:
    if not (noun[0].isupper() and noun[-1].isalpha()):
        return noun
    front, head = split_head(noun, "de")
    if lexicon.lemma(head, "de") not in (head, None):
        return noun
    known = lexicon.forms(head, "de")
    umlauted = [f for f in known if not f.startswith(head) and without_accents(f).startswith(head)]
    # A plural in -e or -er has a dative in -n; a lone -e is an old singular.
    endings = [e for e in ("er", "e") if head + e in known and head + e + "n" in known]
    endings += [e for e in ("en", "nen", "se") if head + e in known]
    if umlauted:
        guess = min(umlauted, key=len)
    elif head.endswith(("er", "el", "en")):
        guess = head + "n" if head + "n" in known and head + "s" not in known else head
    elif endings:
        guess = head + endings[0]
    elif changed := [f for f in known if f.endswith("en") and not f.startswith(head)]:
        guess = changed[0]
    elif head.endswith("e"):
        guess = head + ("s" if head + "s" in known and head + "n" not in known else "n")
    else:
        guess = head + ("en" if head.endswith(("ung", "eit", "ion", "tät", "aft")) else "s")
    return front + (guess.lower() if noun[len(front)].islower() else guess)
