"""Which nouns, or which part of a compound, a term takes the place of."""

from collections.abc import Iterator
from dataclasses import replace

from kdmt.languages.de.lexicon import adjectives, compounds, nouns
from kdmt.languages.de.lexicon.declension import ARTICLE, PLURAL, Cell
from kdmt.languages.de.syntax import chunking, noun_phrases
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import QUOTES, Tokens, tokenize
from kdmt.languages.de.terms import slots
from kdmt.languages.de.terms.nominals import Nominal
from kdmt.languages.de.terms.redeclension import interleaved, rewritten
from kdmt.languages.grammar import Slot
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_NEAR = 4  # tokens; further off, a noun renders another mention


def substitutions(term: Nominal, slot: Slot) -> Iterator[list[Edit]]:
    tokens = tokenize(slot.text)
    own = slots.own_words(slot, tokens)
    if not own or term.is_coordination:
        return
    at = own[0]
    if not tokens[at].is_noun:
        # An adjective and its noun may render the term together.
        noun = tokens.noun_after(at) if tokens.is_attribute(at) else None
        if noun is None or noun not in own:
            return
        at = noun
    extents = [pair for pair in _extents(slot, tokens, at, own) if _is_all(term, slot, own, *pair)]
    yield from interleaved([_in_place_of(term, slot, tokens, *pair) for pair in extents])


def _extents(slot: Slot, tokens: Tokens, at: int, own: list[int]) -> list[tuple[int, int]]:
    """The first and last noun of the own words: `Risiko`, or `Versagen der Nieren`."""
    for other in range(at - 3, at + 4):
        if _is_doublet(tokens, *(pair := (min(at, other), max(at, other)))):
            return [pair, (at, at)]
    for other in own:
        first, last = sorted((at, other))
        if other != at and tokens[other].is_noun:
            attribute = chunking.read(tokens, last)
            if attribute.first == first + 1:
                # An adjective of the second noun that renders another word must not be lost.
                shares = (slots.share(slot, tokens, each) for each in attribute.adjectives)
                whole = [(first, last)] * all(share >= slots.SURE for share in shares)
                sure = slots.share(slot, tokens, other) >= slots.SURE
                return whole if sure else [(at, at), *whole]
    return [(at, at)]


def _is_doublet(tokens: Tokens, first: int, last: int) -> bool:
    """`Ihr Arzt oder Ihre Ärztin` renders one word."""
    one, other = (tokens[at].word.translate(nouns.WITHOUT_UMLAUT) for at in (first, last))
    return other == one + "in" and tokens[first + 1].word in ("oder", "bzw.", "/")


def _is_all(term: Nominal, slot: Slot, own: list[int], first: int, last: int) -> bool:
    """Whether no noun that renders a part of the term would be left beside it."""
    tokens = tokenize(slot.text)
    letters = term.written(term.noun.lemma, "").lower()
    for other in own:
        if tokens[other].is_noun and not first <= other <= last and abs(other - first) <= _NEAR:
            repeated = tokens[other].word.lower().removesuffix("n") in letters
            if repeated or slots.share(slot, tokens, other) >= slots.SURE:
                return False
    return True


def _in_place_of(
    term: Nominal, slot: Slot, tokens: Tokens, first: int, last: int
) -> Iterator[list[Edit]]:
    word = tokens[first].span
    if tokens[first + 1].word in QUOTES and tokens[first + 2].word == "-":  # "Umschlag"-Seite
        return iter([[tokens.replace(first, term.noun.lemma)]] * term.is_one_word)
    if tokens[last + 1].word == "(" and tokens[last + 1].start == tokens[last].end:  # Ebene(n)
        return iter(())
    parts = slots.own_parts(slot, word) if first == last else [word]
    ways = []
    for part in parts:
        front = slot.text[word.start : part.start]
        if part.end < word.end or tokens[first].word.endswith("-"):
            ways.append(
                _only_part(_as_modifier(term, tokens, first, part), tokens.text, word, part)
            )
        elif front:
            as_head = _as_head(term, tokens, first, front, slot.plural)
            ways.append(_only_part(as_head, tokens.text, word, part))
        elif not tokens.is_truncated(first - 2):  # that would lose its head
            phrase = _phrase(tokens, first)
            if tokens[last + 1].is_noun and not noun_phrases.readings(phrase):
                continue  # the article is a later noun's: diese Patient Alert Card
            # In an open compound, the last noun is the head.
            head = tokens[last if last == first + 1 else first].word
            limits = (slots.SURE, slots.LIKELY)
            for dropped in dict.fromkeys(_own_adjectives(term, slot, phrase, x) for x in limits):
                ways.append(rewritten(term, phrase, head, slot.plural, last, dropped))
    return interleaved(ways)


