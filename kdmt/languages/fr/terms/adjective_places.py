"""Putting an adjective on its own side of the noun."""

from collections.abc import Iterator
from dataclasses import replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.paradigms import (
    PLURAL,
)
from kdmt.languages.fr.syntax import agreement, dependencies, tagging
from kdmt.languages.fr.syntax.revision import Changes, moving, replacing
from kdmt.languages.fr.syntax.sentence import Sentence, precedes_noun

_OFTEN_BEFORE = frozenset(
    "ancien dernier prochain seul long court bref faible fort léger haut faux vrai".split()
)


def from_before(
    s: Sentence, own: range, noun: int, cell: str, lemma: str, text: str
) -> Iterator[Changes]:
    """In place of an adjective that precedes its noun."""
    start = own[0]
    is_there = any(form.entry.lemma == lemma for form in s[start].adjectives)
    stays = lemma in (closed.EITHER_SIDE if is_there else _OFTEN_BEFORE)
    if precedes_noun(lemma) or stays:
        placed = agreement.before_noun(text, cell, s[own.stop].raw)
        yield from _with_determiner(s, start, cell, placed, replacing(own, placed))
    if precedes_noun(lemma) or s[own.stop].text in closed.COORDINATORS:
        return
    while s[start - 1].text in closed.DEGREES - {"plus", "moins", "si"}:
        start -= 1
        text = f"{s.plain(start)} {text}"
    end = noun
    while s[end + 1].content and (s.is_name(end + 1) or not s[end + 1].known):
        end += 1
    ends = [end]
    if s[end + 1].text in ("de", "d'", "à") and tagging.is_noun(s, end + 2):
        ends.append(end + 2)  # "mot de passe" is not to be split
    for end in ends:
        moved = moving(s, range(start, own.stop), end, f"{s[end].raw} {text}")
        for changes in _with_determiner(s, start, cell, s[own.stop].raw, moved):
            if cell in PLURAL and s[start - 1].text in ("de", "d'"):
                yield from (changes | {start - 1: word} for word in _de_or_des(s, start - 1))
            else:
                yield changes


def from_after(
    s: Sentence, own: range, noun: int, cell: str, lemma: str, text: str
) -> Iterator[Changes]:
    """In place of one that follows it."""
    between = range(noun + 1, own[0])
    movable = (
        noun >= 0
        and s[noun].content
        and all(s[at].nouns or s[at].adjectives or s[at].text in ("de", "d'") for at in between)
        and not any(s[at].infinitives & closed.COPULAS for at in between)
        and s[own.stop].text not in ("et", "ou")
    )
    if movable and (precedes_noun(lemma) or lemma in _OFTEN_BEFORE):
        placed = agreement.before_noun(text, cell, s[noun].raw)
        moved = moving(s, own, noun, f"{placed} {s.plain(noun)}")
        phrase = tagging.noun_phrase(s, noun)
        for changes in _with_determiner(s, noun, cell, placed, moved):
            is_article = s[noun - 1].text == "des" and not dependencies.is_complement(s, phrase)
            yield changes | ({noun - 1: "de"} if is_article else {})
    if not movable or not precedes_noun(lemma):
        yield replacing(own, text)


def _de_or_des(s: Sentence, at: int) -> list[str]:
    """The article of "de nouveaux gants" is "des" in "des gants neufs", but a preposition stays."""
    before = s[at - 1]
    if s.is_first(at) or before.text in closed.PREPOSITIONS:
        return ["des"]
    if tagging.is_noun(s, at - 1) or before.text in closed.NEGATIONS:
        return [s.plain(at)]
    return ["des", s.plain(at)]


def _with_determiner(
    s: Sentence, at: int, cell: str, following: str, changes: Changes
) -> Iterator[Changes]:
    """`changes`, and the words before token `at` made to fit what now follows them."""
    phrase = replace(tagging.noun_phrase(s, at), head=at)
    for before in agreement.agreeing_phrase(s, phrase, cell, following):
        yield before | changes
