"""The shapes of a language's data. The defaults hold for a language of which nothing is known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import regex

from kdmt.text.spans import Span

Pattern = re.Pattern[str]
NEVER = re.compile("(?!)")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_word(alternatives: str) -> Pattern:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Words:
    stop: frozenset[str] = frozenset()  # grammar that a translation need not mirror
    closed: frozenset[str] = frozenset()  # the rest of the closed classes: meaningful, but no terms
    articles: frozenset[str] = frozenset()  # and the like, which a translation may choose freely
    doubled: frozenset[str] | None = None  # those that grammar may put twice in a row
    persons: frozenset[str] = frozenset()  # pronouns that stand for someone, never for a thing
    address: Pattern = NEVER  # words for the reader, as "you" and "your"
    captions: frozenset[str] = frozenset()  # nouns that, with a capital, usually name a control
    ending: Pattern = NEVER  # of a dictionary form: what its other forms need not have
    stand_in_verb: str = ""  # one that models translate by one plain verb
    infinitive: Pattern | None = None  # how a listed verb ends, where no grammar tells
    always_capitalised: frozenset[str] = frozenset()
    conjunction: str = "(?!)"  # before which a long sentence may be cut
    clause_start: Pattern = NEVER
    open_ended: frozenset[str] = frozenset()  # a line that ends in one goes on in the next
    # Abbreviations beyond those that sentencex knows, without their last stop.
    abbreviation: Pattern = NEVER  # never ends a sentence
    missed_end: regex.Pattern[str] | None = None  # the gap after an end that sentencex misses
    false_end: Pattern | regex.Pattern[str] = NEVER  # what follows an end that is none
    # For mining terms.
    inside_term: frozenset[str] = frozenset()  # function words that a term may hold
    before_noun: frozenset[str] = frozenset()
    never_in_term: frozenset[str] = frozenset()  # characters that are always particles
    description: Pattern = NEVER  # a phrase that describes, and is no term


@dataclass(frozen=True, slots=True)
class Negation:
    outright: Pattern | None = None  # None where they are not known
    indirect: Pattern = NEVER  # may carry a negation's sense: "unsuitable", "avoid"
    plainest: tuple[str, ...] = ()  # what search may write to put a dropped one back
    prefix: Pattern = NEVER  # a negation that is part of a word
    prefix_is_outright: bool = True  # whether `outright` finds those too
    idiom: Pattern = NEVER  # its negation denies nothing, or is often put without one
    urging: Pattern = NEVER  # may stand for a negation, or for "at once"
    vague: Pattern = NEVER  # indirect ones that hardly answer a negation across scripts
    limit: Pattern = NEVER  # "not less than" and "not more than", put without a negation
    in_terms: frozenset[str] = frozenset()  # those that a term may begin with


@dataclass(frozen=True, slots=True)
class NumberWord:
    span: Span
    value: int
    exact: bool  # the number's own name, not an ordinal or a word such as "both"


@dataclass(frozen=True, slots=True)
class Numerals:
    """Numbers in words."""

    # For 0 to 20, the tens, 100 and 1000. "/" parts variants; "-" is built from other words.
    cardinals: str = ""
    relatives: str = ""  # beginnings of words that may stand for a number, as "2=both=double"
    ending: str = ".*"  # what may follow a number's name within a word
    times: str = ""  # an ending with which it is still the number's own name
    joints: tuple[str, ...] = ()  # between the words of one number, besides space and hyphen
    after_hundreds: str = ""  # the one of those that never follows tens
    closed_joint: str | None = None  # where a number is written as one word, what may join it
    not_ordinals: tuple[str, ...] = ()
    by_twenties: bool = False  # 80 is four twenties, and 17 is ten and seven
    one: Pattern = NEVER  # words that imply the number
    single: Pattern = field(default=re.compile(r"(?<!\S)1(?=\s)"))  # counts one of a noun
    idioms: tuple[tuple[int, int], ...] = ()  # another language's number, and this one's for it


@dataclass(frozen=True, slots=True)
class Units:
    """Names that the Unicode CLDR lacks, as "unit=name=name". Large numbers count as units."""

    names: str = ""
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # names with spaces
    frequencies: str = ""  # words that name a unit of time without being one
    locales: tuple[str, ...] = ()  # to take names from, if not the language's own code
    endings: tuple[str, ...] = ()  # that a name may take
    ending: Pattern = NEVER  # likewise, as it is taken off a word
    frequency_ending: Pattern = NEVER
    per: Pattern = field(default=re.compile(" ?/ ?| per "))
    gap: Pattern = field(default=re.compile("[ ‑-]?"))  # between a number and its unit
    quantity: Pattern = field(default=re.compile(r"[\d_/]\s?$"))  # makes a short symbol certain
    false_starts: tuple[str, ...] = ()  # words that begin like a unit
    also_words: frozenset[str] = frozenset()
    inches: Pattern = field(
        default=re.compile('["″”]')
    )  # after a number, and too common to rely on
    ages: tuple[str, ...] = ()  # names of the year that only tell an age


@dataclass(frozen=True, slots=True)
class Cues:
    """The words around a number that say what kind it is."""

    label: Pattern = field(default=re.compile(r"(?:\b(?:version|v)\b\.?|§)\s?$", re.IGNORECASE))
    list_gap: Pattern = field(default=re.compile(",? ?[&,–-] ?"))  # between two labels
    range_words: tuple[str, ...] = ()  # "to"
    shared_unit: str = "(?!)"  # the words between numbers that share a unit
    minus: str = "minus "
    before_sign: str = ""  # characters after which a dash is a sign, besides space and brackets
    late: Pattern = NEVER  # says that an hour is after noon
    # Times of day besides "19:30": the groups `hour` and `minute`, and the minutes to add to them.
    times: tuple[tuple[Pattern, int], ...] = ()
    decade: Pattern = NEVER  # after a year
    says: Mapping[str, Pattern] = field(default_factory=dict)  # words for each sign and relation
    bound: Pattern = NEVER  # before a number, with the groups `upper` and `lower`
    bound_after: Pattern = NEVER


@dataclass(frozen=True, slots=True)
class Wordings:
    """The ways to say one qualifier. Each field lists patterns in lower case, parted by ", ".

    "nicht < muss" and "setzen > ab" ask for words before and after it in the same clause, and "#"
    is a number. In `firm` and `plain`, the first word must be a pattern by itself.
    """

    firm: str = ""  # says it, and a translation must too
    plain: str = ""  # says it, but a translation may leave it implied
    loose: str = ""  # may say it
    faint: str = ""  # may imply it, unless its opposite is there


@dataclass(frozen=True, slots=True)
class Qualifiers:
    """The closed classes that limit a statement: "before", "at least", "only", "must not"."""

    # By the senses in verify/qualifiers.py. Under "" stand idioms that only look like one.
    senses: Mapping[str, Wordings] = field(default_factory=dict)
    number: str = "(?!)"  # in words
    joint: str = "(?!)"  # words that begin a clause, or another item of a list
    same_clause: Pattern = NEVER  # one of those, or a comma, that a negation reaches across
    # For a sense, the patterns of wrong wordings that can simply be replaced, and by what.
    corrections: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    plainest: Mapping[str, str] = field(default_factory=dict)  # what search may write, as a list


def label_words(alternatives: str) -> Pattern:
    return re.compile(rf"(?:\b(?:{alternatives})\b\.?|§)\s?$", re.IGNORECASE)


def list_gap(alternatives: str) -> Pattern:
    return re.compile(rf",? ?(?:{alternatives}|[&,–-]) ?")


def bounds(upper: str, lower: str) -> Pattern:
    return re.compile(rf"\b(?:(?P<upper>{upper})|(?P<lower>{lower})) $")


def signs_in_words(
    *,
    less: str,
    more: str,
    at_most: str,
    at_least: str,
    about: str,
    unequal: str = "(?!)",
    negative: str = r"minus|negati\w+",
) -> dict[str, Pattern]:
    words = {
        "<": less,
        ">": more,
        "≤": rf"{less}|{at_most}|max\w*",
        "≥": rf"{more}|{at_least}|minim\w+",
        "~": about,
        "±": "plus",
        "≠": unequal,
        "-": negative,
        "+": r"plus|positi\w+",
    }
    return {sign: any_word(alternatives) for sign, alternatives in words.items()}
