"""Putting a noun in another's place, with all that must agree with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product, zip_longest

from kdmt.languages.de.lexicon import adjectives, compounds, nouns, paradigms
from kdmt.languages.de.lexicon.declension import ARTICLE, CELLS, PLURAL, Cell
from kdmt.languages.de.syntax import chunking, noun_phrases, references, roles
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.syntax.tokens import Tokens, tokenize
from kdmt.languages.de.terms import slots
from kdmt.languages.de.terms.nominals import Nominal
from kdmt.languages.grammar import Slot
from kdmt.text.edits import Edit
from kdmt.text.spans import Span


def substitutions(term: Nominal, slot: Slot) -> Iterator[list[Edit]]:
    tokens = tokenize(slot.text)
    own = slots.own_words(slot, tokens)
    if not own:
        return
    at = own[0]
    if not tokens[at].is_noun:
        # An adjective and its noun may render the term together.
        noun = tokens.noun_after(at) if tokens.is_attribute(at) else None
        if noun is None or noun not in own:
            return
        at = noun
    ways = [_in_place_of(term, slot, tokens, *pair) for pair in _extents(slot, tokens, at, own)]
    yield from _interleaved(ways)


def _interleaved(ways: list[Iterator[list[Edit]]]) -> Iterator[list[Edit]]:
    """So that a limit on their number leaves some of each kind."""
    return filter(None, chain.from_iterable(zip_longest(*ways)))


def _extents(slot: Slot, tokens: Tokens, at: int, own: list[int]) -> list[tuple[int, int]]:
    """The first and last noun of the own words: `Risiko`, or `Versagen der Nieren`."""
    for other in own:
        first, last = sorted((at, other))
        if other != at and tokens[other].is_noun:
            attribute = chunking.read(tokens, last)
            start = attribute.start if attribute.preposition is None else attribute.preposition
            if start == first + 1:
                sure = slots.share(slot, tokens, other) >= slots.SURE
                return [(first, last)] if sure else [(at, at), (first, last)]
    return [(at, at)]


def _in_place_of(
    term: Nominal, slot: Slot, tokens: Tokens, first: int, last: int
) -> Iterator[list[Edit]]:
    word = tokens[first].span
    parts = slots.own_parts(slot, word) if first == last else [word]
    ways = []
    for part in parts:
        front = slot.text[word.start : part.start]
        if part.end < word.end or tokens[first].word.endswith("-"):
            ways.append(_as_modifier(term, tokens, first, part))
        elif front:
            ways.append(_as_head(term, tokens, first, front, slot.plural))
        else:
            phrase = chunking.read(tokens, first)
            dropped = _own_adjectives(term, slot, phrase)
            # In an open compound, the last noun is the head.
            head = tokens[last if last == first + 1 else first].word
            ways.append(rewritten(term, phrase, head, slot.plural, last, dropped))
    return _interleaved(ways)


def _own_adjectives(term: Nominal, slot: Slot, phrase: NounPhrase) -> frozenset[int]:
    tokens, found = phrase.tokens, set[int]()
    stems = {modifier.stem.lower() for modifier in term.modifiers}
    for at in range(phrase.noun - 1, phrase.start - 1, -1):
        word = tokens[at].word
        if at not in phrase.adjectives and not (found and adjectives.is_adverb(word)):
            break
        repeated = word.removesuffix(adjectives.ending_of(word)) in stems
        if at == phrase.numeral or not (repeated or slots.share(slot, tokens, at) >= slots.LIKELY):
            break
        found.add(at)
    return frozenset(found)


def _as_head(
    term: Nominal, tokens: Tokens, at: int, front: str, plural: bool
) -> Iterator[list[Edit]]:
    phrase = chunking.read(tokens, at)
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
        new = compounds.joined(front, new) if front else new
        if part.of(tokens.text).endswith("-"):
            yield [Edit(word, f"{new}-{head}")]
        else:
            yield [Edit(word, compounds.joined(new, head))]
    elif head and not front:
        for attribute in _genitives(term):
            yield [Edit(word, f"{head[0].upper()}{head[1:]} {attribute}")]


def _genitives(term: Nominal) -> Iterator[str]:
    for gender in (term.noun.genders[:1], PLURAL):
        cell = Cell("gen", gender)
        for form in term.noun.forms(cell, "en")[:1]:
            yield f"{ARTICLE[cell]} {term.written(form, 'en')}"


def rewritten(
    term: Nominal,
    phrase: NounPhrase,
    old: str,
    plural: bool | None = None,
    last: int | None = None,
    dropped: frozenset[int] = frozenset(),
) -> Iterator[list[Edit]]:
    """The phrase with the term for its noun `old`, its tokens up to `last`, and `dropped`.

    `plural` is the source's number. Without it, the noun is the term itself in a faulty phrase.
    """
    tokens, noun = phrase.tokens, term.noun
    last = phrase.noun if last is None else last
    first = min(dropped, default=phrase.noun)
    cells = _old_cells(phrase, old, term, plural)
    ways = []
    for was_plural in dict.fromkeys(cell.gender == PLURAL for cell in cells):
        before = [cell for cell in cells if (cell.gender == PLURAL) == was_plural]
        cases = roles.likely_cases(phrase, (cell.case for cell in before))
        was = before[0].gender
        for gender, case in product(_new_genders(term, phrase, was, plural), cases):
            cell = Cell(case, gender)
            edits = phrase.agreeing(cell, dropped)
            if case == "nom" and (gender == PLURAL) != was_plural and plural is not None:
                edits += references.verb_edits(tokens, last, gender == PLURAL)
            pronouns = references.following_edits(tokens, first, last, was, gender)
            if plural is None:  # they may be right already
                pronouns = [*pronouns, []]
            forms = noun.forms(cell, phrase.ending(cell))
            forms = forms[: (2 if gender == PLURAL else 1) if noun.certain else 3]
            if noun.weak and phrase.start == first and not term.modifiers and gender != PLURAL:
                forms = (noun.singular,)
            texts = [term.written(form, phrase.ending(cell)) for form in forms]
            own = [_written(phrase, edits, first, last, text) for text in texts]
            ways.append(iter([ours + theirs for theirs, ours in product(pronouns, own)]))
    return _interleaved(list(ways))


def _written(phrase: NounPhrase, edits: list[Edit], first: int, last: int, new: str) -> list[Edit]:
    tokens = phrase.tokens
    found = sorted([*edits, tokens.replace(first, new, last)])
    if len(found) > 1 and not found[0].text and tokens.text[found[0].span.start].isupper():
        # A sentence has lost its first word.
        at = tokens.index(found[0].span.end)
        edit = next((e for e in found if e.span.start == tokens[at].start), None)
        edit = edit or Edit(tokens[at].span, tokens[at].word)
        others = [other for other in found if other != edit]
        return [*others, Edit(edit.span, edit.text[0].upper() + edit.text[1:])]
    return found


def _old_cells(phrase: NounPhrase, old: str, term: Nominal, plural: bool | None) -> list[Cell]:
    """The readings of the phrase as it stands, the likeliest first."""
    found = [term.noun] if plural is None else nouns.analyses(old)
    found = (
        [noun for noun in found if noun.lemma == old] if _is_bare(phrase) and not plural else found
    )
    found = found or nouns.analyses(old)
    cells = [cell for noun in found for cell in noun_phrases.noun_cells(phrase, noun, old)]
    if not cells:  # the phrase is faulty, or its noun unknown
        without = (replace(phrase, adjectives=()), replace(phrase, adjectives=(), determiner=None))
        cells = next(filter(None, (part.cells() for part in (phrase, *without))), list(CELLS))
        numbers = {cell.gender == PLURAL for noun in found for cell in paradigms.cells(noun, old)}
        cells = [cell for cell in cells if (cell.gender == PLURAL) in numbers] or cells
    same = [cell for cell in cells if (cell.gender == PLURAL) == plural]
    return same or cells


def _is_bare(phrase: NounPhrase) -> bool:
    return phrase.start == phrase.noun


def _new_genders(term: Nominal, phrase: NounPhrase, old: str, plural: bool | None) -> list[str]:
    """The draft's number is kept, unless the term or the source speaks against it."""
    noun = term.noun
    singular = sorted(noun.genders, key=lambda gender: gender != old)
    if old in noun.genders and (noun.certain or plural is None):
        singular = [old]
    elif noun.adjectival:
        singular = ["m"]
    has_plural = bool(noun.plurals) or noun.adjectival
    if old == PLURAL:
        if not has_plural:
            return singular if phrase.numeral is None else []
        changes = plural is False and phrase.numeral is None and phrase.determiner is not None
        return [PLURAL, *singular] if changes and not term.listed_in_plural else [PLURAL]
    return [*singular, PLURAL] if term.listed_in_plural else singular
