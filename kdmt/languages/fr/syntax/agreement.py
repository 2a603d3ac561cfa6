"""Making the words that depend on a noun agree with it."""

from collections.abc import Iterator
from itertools import takewhile

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import determiners, lookup
from kdmt.languages.fr.lexicon.determiners import DEFINITE, DETERMINERS, PRONOUNS, pronoun_cells
from kdmt.languages.fr.lexicon.elision import CONTRACTED, elides
from kdmt.languages.fr.lexicon.paradigms import (
    BEFORE_VOWEL,
    CELLS,
    INFINITIVE,
    PARTICIPLE,
    PLURAL,
    Cells,
)
from kdmt.languages.fr.syntax import dependencies, tagging
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.tagging import NounPhrase

# Verbs whose "il" refers to nothing. Model-written.
_IMPERSONAL = frozenset("falloir agir convenir suffire exister importer arriver valoir".split())
# In "si vous le souhaitez", "le" stands for a clause.
_WITH_NEUTER_LE = closed.MODALS | {"souhaiter", "désirer", "savoir", "être", "faire", "dire"}
_WITHOUT_NOUN = frozenset(
    "ancien autre dernier neuf nouveau précédent premier prochain second suivant vieux".split()
)


def before_noun(adjective: str, cell: str, following: str) -> str:
    return (
        BEFORE_VOWEL.get(adjective, adjective) if cell == "ms" and elides(following) else adjective
    )


def declined(s: Sentence, at: int, cell: str) -> str:
    """An adjective, participle or pronoun in another gender or number."""
    this = s[at]
    if this.text in PRONOUNS:
        form = PRONOUNS[this.text][CELLS.index(cell)]
        return this.raw if form == "-" else form
    if cell in this.adjective_cells and this.text not in BEFORE_VOWEL.values():
        return s.plain(at)
    forms = (lookup.declined(form, cell) for form in this.adjectives)
    usual = [form for form in forms if form]
    return next((form for form in usual if form != this.text), this.raw)


def agreeing_phrase(s: Sentence, phrase: NounPhrase, cell: str, noun: str) -> Iterator[Changes]:
    """What stands before a noun, made to fit a new one. Nothing, if its number cannot change."""
    changes: Changes = {}
    following = noun
    first = phrase.start if phrase.determiner is None else phrase.determiner + 1
    for at in range(phrase.head - 1, first - 1, -1):
        if at in phrase.adjectives:
            changes[at] = before_noun(declined(s, at, cell), cell, following)
        following = changes.get(at, s[at].raw)
    if (one := dependencies.picker(s, phrase)) is not None:
        changes[one] = declined(s, one, cell[0] + "s")
    if phrase.determiner is None:
        yield changes
        return
    at = phrase.determiner
    changes |= {before: declined(s, before, cell) for before in range(phrase.start, at)}
    row, preposition = DETERMINERS[s[at].text], s[at - 1].text
    rows = [row]
    if row is DEFINITE and (preposition, "le") in CONTRACTED:
        rows = [DETERMINERS[CONTRACTED[preposition, "le"]]]
        changes[at - 1] = ""
    elif row is determiners.INDEFINITE and cell in PLURAL and preposition in ("de", "d'"):
        yield changes | {at: ""}
        return
    elif s[at].text == "des" and cell not in PLURAL:
        rows = [row, determiners.INDEFINITE][:: 1 if dependencies.is_complement(s, phrase) else -1]
    for row in rows:
        if word := determiners.determiner(row, cell, following):
            yield changes | {at: word}


