"""Bringing a near match up to date: its old numbers and names must not reach a new sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from rapidfuzz.distance import Indel

from kdmt.languages import Language
from kdmt.languages.number_words import find_number_words
from kdmt.languages.numbers import find_numbers, localise
from kdmt.memory.memory import Match
from kdmt.memory.similarity import token_spans
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.spans import Span

_COGNATE = 0.8  # of their letters, from which two words are one name


@dataclass(frozen=True, slots=True)
class Adapted:
    """A match in which changed numbers and names are replaced, where their place is certain."""

    source: str
    target: str
    score: float
    new: tuple[Span, ...]  # in the sentence: what the match does not cover
    gone: tuple[Span, ...]  # in `source`: the words that the sentence does not have
    stale: tuple[Span, ...]  # in `target`: numbers and names that stand for those
    names: tuple[str, ...]  # old ones, as the target spelled them

    @property
    def shown(self) -> str:
        """The target without its stale words."""
        return " ".join(Rewrite(self.target, [Edit(s, "") for s in self.stale]).text.split())


@dataclass(frozen=True, slots=True)
class _Word:
    span: Span
    text: str
    key: str  # a number's value, or the word in lower case
    kind: str  # "number", "amount" for one in words, "name", or empty


def adapt(match: Match, text: str, language: Language, target_language: Language) -> Adapted | None:
    """None where following the match could put a fact in the wrong place: an amount has changed
    that cannot be found in its translation for certain, or words have changed places."""
    new, old = _words(text, language), _words(match.source, language)
    tgt = _words(match.target, target_language)
    present = [word.key for word in new]
    src, edits, changed, uncovered, gone = [], [], [], [], []
    stale: list[Span] = []
    names: list[str] = []
    for before, after in _changes(old, new):
        partners = _partners(before, after)
        if any(word.kind == "amount" for word in (*before, *after)):
            return None
        for word in before:
            places = _places(word, tgt)
            alone = len(places) <= 1 and sum(other.key == word.key for other in old) == 1
            if word.kind == "number" and (not alone or (word in partners and not places)):
                return None
            moved = word.kind != "number" and any(_alike(word.key, key) for key in present)
            if word.kind == "name" and not moved:
                names += [place.text for place in places]
            partner = partners.get(word)
            if partner and alone and places and places[0].key == word.key:
                src.append(Edit(word.span, partner.text))
                spelled = _spelled(partner, places[0], word, language, target_language)
                edits.append(Edit(places[0].span, spelled))
                changed.append(partner)
            else:
                gone += [word] * word.text[0].isalnum()
                stale += [place.span for place in places if not moved]
        uncovered.append([word for word in after if word not in changed])
    # A memory that was aligned from PDF files has page numbers on one side only.
    owned = {place for word in old if word.kind == "number" for place in _places(word, tgt)}
    if not any(word.kind == "amount" for word in old):
        stale += [word.span for word in tgt if word.kind == "number" and word not in owned]
    stop_words = language.stop_words
    if {word.key for word in gone} & {word.key for run in uncovered for word in run} - stop_words:
        return None
    source, target = Rewrite(match.source, src), Rewrite(match.target, edits)
    return Adapted(
        source.text,
        target.text,
        match.score,
        tuple(Span(run[0].span.start, run[-1].span.end) for run in uncovered if run),
        tuple(source.moved(word.span) for word in gone),
        tuple(map(target.moved, sorted(set(stale) - {edit.span for edit in edits}))),
        tuple(dict.fromkeys(names)),
    )


def _words(text: str, language: Language) -> list[_Word]:
    values = {n.span: n.value for n in find_numbers(text, language) if n.value is not None}
    words, amounts = [], [word.span for word in find_number_words(text, language)]
    for at, span in enumerate(token_spans(text)):
        word, key, kind = span.of(text), span.of(text).casefold(), ""
        if word[0].isdigit():
            key, kind = f"{values[span].normalize():f}" if span in values else word, "number"
        elif any(map(span.overlaps, amounts)):
            kind = "amount"
        elif word.isalpha() and (len(word) > 1 or word.isupper()):
            capital = at > 0 and word[0].isupper() and not language.capitalises_nouns
            known = language.lexicon.is_word(word) or language.lexicon.is_word(key)
            kind = "name" if capital or word[1:] != key[1:] or not known else ""
        words.append(_Word(span, word, key, kind))
    return words


def _changes(old: list[_Word], new: list[_Word]) -> Iterator[tuple[list[_Word], list[_Word]]]:
    matcher = SequenceMatcher(None, [w.key for w in old], [w.key for w in new], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield old[start:end], new[new_start:new_end]


def _partners(before: list[_Word], after: list[_Word]) -> dict[_Word, _Word]:
    """Within one change, numbers pair up with numbers and names with names, if they are as many."""
    partners: dict[_Word, _Word] = {}
    for kind in ("number", "name"):
        old, new = ([word for word in side if word.kind == kind] for side in (before, after))
        if len(old) == len(new):
            partners |= zip(old, new, strict=True)
    return partners


def _places(word: _Word, tgt: list[_Word]) -> list[_Word]:
    """Where the translation has a word of its source."""
    if word.kind == "number":
        return [other for other in tgt if word.key == other.key or word.text == other.text]
    long = len(word.key) > 4  # and so can be known inside a compound, too
    alike = (o for o in tgt if _alike(word.key, o.key) or (long and word.key in o.key))
    return list(alike) if word.kind or long else []


def _alike(one: str, other: str) -> bool:
    long = min(len(one), len(other)) > 4
    return one == other or (long and Indel.normalized_similarity(one, other) >= _COGNATE)


def _spelled(
    word: _Word, place: _Word, old: _Word, language: Language, target_language: Language
) -> str:
    if word.kind == "name":
        raised = place.text[0].isupper() and old.text[0].islower()
        return word.text[0].upper() + word.text[1:] if raised else word.text
    numbers = find_numbers(word.text, language)
    copied = place.text == old.text and not old.text.isdigit()  # a section, not an amount
    return localise(numbers[0], target_language) if len(numbers) == 1 and not copied else word.text
