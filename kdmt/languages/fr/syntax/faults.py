"""Noticing words that certainly do not fit their noun. In doubt, there is no fault."""

from collections.abc import Mapping

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import determiners
from kdmt.languages.fr.lexicon.determiners import ALL, DETERMINERS, pronoun_cells
from kdmt.languages.fr.lexicon.elision import CONTRACTED, elides, is_settled
from kdmt.languages.fr.lexicon.paradigms import (
    BEFORE_VOWEL,
    CELLS,
    GERUND,
    IMPERATIVE,
    INFINITIVE,
    NONE,
    PARTICIPLE,
    PLURAL,
    Cells,
)
from kdmt.languages.fr.syntax import dependencies, tagging
from kdmt.languages.fr.syntax.agreement import before_noun
from kdmt.languages.fr.syntax.revision import elision_fault
from kdmt.languages.fr.syntax.sentence import Sentence, Word, precedes_noun
from kdmt.languages.fr.syntax.tagging import NounPhrase

_SOMETIMES_INVARIABLE = frozenset("même possible maximum minimum standard demi nu bas bêta".split())
_SHADES = frozenset("foncé clair pâle vif cassé".split())
_WITH_BARE_NOUNS = closed.LIGHT_VERBS | closed.COPULAS | {"voir", "demander", "garder", "tirer"}


def phrase_fault(s: Sentence, phrase: NounPhrase, cells: Cells) -> tuple[str, Cells] | None:
    """A word before a noun that does not fit it, and what that word would agree with."""
    head = s[phrase.head]
    noun, may_follow_tout = head.raw, head.adjectives or head.verbs or not head.raw.islower()
    if (at := phrase.determiner) is not None and not (s[at].text == "tout" and may_follow_tout):
        own = determiners.determiner_cells(s[at].text, s[at + 1].raw)
        if not own & cells:
            return f"“{s[at].raw}” does not agree with “{noun}”", own
        if (
            phrase.start < at
            and s[at - 1].text in ALL[1:]
            and not (own := pronoun_cells(s[at - 1].text)) & cells
        ):
            return f"“{s[at - 1].raw}” does not agree with “{noun}”", own
    if (at := dependencies.picker(s, phrase)) is not None and cells <= PLURAL:
        own = Cells(cell[0] + "p" for cell in pronoun_cells(s[at].text))
        if not own & cells:
            return f"“{s[at].raw}” does not agree with “{noun}”", own
    if (at := phrase.numeral) is not None and not cells & PLURAL and _counts_several(s, at):
        return f"“{noun}” must be plural after “{s[at].raw}”", PLURAL
    for at in phrase.adjectives:
        introduced = phrase.determiner is not None or s[phrase.start - 1].text in ("de", "d'")
        if introduced and not s[at].adjective_cells & cells and not _need_not_agree(s, phrase, at):
            return f"“{s[at].raw}” does not agree with “{noun}”", s[at].adjective_cells
    message = link_fault(s, phrase, cells)
    return (message, cells) if message else None


def later_fault(
    s: Sentence, phrase: NounPhrase, end: int, cells: Cells
) -> tuple[str, Cells] | None:
    """A verb or a relative pronoun right after a noun's `end` that does not fit it."""
    if phrase.determiner is None or dependencies.is_complement(s, phrase):
        return None
    if (
        s[phrase.start - 1].text in (*closed.COORDINATORS, ",")
        or s[phrase.head].text in closed.COLLECTIVES
    ):
        return None
    at, own = end + (s[end].text in closed.PREPOSITIONS), NONE
    if "quel" in s[at].text and s[at].text not in DETERMINERS:
        own = pronoun_cells(s[at].text)
        earlier = (n for n in s.onwards(phrase.start - 1, -1) if tagging.is_noun(s, n))
        own = NONE if any(tagging.cells_of(s, n) & own for n in earlier) else own
    elif s.is_first(phrase.start) or s[phrase.start - 1].text in ("si", "lorsque", "quand"):
        at = end + (s[end].text in closed.NE)
        if not (s[at].nouns or s[at].adjectives or s[at + 1].is_enclitic or s.is_name(at)):
            own = Cells(cell for cell in CELLS if "3" + cell[1] in s[at].persons)
    if own and not own & cells:
        return f"“{s[at].raw}” does not agree with “{s[phrase.head].raw}”", own
    return None


