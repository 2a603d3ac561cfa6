"""Declining a noun phrase anew for another noun, with all that must agree with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product, zip_longest

from kdmt.languages.de.lexicon import nouns, paradigms
from kdmt.languages.de.lexicon.declension import CELLS, DETERMINERS, PLURAL, Cell
from kdmt.languages.de.lexicon.paradigms import Noun
from kdmt.languages.de.syntax import noun_phrases, references, roles
from kdmt.languages.de.syntax.noun_phrases import NounPhrase
from kdmt.languages.de.terms.nominals import Nominal
from kdmt.text.edits import Edit


def interleaved(ways: list[Iterator[list[Edit]]]) -> Iterator[list[Edit]]:
    """So that a limit on their number leaves some of each kind."""
    return filter(None, chain.from_iterable(zip_longest(*ways)))


def rewritten(
    term: Nominal,
    phrase: NounPhrase,
    old: str,
    plural: bool | None = None,
    last: int | None = None,
    dropped: frozenset[int] = frozenset(),
    required: str = "",
) -> Iterator[list[Edit]]:
    """The phrase with the term for its noun `old`, its tokens up to `last`, and `dropped`.

    `plural` is the source's number. Without it, the noun is the term itself in a faulty phrase,
    whose clause may have `required` a case.
    """
    tokens, noun = phrase.tokens, term.noun
    last = phrase.noun if last is None else last
    first = min(dropped, default=phrase.noun)
    cells = _old_cells(phrase, old, term, plural)
    if required:  # the determiner is what is wrong, so only the noun tells the number
        own = sorted(paradigms.cells(noun, old))
        cells = [cell for cell in own if cell.gender != PLURAL] or own
    ways = []
    for was_plural in dict.fromkeys(cell.gender == PLURAL for cell in cells):
        before = [cell for cell in cells if (cell.gender == PLURAL) == was_plural]
        cases = (
            [required] if required else roles.likely_cases(phrase, (cell.case for cell in before))
        )
        if plural is None and not required and not _fits_gender(phrase, noun):
            # An article of the wrong gender is no sure sign of the case.
            cases = list(dict.fromkeys([*cases, *roles.likely_cases(phrase, phrase.cases)]))
        elif cases == ["nom"] and plural is not None and _is_object_with_ein(phrase):
            cases = ["acc", "nom"]
        was = before[0].gender
        for gender, case in product(_new_genders(term, phrase, was, plural), cases):
            cell = Cell(case, gender)
            edits = []
            if was_plural and gender == PLURAL:
                edits += references.partitive_edits(phrase, old, noun.genders[:1])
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
            if plural is False and gender != PLURAL and _may_need_article(term, phrase):
                texts.append(f"{DETERMINERS['ein'].forms[cell]} {noun.forms(cell)[0]}")
            openings = [phrase.agreeing(cell, dropped)]
            if (
                case == "dat"
                and plural is not None
                and (preposition := _other_locative(phrase, old, noun))
            ):
                openings.insert(
                    0, phrase.introduced(cell, preposition) + phrase.adjectives_for(cell, dropped)
                )
            written = [
                _written(phrase, opening + edits, first, last, text)
                for text, opening in product(texts, openings)
            ]
            ways.append(iter([ours + theirs for theirs, ours in product(pronouns, written)]))
    return interleaved(list(ways))


def _is_object_with_ein(phrase: NounPhrase) -> bool:
    """`wenn Sie ein Blutdämpfer nehmen`: the model took a noun of its own making for a neuter."""
    is_neuter = Cell("acc", "n") in phrase.cells() and phrase.determiner is not None
    return is_neuter and roles.subject_or_object(phrase.tokens, phrase.start) == ["acc"]


def _other_locative(phrase: NounPhrase, old: str, new: Noun) -> str:
    """The new noun's preposition, where the phrase has the one that its old noun asks for."""
    own = {nouns.locative(noun.lemma) for noun in nouns.analyses(old)} - {""}
    wanted = nouns.locative(new.lemma)
    return wanted if phrase.governor in own and wanted != phrase.governor else ""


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
    if _is_bare(phrase) and not plural:
        found = [noun for noun in found if noun.lemma == old]
    found = found or nouns.analyses(old)
    cells = [cell for noun in found for cell in noun_phrases.noun_cells(phrase, noun, old)]
    if not cells:  # the phrase is faulty, or its noun unknown
        without = (replace(phrase, adjectives=()), replace(phrase, adjectives=(), determiner=None))
        cells = next(filter(None, (part.cells() for part in (phrase, *without))), list(CELLS))
        numbers = {cell.gender == PLURAL for noun in found for cell in paradigms.cells(noun, old)}
        cells = [cell for cell in cells if (cell.gender == PLURAL) in numbers] or cells
    same = [cell for cell in cells if (cell.gender == PLURAL) == plural]
    cases = {cell.case for cell in cells}
    is_attribute = phrase.tokens[phrase.start - 1].is_noun
    is_odd = cases == {"dat"} or (cases == {"gen"} and not is_attribute)
    if plural is False and not same and phrase.preposition is None and is_odd:
        # More likely the model gave a singular the wrong ending or gender: "den Krawatten".
        same = [cell for cell in phrase.cells() if cell.gender != PLURAL]
    elif plural and not same and _is_bare(phrase) and _may_be_plural(phrase, old):
        same = [cell for cell in CELLS if cell.gender == PLURAL]
    return same or cells


def _may_be_plural(phrase: NounPhrase, old: str) -> bool:
    """It is copied from English, is made up, or has a plural that the lexicon lacks."""
    is_known = any(noun.certain for noun in nouns.analyses(old))
    before = phrase.tokens[phrase.start - 1].word
    is_counted = before.isdecimal() and before != "1"
    return old.endswith("s") or bool(phrase.governor) or is_counted or not is_known


def _may_need_article(term: Nominal, phrase: NounPhrase) -> bool:
    """A mass noun may give way to one that is counted: `bei Fieber`, `bei einem Infekt`."""
    before = phrase.tokens[phrase.start - 1].word
    counted = term.is_one_word and term.noun.certain and bool(term.noun.plurals)
    return counted and _is_bare(phrase) and before.isalpha() and before.islower()


def _fits_gender(phrase: NounPhrase, noun: Noun) -> bool:
    return any(cell.gender in noun.genders for cell in phrase.cells())


def _is_bare(phrase: NounPhrase) -> bool:
    return phrase.start == phrase.noun


def _new_genders(term: Nominal, phrase: NounPhrase, old: str, plural: bool | None) -> list[str]:
    """The draft's number is kept, unless the term or the source speaks against it."""
    noun = term.noun
    singular = sorted(noun.genders, key=lambda gender: gender != old)
    if old in noun.genders and (noun.adjectival or plural is None):
        singular = [old]
    elif noun.certain and "f" not in noun.genders:  # der Kunde and die Kunde are two words
        singular = list(noun.genders[:1])
    elif noun.adjectival:
        singular = ["m"]
    has_plural = bool(noun.plurals) or noun.adjectival
    if old == PLURAL:
        if not has_plural:
            return singular if phrase.numeral is None else []
        changes = plural is False and phrase.numeral is None and phrase.determiner is not None
        return [PLURAL, *singular] if changes and not term.listed_in_plural else [PLURAL]
    if term.listed_in_plural:  # its singular would need an article
        return [*singular * (phrase.determiner is not None), PLURAL]
    return singular