def agreeing_before(s: Sentence, phrase: NounPhrase, old: Cells, cell: str) -> Changes:
    """Changes to what comes before its subject: "quels sont les", "une fois ouvert, le"."""
    last = phrase.start - 1
    if old == {cell} or phrase.determiner is None or dependencies.is_complement(s, phrase):
        return {}
    if s[last].infinitives & closed.COPULAS and DETERMINERS.get(s[last - 1].text, " ")[0] == "quel":
        which = DETERMINERS["quel"][CELLS.index(cell)]
        return {last - 1: which, last: _conjugated(s, last, "3" + cell[1])}
    verb = tagging.auxiliary(s, last) if s[last].adjective_cells & old else None
    if verb is not None and (s[verb - 1].text == "où" or "quel" in s[verb - 1].text):
        return {last: declined(s, last, cell), verb: _conjugated(s, verb, "3" + cell[1])}
    if s[last].text != ",":
        return {}
    clause = sorted(s.onwards(last, -1))
    opening = " ".join(s[at].text for at in clause[:2])
    if opening == "une fois" or opening in ("s' il", "si elle", "s' ils", "si elles"):
        clause = clause[1:]
    elif PARTICIPLE not in s[clause[0]].tenses or s[clause[0]].nouns:
        return {}
    if s[clause[0]].text in PRONOUNS and _is_impersonal(s, clause[0]):
        return {}
    words = takewhile(lambda at: s[at].text not in closed.PREPOSITIONS | DETERMINERS.keys(), clause)
    fitting = (at for at in words if (s[at].adjective_cells | pronoun_cells(s[at].text)) & old)
    changes = {at: declined(s, at, cell) for at in fitting}
    return changes if len(changes) > 1 or s[clause[0]].content else {}


def agreeing_dependents(s: Sentence, noun: range, old: Cells, cell: str) -> list[Changes]:
    """Changes to what follows a noun: the likeliest reading, then one for each doubt."""
    head = noun[0]
    if old == {cell}:
        return [{}]
    # Words that could belong to the same nouns, the likeliest first, change together.
    groups: dict[tuple[int, ...], Changes] = {}
    for at in range(noun.stop, len(s)):
        changes, cells, controllers = _dependent(s, at, noun, old, cell)
        nouns = (
            head if rival in noun else rival
            for near in controllers
            for rival in (_referents(s, near) if s[near].text in PRONOUNS else [near])
            if rival in noun or tagging.cells_of(s, rival) & cells
        )
        rivals = tuple(dict.fromkeys(nouns))
        if head in rivals and any(text != s.plain(n) for n, text in changes.items()):
            groups.setdefault(rivals, {}).update(changes)
    likely = {rivals for rivals in groups if rivals[0] == head}
    readings = [likely, *(likely ^ {rivals} for rivals in groups if len(rivals) > 1)]
    return [{at: t for key in chosen for at, t in groups[key].items()} for chosen in readings]


def _dependent(
    s: Sentence, at: int, noun: range, old: Cells, cell: str
) -> tuple[Changes, Cells, list[int]]:
    """How a token would change with the noun, its own cells, and what it may agree with."""
    this, head = s[at], noun[0]
    if _stands_for_noun(s, at) and this.adjective_cells & old:
        own = cell[0] + max(this.adjective_cells & old)[1]
        text = declined(s, at, own)
        phrase = tagging.noun_phrase(s, at)
        changes = next(agreeing_phrase(s, phrase, own, text), {}) | {at: text}
        return changes, this.adjective_cells, _earlier_nouns(s, at)
    if _is_partial(s, at, noun) and any(one[0] + "s" in this.adjective_cells for one in old):
        return {at: declined(s, at, cell[0] + "s")}, old, [head]
    if this.adjectives and tagging.is_modifier(s, at):
        nouns, cells = dependencies.controllers(s, at), this.adjective_cells
        members = dependencies.conjuncts(s, nouns[0]) if nouns and cells & PLURAL else []
        genders = {c[0] for m in members if m not in noun for c in tagging.cells_of(s, m)}
        if genders and head in members and tagging.auxiliary(s, at) is not None:
            # The masculine covers a list of both genders.
            return {at: declined(s, at, max(*genders, cell[0]) + "p")}, cells, [head]
        if nouns and dependencies.counted(s, nouns[0]) == head:
            return {at: declined(s, at, cell[0] + "s")}, cells, [head]
        changes = {at: declined(s, at, cell)}
        if s[at - 1].text in ("plus", "moins", "mieux") and s[at - 2].text in DEFINITE:
            changes[at - 2] = declined(s, at - 2, cell)
        return changes, cells, nouns if cells & old else []
    if "3" + cell[1] not in this.persons and tagging.is_finite(s, at):
        renumbered = cell[1] not in {one[1] for one in old}
        nouns = dependencies.subjects(s, at) if renumbered else []
        return {at: _conjugated(s, at, "3" + cell[1])}, old, nouns
    if not (cells := pronoun_cells(this.text)) & old:
        return {}, cells, []
    changes = {at: declined(s, at, cell)}
    if this.text == "laquelle" and s[at - 1].text in ("à", "de"):
        row = PRONOUNS["auquel" if s[at - 1].text == "à" else "duquel"]
        changes = {at - 1: "", at: row[CELLS.index(cell)]}
    return changes, cells, _referents(s, at)


