"""Finding qualifiers in running text: "before", "at least", "only", "must not"."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, compress, islice, repeat

import regex

from kdmt.languages.language import Language
from kdmt.languages.units import unit_mentions
from kdmt.text.folding import fold
from kdmt.text.spans import Span

_WORD = re.compile(r"(\w+)")
_REACH = 80  # characters between the parts of a wording


@dataclass(frozen=True, slots=True)
class Qualifier:
    sense: str
    span: Span
    firm: bool  # a translation must say it too


@dataclass(frozen=True, slots=True)
class _Entry:
    first: re.Pattern[str]
    wording: str
    sense: str
    firm: bool


@lru_cache(maxsize=64)  # a source is read for each of its candidates
def find_qualifiers(text: str, language: Language) -> tuple[Qualifier, ...]:
    """From left to right. The longest wording wins, and then the one that asks for context."""
    folded, found, done = fold(text), [], 0
    parts = _WORD.split(folded)  # gaps and words in turn
    starts = islice(accumulate(map(len, parts)), 0, None, 2)
    begun = list(map(_begun_by, parts[1::2], repeat(language)))
    for start, entries in compress(zip(starts, begun, strict=False), begun):
        if start >= done:
            best = None
            for pattern, entry in entries:
                if (match := pattern.match(folded, start)) and match.end() > done:
                    best, done = entry, match.end()
            if best and best.sense:
                found.append(Qualifier(best.sense, Span(start, done), best.firm))
    return tuple(found)


def find_hints(text: str, language: Language, sense: str, faint: bool = False) -> list[Span]:
    """The words that may say or imply a sense."""
    return [Span(*found.span()) for found in _hints(language, sense, faint).finditer(fold(text))]


def implied_values(text: str, language: Language) -> set[int]:
    """The figures that may stand for one: 2 for "every other day", and 30 for "half an hour"."""
    found = find_qualifiers(text, language)
    values = {2 for one in found if one.sense == "every other"}
    for half in (one.span for one in found if one.sense == "half"):
        units = unit_mentions(text[half.end : half.end + 12], language)
        values |= {30 for _, unit in units if unit == "h"}
    return values


@cache
def _hints(language: Language, sense: str, faint: bool) -> regex.Pattern[str]:
    known = language.qualifiers.senses[sense]
    wordings = _listed(known.faint if faint else known.loose)
    return regex.compile("|".join(_expanded(one, language) for one in wordings) or "(?!)")


@lru_cache(maxsize=1 << 15)
def _begun_by(word: str, language: Language) -> tuple[tuple[regex.Pattern[str], _Entry], ...]:
    any_first, entries = _entries(language)
    if not any_first.fullmatch(word):
        return ()
    begun = (entry for entry in entries if entry.first.fullmatch(word))
    return tuple((regex.compile(_expanded(one.wording, language)), one) for one in begun)


@cache
def _entries(language: Language) -> tuple[re.Pattern[str], list[_Entry]]:
    entries = [
        _Entry(_first_word(wording), wording, sense, firm)
        for sense, known in language.qualifiers.senses.items()
        for firm, wordings in ((True, known.firm), (False, known.plain))
        for wording in _listed(wordings)
    ]
    entries.sort(key=lambda entry: _parts(entry.wording)[::2] == ("", ""))
    firsts = dict.fromkeys(entry.first.pattern for entry in entries)
    return re.compile("|".join(firsts) or "(?!)"), entries


def _first_word(wording: str) -> re.Pattern[str]:
    """It ends at the first space, hyphen, apostrophe or look ahead."""
    words = re.sub(r"\(\?<!.*?\)", "", _parts(wording)[1])
    return re.compile(re.split(r"[ '-]|\(\?(?:[=!]|<=)", words)[0])


def _listed(wordings: str) -> list[str]:
    return list(filter(None, " ".join(re.sub(r"\|\n *", "|", wordings).split()).split(", ")))


def _parts(wording: str) -> tuple[str, str, str]:
    before, _, rest = wording.rpartition(" < ")
    words, _, after = rest.partition(" > ")
    return before, words, after


def _expanded(wording: str, language: Language) -> str:
    rules = language.qualifiers
    before, words, after = _parts(wording)
    gap = rf"(?:(?!\b(?:{rules.joint})\b)[^,.;:!?]|\b[.,]\d){{0,{_REACH}}}?"
    pattern = rf"\b(?:{words})(?!\w)"
    pattern = rf"(?={pattern})(?<=(?<!\w)(?:{before})(?!\w){gap}){pattern}" if before else pattern
    pattern += rf"(?={gap}(?<!\w)(?:{after})(?!\w))" if after else ""
    number = rf"(?:[-−+]?\d+(?:[.,]\d+)?|(?:{rules.number})\b)"
    pattern = re.sub(r"(?<=[\w)])-(?=[a-zé(])", r"[\\s-]", pattern)
    return pattern.replace(" ", r"(?:\s+)").replace("'", r"(?:'\s?)").replace("#", number)