def _only_part(
    ways: Iterator[list[Edit]], text: str, word: Span, part: Span
) -> Iterator[list[Edit]]:
    """The compound's other parts stay out of its edit, so that they keep their alignment."""
    front, head = text[word.start : part.start], text[part.end : word.end]

    def narrowed(edit: Edit) -> Edit:
        if edit.span == word and edit.text.startswith(front) and edit.text.endswith(head):
            return Edit(part, edit.text.removeprefix(front).removesuffix(head))
        return edit

    return (list(map(narrowed, edits)) for edits in ways)


def _phrase(tokens: Tokens, at: int) -> NounPhrase:
    """A product's name may stand between a noun and its article: `die Humalog Patrone`."""
    before = tokens[at - 1]
    if before.is_noun and not any(noun.certain for noun in nouns.analyses(before.word)):
        wider = replace(chunking.read(tokens, at - 1), noun=at)
        if wider.determiner is not None and noun_phrases.readings(wider):
            return wider
    return chunking.read(tokens, at)


def _own_adjectives(term: Nominal, slot: Slot, phrase: NounPhrase, least: float) -> frozenset[int]:
    tokens, found = phrase.tokens, set[int]()
    stems = {modifier.stem.lower() for modifier in term.modifiers}
    for at in range(phrase.noun - 1, phrase.start - 1, -1):
        word = tokens[at].word
        if at not in phrase.adjectives and not (found and adjectives.is_adverb(word)):
            break
        repeated = word.removesuffix(adjectives.ending_of(word)) in stems
        if at == phrase.numeral or not (repeated or slots.share(slot, tokens, at) >= least):
            break
        found.add(at)
    return frozenset(found)


def _as_head(
    term: Nominal, tokens: Tokens, at: int, front: str, plural: bool
) -> Iterator[list[Edit]]:
    phrase = _phrase(tokens, at)
    if term.is_one_word:
        plain = term.noun.lemma.isalpha() and term.noun.lemma[1:].islower()
        front = front if plain or front.endswith("-") else front + "-"
        compound = replace(term, noun=term.noun.after(front))
        yield from rewritten(compound, phrase, tokens[at].word, plural)
        return
    # A phrase cannot be a compound's head, so the front becomes its attribute.
    front = front.removesuffix("-")
    for noun in (nouns.analyses(front) or nouns.analyses(front.removesuffix("s")))[:1]:
        for attribute in _genitives(Nominal(noun)):
            longer = replace(term, tail=f"{term.tail} {attribute}")
            yield from rewritten(longer, phrase, tokens[at].word, plural)


def _as_modifier(term: Nominal, tokens: Tokens, at: int, part: Span) -> Iterator[list[Edit]]:
    word = tokens[at].span
    front, head = tokens.text[word.start : part.start], tokens.text[part.end : word.end]
    if term.is_one_word:
        new = term.as_front()
        own = part.of(tokens.text)
        if not (front or head) and new.startswith(own[:-1]) and len(new) > len(own) + 2:
            return  # the term has a head of its own: Öl- und Wasserstand, Ölfüllmenge
        # A hyphen mostly set off a foreign word, and goes with it.
        if own.endswith("-") and not (head and term.noun.certain):
            new = f"{new}-{head}"
        else:
            new = compounds.joined(new, head)
        yield [Edit(word, compounds.joined(front, new) if front else new)]
    elif head and not front:
        for attribute in _genitives(term):
            yield [Edit(word, f"{head[0].upper()}{head[1:]} {attribute}")]


def _genitives(term: Nominal) -> Iterator[str]:
    for gender in (term.noun.genders[:1], PLURAL):
        cell = Cell("gen", gender)
        for form in term.noun.forms(cell, "en")[:1]:
            yield f"{ARTICLE[cell]} {term.written(form, 'en')}"