def _is_partial(s: Sentence, at: int, noun: range) -> bool:
    """Singular words on a plural: "deux tubes et demi", "les vis supérieure et inférieure"."""
    if s[at].text in ("demi", "demie"):
        return at == noun.stop + 1 and s[at - 1].text == "et"
    first, link, second = (s[noun.stop + n] for n in range(3))
    are_singular = all(w.adjectives and not w.adjective_cells & PLURAL for w in (first, second))
    is_plural = tagging.cells_of(s, noun[0]) <= PLURAL
    return at - noun.stop in (0, 2) and link.text in ("et", "ou") and are_singular and is_plural


def _stands_for_noun(s: Sentence, at: int) -> bool:
    """As "neuf" does in "remplacez le joint par un neuf"."""
    is_last = not s[at + 1].content and s[at + 1].text not in closed.COORDINATORS | {"des"}
    can_stand = s[at].text.endswith("ième") or any(
        form.entry.lemma in _WITHOUT_NOUN for form in s[at].adjectives
    )
    return can_stand and is_last and s[at - 1].text in DETERMINERS


def _conjugated(s: Sentence, at: int, person: str) -> str:
    old = next((form for form in s[at].verbs if form.person[:1] == "3"), None)
    forms = lookup.paradigm(old.entry) if old else ()
    wanted = (f.text for f in forms if old and (f.tense, f.person) == (old.tense, person))
    return next(wanted, s[at].raw)


def _referents(s: Sentence, at: int) -> list[int]:
    """The nouns that a pronoun may stand for: subjects and objects before their complements."""
    this, after = s[at].text, s[at + 1]
    if "quel" in this:
        before = at - 1 - (s[at - 1].text in closed.PREPOSITIONS)
        return dependencies.antecedents(s, before - (s[before].text == ","))
    if this.endswith(("-même", "-mêmes")):
        return dependencies.antecedents(s, at - 1)
    if this in DETERMINERS:
        is_object = after.verbs and not after.nouns and not after.adjectives
        if this not in DEFINITE or not (is_object or tagging.is_finite(s, at + 1)):
            return []
        if after.infinitives & _WITH_NEUTER_LE:
            return []
    elif this in ("il", "-il", "-t-il") and _is_impersonal(s, at):
        return []
    if this.startswith(closed.DEMONSTRATIVES) and "-" in this:
        return sorted(_earlier_nouns(s, at), reverse=True)
    return _earlier_nouns(s, at)


def _earlier_nouns(s: Sentence, at: int) -> list[int]:
    phrases = [
        tagging.noun_phrase(s, before)
        for before in range(at)
        if s[before].content and tagging.is_noun(s, before)
    ]
    # "D'autres tubes" and "deux tubes" need no determiner.
    phrases = [phrase for phrase in phrases if phrase.start < phrase.head]

    def rank(phrase: NounPhrase) -> tuple[bool, int]:
        is_time = s[phrase.head].text in closed.TIMES
        return is_time or dependencies.is_complement(s, phrase), -phrase.head

    phrases.sort(key=rank)
    return [phrase.head for phrase in phrases]


def _is_impersonal(s: Sentence, at: int) -> bool:
    verb = at - 1 if s[at].is_enclitic else at + 1
    while s[verb].text in closed.CLITICS or s[verb].text in ("vous", "nous"):
        if s[verb].text == "y":
            return True
        verb += 1
    while s[verb].infinitives & (closed.MODALS | closed.COPULAS | {"avoir"}) - _IMPERSONAL:
        verb = tagging.skip_adverbs(s, verb + 1)
    after = s[verb + 1].text
    if s[verb].adjectives and after in ("de", "d'"):  # "il est utile de lire"
        return any(INFINITIVE in s[verb + n].tenses or s[verb + n].text == "ne" for n in (2, 3))
    return (
        bool(s[verb].infinitives & _IMPERSONAL)
        or s[verb].text == "y"
        or (after in ("que", "qu'") and bool(s[verb].adjectives))
    )
