"""Capitals for stress, as opposed to those of acronyms, brands, buttons and keywords."""

import re
from collections.abc import Iterator

from kdmt.languages.en.lexicon import shares
from kdmt.languages.en.words import NEGATION, WORDS
from kdmt.languages.tables import any_word, word_set
from kdmt.text.spans import Span

_RUN = re.compile(r"(?<![\w-])[A-Z]{2,}(?:(?:,? |['’-])[A-Z]+)*(?![\w-])")
_WORD = re.compile(r"[A-Z]+(?:['’][A-Z]+)?")
_CLOSED = WORDS.stop | WORDS.closed | word_set("never always cannot")
# Any other word of up to three letters is an acronym.
_SHORT = word_set(
    """not no do and or the on off out up all any one two six ten nor may can now too dry wet hot
    low old new red use eat cut mix run put try lid eye ear arm leg air oil gas ice sun day top"""
)
_ACRONYMS = word_set("aids sars cups gist mime raid rest soap reach nice chop scar raw true false")
_BEFORE_LABEL = re.compile(
    r"(?:\b(?i:press(?:es|ed|ing)?|push|click|tap|select|choose|type|enter|hit|marked|says|called"
    r"|named|label+ed|shows|displays|reads|word|(?:set|turn|switch|move)\b.{0,30} to)"
    r"(?: on| the)?[ :]+|[\"“‘'\[<=/]|> )$"
)
_AFTER_LABEL = re.compile(
    r"[/=®™(]| (?:buttons?|keys?|switch|menu|tab|icon|position|mode|light|lamp|indicator|screen"
    r"|field|option|setting|signal|pin|port|terminal|socket|study|trial|score|syndrome|\d+ ?mg)\b"
)
_OF_SOFTWARE = any_word(
    "functions?|formulas?|sql|statements?|clauses?|operators?|constants?|variables?|keywords?"
    "|commands?|servers?|formats?|returns|arguments?|parameters?|methods?|flags?"
)
_BEFORE_VERB = re.compile(
    r"(?:^|[,:;.] |\b(?:not|never|always|to|and|or|then|please|you|must|should|first) |['’]t )$",
    re.IGNORECASE,
)
_AFTER_SUBJECT = re.compile(r" (?:is|was|has|contains|can|may|should|must|will|does)\b")
_BEFORE_NOUN = re.compile(r" (?!patients|and\b|or\b|is\b|in\b|was\b|who\b)[a-z]")


def find_stressed(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        words = list(_WORD.finditer(text, *run.span()))
        sure = [word for word in words if _is_word(word[0].lower())]
        if len(sure) > 1:  # in a phrase, no function word is an acronym
            sure = [word for word in words if word in sure or word[0].lower() in _CLOSED]
        if sure and not _is_name(run, [word[0].lower() for word in sure]):
            yield from (Span(*word.span()) for word in sure)


def _is_word(word: str) -> bool:
    if len(word) <= 3:
        return word in _SHORT
    return word not in _ACRONYMS and bool(word in _CLOSED or word[-2] in "'’" or shares(word))


def _is_name(run: re.Match[str], words: list[str]) -> bool:
    text, end = run.string, run.end()
    before = text[max(run.start() - 48, 0) : run.start()]
    if words[1:] and NEGATION.outright and NEGATION.outright.match(" ".join(words[-2:])):
        return False
    if _BEFORE_LABEL.search(before) or _AFTER_LABEL.match(text, end):
        return True
    if words[0] in ("not", "never", "only", "must", "always", "before", "after", "do"):
        return not (words[1:] or _BEFORE_NOUN.match(text, end) or not _OF_SOFTWARE.search(text))
    if _OF_SOFTWARE.search(text):
        return True
    if words[1:]:
        return False
    if words[0] in ("all", "ten", "or"):  # also a leukaemia, a necrolysis and an odds ratio
        return not _BEFORE_NOUN.match(text, end)
    # A brand that spells a verb stands where no verb can: "the dose of EMEND".
    is_verb = set(shares(words[0])) == {"verb"} and not words[0].endswith(("ed", "ing", "en"))
    return is_verb and bool(not _BEFORE_VERB.search(before) or _AFTER_SUBJECT.match(text, end))