def lacks_article(s: Sentence, phrase: NounPhrase) -> bool:
    """Whether a common noun is the bare object of the instruction that opens a whole sentence."""
    verb, noun = tagging.skip_adverbs(s, phrase.start - 1, -1), s[phrase.head]
    if phrase.determiner is not None or phrase.numeral is not None or not noun.raw.islower():
        return False
    if noun.adverb or noun.tenses & {INFINITIVE, PARTICIPLE} or not s[verb].raw.istitle():
        return False
    instructs = s[verb].tenses & {IMPERATIVE, INFINITIVE} and s[verb].text.endswith(
        ("z", "r", "re")
    )
    if not instructs or s[verb].nouns or s[verb].infinitives & _WITH_BARE_NOUNS:
        return False
    return s.is_first(verb) and s[max(s.onwards(verb)) + 1].text == "."


def _need_not_agree(s: Sentence, phrase: NounPhrase, at: int) -> bool:
    head = s[phrase.head]
    if s[at].text.endswith("ième") and {s[at - 1].text, s[at + 1].text} & {"et", "ou"}:
        return True  # "les troisième et cinquième lignes"
    is_usual = any(precedes_noun(form.entry.lemma) for form in s[at].adjectives)
    return bool(s[at].nouns and (head.adjectives or (head.persons and not is_usual)))


def _counts_several(s: Sentence, at: int) -> bool:
    """A number in digits may instead be a label, as in "type 2"."""
    this, before = s[at].text, s[at - 1]
    if this in closed.NUMERALS:
        return before.text != "pour"
    if before.text in ("le", "du", "au", "ce") or (before.text == "à" and s[at - 2].text == "1"):
        return False  # a date, or a range that starts at one
    counts = before.text in closed.PREPOSITIONS or before.text in DETERMINERS
    counts = counts or (bool(before.verbs) and not before.nouns)
    return counts and this.isdecimal() and 2 <= int(this[:9]) < 1000 and s[at + 1].raw.islower()


def link_fault(s: Sentence, phrase: NounPhrase, cells: Cells) -> str | None:
    """A missing or false elision or contraction, or a wrong form before a vowel."""
    at = phrase.determiner
    if at is not None and not s.is_name(at):
        pair = (s[at - 1].text, s[at].text)
        if pair in CONTRACTED and (pair[1] == "les" or not elides(s[at + 1].raw)):
            return f"“{s[at - 1].raw} {s[at].raw}” must be “{CONTRACTED[pair]}”"
        row, after = DETERMINERS[s[at].text], s[at + 1].raw
        right = [determiners.determiner(row, cell, after) for cell in sorted(cells)]
        own = determiners.determiner_cells(s[at].text, after)
        if s[at].text not in right and own & cells and is_settled(after) and row is not ALL:
            word = determiners.determiner(row, min(own & cells), after)
            return f"“{s[at].raw}” must be “{word}” before “{after}”"
    for at in phrase.adjectives:
        lemma, after = s[at].adjectives[0].entry.lemma, s[at + 1].raw
        if "ms" in cells & s[at].adjective_cells and lemma in BEFORE_VOWEL:
            right_form = before_noun(lemma, "ms", after)
            if s[at].text != right_form and is_settled(after) and s[at + 1].content:
                return f"“{s[at].raw}” must be “{right_form}” before “{after}”"
    return elision_fault(s, phrase.head)


def disagreement(s: Sentence, at: int, known: Mapping[int, Cells] | None = None) -> int | None:
    """The noun that an adjective or participle must agree with and does not.

    `known` gives the cells of tokens that the lexicon may have wrong.
    """
    this, after, known = s[at], s[at + 1], known or {}
    if this.text in _SOMETIMES_INVARIABLE or s[at - 1].text == "fois":  # "une fois ouvert"
        return None
    if (this.adverb and after.adjectives) or after.text in ("(", "/"):
        return None
    if this.text in _SHADES and s[at - 1].adjectives:  # "une poudre jaune foncé"
        return None
    if GERUND in this.tenses and after.text not in closed.STOPS:
        return None
    nouns = dependencies.controllers(s, at)
    if not _reaches_far(s, at):
        nouns = _within_reach(s, nouns)
    cells = [known.get(noun) or tagging.cells_of(s, noun) for noun in nouns]
    if not nouns or any(one & this.adjective_cells for one in cells):
        return None
    noun = nouns[0]
    if noun > at:
        return None if _need_not_agree(s, tagging.noun_phrase(s, noun), at) else noun
    is_one_of_several = after.text in ("et", "ou", ",") and s[at + 2].adjective_cells - PLURAL
    if is_one_of_several and cells[0] <= PLURAL and not this.adjective_cells & PLURAL:
        return None  # "les fonctions rénale et hépatique"
    first = _first_of_group(s, at, cells[0])
    if s[tagging.skip_adverbs(s, first - 1, -1)].infinitives & closed.COPULAS:
        return noun if _is_sure_subject(s, noun, first, cells[0]) else None
    between = (s[n] for n in range(noun + 1, first) if n not in known)
    adjacent = all(
        word.adjective_cells & cells[0] and not word.persons if word.adjectives else word.adverb
        for word in between
    )
    return (
        noun if adjacent and s[noun].content and _is_sure_epithet(s, noun, at, cells[0]) else None
    )


