"""How a sentence uses a word that can be a noun."""

from itertools import takewhile

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.paradigms import INFINITIVE, Cells
from kdmt.languages.fr.syntax import dependencies, tagging
from kdmt.languages.fr.syntax.sentence import Sentence, Word


def may_be_another_word(s: Sentence, found: range) -> bool:
    """Whether the letters of a noun may be a verb or an adjective here."""
    at = found[0]
    this, before = s[at], s[at - 1].text
    if len(found) > 1:
        return False
    if not this.content or (this.known and this.nouns and not tagging.is_noun(s, at)):
        return True
    if INFINITIVE in this.tenses or this.may_precede_noun or this.text == "possible":
        return True
    # In "le programme le signale", "le" is a pronoun.
    is_object = before in closed.OBJECTS or before == "leur"
    if is_object and s[at - 2].text in ("en", "comme"):
        return bool(this.verbs)
    if not (this.persons and is_object and tagging.is_noun(s, at - 2)):
        return False
    clause = takewhile(lambda n: s[n].text not in closed.SUBORDINATORS, s.onwards(at - 2, -1))
    verbs = (n for n in clause if tagging.is_verb(s, n))
    # In "mettez à jour le fiche", the clause has its verb.
    return not any(s[n].persons == {"2p"} or n in (at - 4, at - 5) for n in verbs)


def is_person(noun: Word) -> bool:
    """Whether a noun has a masculine and a feminine form."""
    pairs = ({lookup.declined(form, "ms"), lookup.declined(form, "fs")} for form in noun.nouns)
    return any(len(pair - {None}) == 2 for pair in pairs)


def may_be_noun(s: Sentence, at: int) -> bool:
    """The source has a noun here, so only a clear sign of a verb or adjective counts."""
    this = s[at]
    if tagging.is_noun(s, at):
        return True
    if not this.nouns or tagging.is_finite(s, at) or INFINITIVE in this.tenses:
        return False
    if s[tagging.skip_adverbs(s, at - 1, -1)].infinitives & closed.COPULAS:
        return False
    return not (tagging.is_modifier(s, at) and dependencies.controllers(s, at))


def is_apposed(s: Sentence, at: int) -> bool:
    before = s[at - 1]
    is_noun = before.nouns and not before.may_precede_noun and tagging.is_noun(s, at - 1)
    is_common = s[at].nouns and not s[at].adjectives and s[at].raw.islower()
    return bool(is_noun and is_common) and s[at - 2].text in DETERMINERS


def own_cells(s: Sentence, head: int) -> Cells:
    """Where neither a noun nor its determiner shows the gender, an adjective may."""
    cells = tagging.cells_of(s, head)
    for at in (*tagging.noun_phrase(s, head).adjectives, head + 1):
        cells = cells & s[at].adjective_cells or cells
    return cells
