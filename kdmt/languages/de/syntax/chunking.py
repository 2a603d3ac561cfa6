"""Reading a noun phrase, backwards from its noun."""

import re
from dataclasses import replace

from kdmt.languages.de.lexicon import adjectives, verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import (
    CONTRACTIONS,
    COORDINATORS,
    DETERMINERS,
    FUNCTION_WORDS,
    NUMERALS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
)
from kdmt.languages.de.syntax import clauses, places
from kdmt.languages.de.syntax.clauses import RELATIVES
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import QUOTES, Tokens

_PLURAL_QUANTIFIERS = re.compile("(beid|mehrer)e[nr]?$")
_LINKS = frozenset([",", "/", *COORDINATORS])
_APPROXIMATIONS = frozenset(
    "ca. etwa fast genau höchstens insgesamt jeweils maximal mindestens nur rund ungefähr".split()
)
_ADVERBIALS = ("unter anderem", "seit langem", "vor kurzem", "ohne weiteres")
_MEASURE = re.compile(r"[\d.,]+|/|[a-zµμ]{1,2}/?")
_LONGEST_ATTRIBUTE = 12


def read(tokens: Tokens, noun: int) -> NounPhrase:
    phrase = _simple(tokens, noun)
    if not phrase.adjectives or phrase.numeral is not None or phrase.determiner is not None:
        return phrase
    if phrase.preposition is not None and tokens[phrase.preposition].word != "zu":
        return phrase
    return _extended(phrase) or phrase


def _simple(tokens: Tokens, noun: int) -> NounPhrase:
    found: list[int] = []
    numeral, start = None, _with_measure(tokens, noun)
    at = start - 1
    while word := tokens[at].word:
        if word == "einen" and _follows_article(tokens, at):
            pass
        elif word in DETERMINERS or word in CONTRACTIONS:
            if not (word == "am" and start in found and _is_superlative_adverb(tokens, start)):
                break
            found.remove(start)
        elif _is_modifier(tokens, at, found):
            found.append(at)
            numeral = at if _PLURAL_QUANTIFIERS.match(word) else numeral
        elif word in NUMERALS or word[0].isdigit():
            if not _is_number(tokens, at):
                break
            numeral = at if word != "1" and not word.endswith(".") else numeral
        elif word in _LINKS and at + 1 == start and tokens.is_truncated(at - 1):
            at -= 1
            word = tokens[at].word
        elif numeral is not None and _qualifies_number(tokens, at):
            pass
        elif not _is_transparent(tokens, at, found):
            break
        start = start if word in _LINKS or word in QUOTES else at
        at -= 1
    at = start - 1
    while tokens[at].word in QUOTES:
        at -= 1
    phrase = NounPhrase(tokens, noun, start, tuple(reversed(found)), numeral=numeral)
    return _introduced(phrase, at)


def _with_measure(tokens: Tokens, noun: int) -> int:
    """Where a noun begins whose figure counts nothing: `die 10 mg/ml-Flasche`."""
    at = noun
    if re.match(r"\w{1,3}(?:/\w+)?-", tokens[noun].word):
        while _MEASURE.fullmatch(tokens[at - 1].word) and tokens[at - 1].word not in FUNCTION_WORDS:
            at -= 1
    return at if tokens[at].word[:1].isdigit() else noun


def _follows_article(tokens: Tokens, at: int) -> bool:
    """`auf der einen Seite`, but not `, auf der einen Augenblick lang`."""
    governed = tokens[at - 2].word in PREPOSITIONS and tokens[at - 3].word != ","
    return governed and tokens[at - 1].word in ("der", "dem")


def _introduced(phrase: NounPhrase, at: int) -> NounPhrase:
    """The phrase with the determiner and the preposition that end at `at`."""
    word = phrase.tokens[at].word
    if word in CONTRACTIONS:
        return replace(phrase, start=at, determiner=at, preposition=at)
    if word in DETERMINERS and not is_relative(phrase.tokens, at):
        phrase, at = replace(phrase, start=at, determiner=at), at - 1
    return replace(phrase, preposition=at) if _is_preposition(phrase.tokens, at) else phrase


def is_relative(tokens: Tokens, at: int) -> bool:
    """`Kinder, die Medizin nehmen`: nothing else can open that clause."""
    if tokens[at].word not in RELATIVES or tokens[at - 1].word != ",":
        return False
    clause = clauses.clause_of(tokens, at)
    if not (clause.subordinate and clause.verbs) or places.has_zu(tokens, clause.verbs[-1]):
        return False
    # With a list in it or before it, it may be the rest of another clause.
    unbroken = clause.words == list(range(at, clause.words[-1] + 1))
    before = clauses.clause_of(tokens, at - 2)
    return unbroken and not (before.subordinate and not before.verbs)