def _first_of_group(s: Sentence, at: int, cells: Cells) -> int:
    """Where "propre et sec" or "la plus élevé" starts, if that word agrees with the noun."""
    link, first = s[at - 1].text, s[at - 2]
    if link in ("plus", "moins") and pronoun_cells(first.text) & cells:
        return at - 2
    is_last = s[at + 1].text in closed.STOPS | {",", ")"}
    agrees = first.adjective_cells & cells and tagging.is_modifier(s, at - 2)
    return at - 2 if link in ("et", "ou") and is_last and agrees else at


def _reaches_far(s: Sentence, at: int) -> bool:
    """A participle, or an adjective with a complement, may stand well after its noun."""
    return PARTICIPLE in s[at].tenses or s[at + 1].text in ("à", "au", "aux", "pour", "que", "qu'")


def _within_reach(s: Sentence, nouns: list[int]) -> list[int]:
    """A bare adjective looks past "de", "à" or a bare noun, but not past "dans le"."""
    for count, noun in enumerate(nouns, 1):
        phrase = tagging.noun_phrase(s, noun)
        link = s[phrase.start - 1].text
        if phrase.determiner is not None and link in closed.PREPOSITIONS - {"de", "d'", "à"}:
            return nouns[:count]
    return nouns


def _is_sure_subject(s: Sentence, noun: int, predicate: int, cells: Cells) -> bool:
    verb = tagging.governing_verb(s, tagging.skip_adverbs(s, predicate - 1, -1))
    if s[noun].text in closed.COLLECTIVES or not s[verb].persons & {
        "3" + cell[1] for cell in cells
    }:
        return False
    start = tagging.noun_phrase(s, noun).start
    if s[start - 1].text in closed.COORDINATORS or s[start - 2].text == "ainsi":
        return False
    return not any(
        s[at].text in closed.COORDINATORS | closed.SUBORDINATORS | closed.ONLY_REFLEXIVES
        or s[at].text in (",", "(")
        or "quel" in s[at].text  # "auquel est liée l'action" has its subject last
        or (s[at].raw.istitle() and s[at].known)
        for at in range(_after_relative(s, noun), verb)
    )


def _after_relative(s: Sentence, noun: int) -> int:
    """The token after a noun and its "qui", if no earlier noun may be meant instead."""
    qui = noun + 1 + (s[noun + 1].text == ",")
    is_alone = not any(tagging.is_noun(s, at) for at in s.onwards(noun - 1, -1))
    return qui + 1 if s[qui].text == "qui" and is_alone else noun + 1


def _is_sure_epithet(s: Sentence, noun: int, at: int, cells: Cells) -> bool:
    this, phrase = s[at], tagging.noun_phrase(s, noun)
    is_plural = bool(this.adjective_cells & PLURAL)
    if s.is_name(noun) or _may_be_apposed(this) or (s.is_first(noun) and s[noun].persons):
        return False
    ends_clause = s[at + 1].text in closed.STOPS or s[at + 1].text in (",", ")")
    if this.persons & {"3s", "3p"} and (not ends_clause or dependencies.subjects(s, at) == [noun]):
        return False  # it may be a verb
    if phrase.determiner is not None and not dependencies.is_complement(s, phrase):
        return not (is_plural and s[phrase.start - 1].text in ("et", "ou", "ni", "/", ","))
    # In "les formats définis par l'utilisateur disponibles", it belongs to the first noun.
    is_open = _reaches_far(s, at) or phrase.determiner is None or (is_plural and ends_clause)
    for earlier in s.onwards(phrase.start - 1, -1):
        if is_plural and s[earlier].text in ("et", "ou", "ni", "/"):
            return False
        is_rival = is_open and tagging.is_noun(s, earlier)
        if is_rival and tagging.cells_of(s, earlier) & this.adjective_cells:
            return False
    return True


def _may_be_apposed(word: Word) -> bool:
    """Whether an adjective may instead be a noun beside another, as in "la notice patient"."""
    if word.text.removesuffix("s").endswith(("ique", "able", "ible")):
        return False
    return bool(word.nouns) and (
        word.is_epicene or word.text.endswith(("teur", "ent", "it", "u", "ée"))
    )
