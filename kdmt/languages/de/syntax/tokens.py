"""A text as a row of words and signs."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from kdmt.languages.de.lexicon import adjectives, dictionary, nouns, verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import FUNCTION_WORDS, SUBORDINATORS
from kdmt.text.edits import Edit
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

QUOTES = frozenset("\"'„“”‚‘’«»‹›")
STOPS = frozenset(".!?:;•|")
_LONGEST_SENTENCE = 200  # tokens; so that work stays linear in a text without stops
_ABBREVIATION = r"(?:[a-zA-Z]|(?i:abb|bspw|bzw|ca|etc|evtl|ggf|inkl|max|mind|nr|sog|usw|vgl))\."
_PART = rf"(?:{WORD.pattern}|\d+(?:[.,]\d+)*)"
_TOKEN = regex.compile(
    rf"(?:{_ABBREVIATION}|\d+\.(?= ))(?!$)|(?:(?<= )\.)?{_PART}(?:[-‐‑_:]?{_PART})*-?|\S", regex.V1
)


class Token(NamedTuple):
    word: str  # as it would be written inside a sentence; function words in lower case
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_noun(self) -> bool:
        """Names count. So does a compound such as `pH-Wert`."""
        return self.word[self.word.rfind("-", 0, -1) + 1 :][:1].isupper()


_NOTHING = Token("", 0, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    text: str
    row: list[Token]
    starts: list[int]
    sentence_starts: list[int]  # token indexes, and the row's length

    def __len__(self) -> int:
        return len(self.row)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.row)

    def __getitem__(self, at: int) -> Token:
        """Beyond either end there is an empty token."""
        return self.row[at] if 0 <= at < len(self.row) else _NOTHING

    def index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def sentence(self, at: int) -> range:
        starts = self.sentence_starts
        number = min(max(bisect_right(starts, at), 1), len(starts) - 1)
        return range(starts[number - 1], starts[number])

    def words_before(self, at: int) -> set[str]:
        """Those of its own sentence."""
        return {self[other].word for other in range(self.sentence(at).start, at)}

    def written(self, at: int) -> str:
        return self.text[self[at].start : self[at].end]

    def replace(self, at: int, new: str, last: int | None = None) -> Edit:
        """An edit of a token, or of all up to `last`, that keeps a leading capital."""
        old = self.written(at)
        if len(old) > 3 and old.isupper() and self.text.isupper():
            new = new.upper()
        elif old[0].isupper() and (not self[at].is_noun or opens_sentence(self.row, at)):
            new = new[:1].upper() + new[1:]
        return Edit(Span(self[at].start, self[at if last is None else last].end), new)

    def insert_after(self, at: int, words: str) -> Edit:
        return Edit(Span(self[at].end, self[at].end), " " + words)

    def remove(self, at: int) -> Edit:
        """An edit that takes a token away, with the space and any comma that only it needed."""
        alone = self[at - 1].word == "," and not self[at + 1].word[:1].isalnum()
        return Edit(Span(self[at - 1 - alone].end, self[at].end), "")

    def is_truncated(self, at: int) -> bool:
        """Whether a noun shares the next one's head: `Eingangs- und Ausgangsspannung`."""
        return self[at].word.endswith("-") and self[at].is_noun

    def is_attribute(self, at: int) -> bool:
        """Whether a word is a declined adjective before a noun."""
        return bool(adjectives.ending_of(self[at].word)) and self.noun_after(at) is not None

    def noun_after(self, at: int) -> int | None:
        """The noun that follows with only adjectives between."""
        for ahead in range(at + 1, len(self)):
            word, following = self[ahead].word, self[ahead + 1].word
            if self[ahead].is_noun:
                return ahead
            if adjectives.ending_of(word) or word in QUOTES:
                continue
            links = word in (",", "und", "oder") or adjectives.is_adverb(word)
            if not (links and adjectives.ending_of(following)):
                break
        return None


@lru_cache(maxsize=256)
def tokenize(text: str) -> Tokens:
    row = [Token(found[0], *found.span()) for found in _TOKEN.finditer(text)]
    for at, (word, start, end) in enumerate(row):
        if word[0].isupper():
            lower = word.lower()
            following = row[at + 1].word if at + 1 < len(row) else ""
            # A heading may run into an instruction: "Stillen Informieren Sie Ihren Arzt".
            commands = (
                following == "Sie" and verbs.is_infinitive(lower) and not _is_introduced(row, at)
            )
            if commands or opens_sentence(row, at):
                row[at] = Token(word if _stays_capital(word, following) else lower, start, end)
            elif lower in FUNCTION_WORDS and (
                lower.startswith(("sie", "ihr", "ihn")) or lower in SUBORDINATORS
            ):
                row[at] = Token(lower, start, end)
    return Tokens(text, row, [token.start for token in row], _sentence_starts(row))


def _is_introduced(row: list[Token], at: int) -> bool:
    """Whether an article, preposition or adjective may stand before it, and make it a noun."""
    return at > 0 and row[at - 1].word.islower()


def _sentence_starts(row: list[Token]) -> list[int]:
    starts, depth = [0], 0
    for at, token in enumerate(row[:-1]):
        depth = max(depth + (token.word in "([") - (token.word in ")]"), 0)
        if (token.word in ".!?" and not depth) or at - starts[-1] >= _LONGEST_SENTENCE:
            starts.append(at + 1)
            depth = 0
    return [*starts, len(row)]


def opens_sentence(row: list[Token], at: int) -> bool:
    while at and (row[at - 1].word in QUOTES or row[at - 1].word == "("):
        at -= 1
    return not at or row[at - 1].word in STOPS or (at == 1 and not row[0].word[0].isalpha())


def _stays_capital(word: str, following: str) -> bool:
    lower = word.lower()
    if lower in FUNCTION_WORDS or (following in ("Sie", "wir") and verbs.readings(lower)):
        return False
    if following[:1].isupper() and adjectives.ending_of(lower):
        return False
    if Form.INFINITIVE in verbs.forms_of(following) and adjectives.ending_of(lower) == "e":
        return bool(nouns.analyses(word))  # Erwachsene nehmen
    if any(noun.certain and not noun.adjectival for noun in nouns.analyses(word)):
        return not (dictionary.lemmas(lower, "adverb") or _is_only_a_verb(word))
    return not (dictionary.is_listed(lower) or adjectives.readings(lower) or verbs.readings(lower))


def _is_only_a_verb(word: str) -> bool:
    """A form such as `Schaltet`, which a suffix or a head makes look like a noun."""
    forms = verbs.forms_of(word.lower()) & {Form.THIRD, Form.IMPERATIVE}
    return bool(forms) and not dictionary.lemmas(word, "noun")