def _is_preposition(tokens: Tokens, at: int) -> bool:
    """Some also open a clause: `während der Motor läuft`, `um dem Arzt zu helfen`."""
    word = tokens[at].word
    if word in PREPOSITIONS and word in SUBORDINATORS:
        clause = clauses.clause_of(tokens, at)
        return not (clause.subordinate and clause.words[0] == at)
    return word in PREPOSITIONS


def _is_modifier(tokens: Tokens, at: int, later: list[int]) -> bool:
    word = tokens[at].word
    ending = adjectives.ending_of(word)
    if not ending or tokens[at + 1].word == "als" or f"{tokens[at - 1].word} {word}" in _ADVERBIALS:
        return False
    if later and ending != adjectives.ending_of(tokens[later[-1]].word):
        # Before another adjective it may be an adverb: schneller wirkendes, gerade geöffneten.
        return not adjectives.is_adverb(word) and not verbs.readings(word)
    before = tokens[at - 1]
    if before.word in PRONOUNS or (before.is_noun and not later):
        return not (_is_finite(word) or adjectives.is_adverb(word))
    return word not in ("weniger", "gerade", "gerne") or before.word in DETERMINERS


def _is_finite(word: str) -> bool:
    return any(Form.INFINITIVE in reading.forms for reading in verbs.readings(word))


def _is_superlative_adverb(tokens: Tokens, at: int) -> bool:
    return tokens[at].word.endswith("sten") and not tokens[at + 1].is_noun


def _is_number(tokens: Tokens, at: int) -> bool:
    """Whether a number counts or ranks the noun, and is no label's: `Abschnitt 3 Dosis`."""
    word, before = tokens[at].word, tokens[at - 1].word
    if word in NUMERALS:
        return True
    plain = re.fullmatch(r"[1-9]\d?\.|(?!19\d\d|20\d\d)[1-9]\d*(\.\d{3})*", word)
    measure = "-" in tokens[at + 1].word  # 400 mg-Tablette
    return bool(plain) and before.islower() and before[0].isalpha() and not measure


def _qualifies_number(tokens: Tokens, at: int) -> bool:
    """`mit mehr als zwei`, `nach etwa drei bis vier`: the preposition still governs."""
    before, word, following = (tokens[at + step].word for step in (-1, 0, 1))
    if word in ("bis", "oder"):
        return before in NUMERALS or (before.isdigit() and _is_number(tokens, at - 1))
    return word in _APPROXIMATIONS or (
        "als" in (word, following)
        and (word in ("mehr", "weniger") or before in ("mehr", "weniger"))
    )


def _is_transparent(tokens: Tokens, at: int, later: list[int]) -> bool:
    """Whether a word belongs to the phrase without agreeing."""
    word, before = tokens[at].word, tokens[at - 1].word
    if word in QUOTES:
        return tokens[at].end == tokens[at + 1].start
    if not later:
        return any(reading.adjective.invariable for reading in adjectives.readings(word))
    if word in _LINKS:
        return adjectives.ending_of(before) == adjectives.ending_of(tokens[later[-1]].word)
    if word == "zu":  # die zu löschende Datei, eine zu hohe Dosis
        return before in DETERMINERS or before in PREPOSITIONS or before in CONTRACTIONS
    return word == "nicht" or (word not in FUNCTION_WORDS and adjectives.is_adverb(word))


def _extended(phrase: NounPhrase) -> NounPhrase | None:
    """`die vom Arzt verordnete Dosis`: the determiner stands before a preposition."""
    tokens = phrase.tokens
    for at in range(phrase.start - 1, max(-1, phrase.start - _LONGEST_ATTRIBUTE), -1):
        word, following = tokens[at].word, tokens[at + 1].word
        if word in DETERMINERS or word in CONTRACTIONS:
            ahead = at + 1
            while tokens[ahead].word not in FUNCTION_WORDS and adjectives.readings(
                tokens[ahead].word
            ):
                ahead += 1
            following = tokens[ahead].word
            opens = following in PREPOSITIONS or following in CONTRACTIONS
            if opens or following in ("als", "sich", "ihnen", "dem", "den"):
                early = tuple(filter(lambda a: _is_declined(tokens, a), range(at + 1, ahead)))
                wider = replace(phrase, adjectives=early + phrase.adjectives, preposition=None)
                wider = _introduced(replace(wider, extended=True), at)
                relative = word in RELATIVES and follows_comma(wider)
                return wider if wider.cells() and not relative else None
        elif word == "," or word == "sie" or verbs.helper(word) or word in ".:;":
            break
    return None


def _is_declined(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return bool(adjectives.ending_of(word)) and not adjectives.is_adverb(word)


def follows_comma(phrase: NounPhrase) -> bool:
    """Whether the determiner stands where a relative pronoun could."""
    first = phrase.first
    before = phrase.tokens[first - 1].word
    if before in COORDINATORS:  # a second relative clause
        return "," in phrase.tokens.words_before(first) and bool(
            verbs.readings(phrase.tokens[first - 2].word) or phrase.tokens[first - 2].word == ","
        )
    return before in (",", "(", "-", "–")
