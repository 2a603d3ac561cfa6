"""Which noun a verb, an adjective or a relative clause belongs to."""

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, pronoun_cells
from kdmt.languages.fr.lexicon.paradigms import PARTICIPLE
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.tagging import NounPhrase

_OPENERS = closed.STOPS | closed.SUBORDINATORS | {",", "environ"}


def is_complement(s: Sentence, phrase: NounPhrase) -> bool:
    """Whether a noun phrase follows a preposition."""
    first, before = s[phrase.start].text, s[phrase.start - 1]
    if first in ("du", "des"):  # or else they are indefinite articles
        if before.content:
            return not before.verbs or tagging.is_noun(s, phrase.start - 1)
        return before.text in closed.ONE_OF | {")", "%"} or before.is_number
    return first in ("au", "aux") or before.text in closed.PREPOSITIONS


def is_coordinated(s: Sentence, phrase: NounPhrase) -> bool:
    """Whether it may be the last of a list of noun phrases."""
    at = phrase.start - 1
    if s[at].text not in ("et", "ou", "ni", "/"):
        return False
    for before in s.onwards(at, -1):
        if s[before].text in closed.SUBORDINATORS or s[before].text == ",":
            return True
        if tagging.is_finite(s, before):
            return False
    return True


def conjuncts(s: Sentence, noun: int) -> list[int]:
    """The nouns of a list such as "le tube, la vanne et le filtre", from its last."""
    found, phrase = [noun], tagging.noun_phrase(s, noun)
    linked = s[phrase.start - 1].text == "et" and is_coordinated(s, phrase)
    while linked and (earlier := antecedents(s, phrase.start - 2)):
        phrase = tagging.noun_phrase(s, earlier[-1])
        if is_complement(s, phrase):
            break
        found.append(phrase.head)
        linked = s[phrase.start - 1].text == ","
    return found


def antecedents(s: Sentence, at: int) -> list[int]:
    """The noun that ends at a token, then those of which it is a complement."""
    found: list[int] = []
    while True:
        this = s[at]
        if this.text == ")":
            at = _opening(s, at, "(")
        elif tagging.is_noun(s, at):
            phrase = tagging.noun_phrase(s, at)
            is_label = s.is_name(at) and s[at - 1].content
            if phrase.determiner is not None or (this.known and not is_label):
                found.append(at)
            if phrase.determiner is not None and not is_complement(s, phrase):
                return found
            at = phrase.start
        elif pronoun_cells(this.text) and this.text not in DETERMINERS:
            return [*found, at]
        elif not (
            (this.text in closed.PREPOSITIONS and (found or s.is_name(at + 1)))
            or (tagging.is_modifier(s, at) and tagging.auxiliary(s, at) is None)
            or (this.adverb and not this.verbs)
            or this.is_number
            or this.text in ('"', "«", "»")
        ):
            return found
        at -= 1


def _opening(s: Sentence, at: int, sign: str) -> int:
    return next((before for before in range(at - 1, -1, -1) if s[before].text == sign), at)


def subjects(s: Sentence, verb: int) -> list[int]:
    """The noun or pronoun that a finite verb agrees with; several after "qui"."""
    at = tagging.before_clitics(s, verb)
    if s[at].text in closed.SUBJECTS:
        return [at]
    if s[at].text == "qui":
        return antecedents(s, at - 1 - (s[at - 1].text == ","))
    if s[at].text in closed.COORDINATORS:
        earlier = (v for v in s.onwards(at, -1) if s[v].persons & s[verb].persons)
        return next((subjects(s, v) for v in earlier if tagging.is_finite(s, v)), [])
    if s[at].text == ",":
        at = _opening(s, at, ",") - 1
    while s[at].text not in closed.STOPS and s[at].text != ",":
        if s[at].text == ")":
            at = _opening(s, at, "(")
        elif tagging.is_finite(
            s, at
        ):  # only a relative clause stands between a subject and its verb
            opener = next((o for o in s.onwards(at, -1) if s[o].text in closed.SUBORDINATORS), -1)
            if s[opener].text not in ("qui", "que", "qu'", "dont", "où"):
                break
            at = opener
        elif s[at].text in closed.SUBORDINATORS - {"comme"}:
            break
        elif counted(s, at) is not None:
            return [at]
        elif s[at].text.startswith(closed.DEMONSTRATIVES) or tagging.is_noun(s, at):
            phrase = tagging.noun_phrase(s, at)
            if _can_be_subject(s, phrase):
                is_count = s[at].text in closed.COLLECTIVES and s[verb].persons == {"3p"}
                return [_noun_after(s, at + 2) or at] if is_count else [at]
            at = phrase.start
        at -= 1
    return []


def counted(s: Sentence, at: int) -> int | None:
    """The noun of which a pronoun picks one, as in "l'une des vannes"."""
    if s[at].text not in closed.ONE_OF or s[at + 1].text not in ("de", "des"):
        return None
    return _noun_after(s, at + 2)


def _noun_after(s: Sentence, start: int) -> int | None:
    return next((noun for noun in range(start, start + 4) if tagging.is_noun(s, noun)), None)


def picker(s: Sentence, phrase: NounPhrase) -> int | None:
    """A singular word that has the gender of a plural: "l'une des vannes", "la ou les vannes"."""
    first, other = s[phrase.start], s[phrase.start - 2].text
    if phrase.numeral is not None and s[phrase.numeral].text in ("un", "une"):
        return phrase.numeral  # "vingt et un"
    if s[phrase.start - 1].text in ("ou", "à"):
        is_count = phrase.start == phrase.numeral or first.text == "plusieurs"
        is_pair = (
            other in ("un", "une") if is_count else other in ("le", "la") and first.text == "les"
        )
        return phrase.start - 2 if is_pair and s[phrase.start - 3].text != "l'" else None
    link = phrase.start - (s[phrase.start].text != "des")
    if phrase.determiner is None or s[link].text not in ("de", "des"):
        return None
    at = link - (4 if s[link - 1].text == "autre" else 1)
    return at if s[at].text in closed.ONE_OF else None


def _can_be_subject(s: Sentence, phrase: NounPhrase) -> bool:
    before = s[phrase.start - 1]
    if phrase.numeral is not None and s[phrase.start - 2].text in ("plus", "moins", "près"):
        return s[phrase.start - 3].text not in closed.PREPOSITIONS  # "plus de 700 patients"
    if s[phrase.start].text != "des" and before.text in ("de", "d'"):
        return bool(phrase.adjectives) and s.is_first(phrase.start - 1)  # "de nouveaux cas"
    determined = phrase.determiner is not None or not s[phrase.head].content
    if not determined and (phrase.numeral is None or before.text not in _OPENERS):
        return False
    return not is_complement(s, phrase) and not before.verbs and before.text != "comme"


def controllers(s: Sentence, modifier: int) -> list[int]:
    """The nouns or pronouns that an adjective or participle may agree with, the nearest first."""
    for head in range(modifier + 1, modifier + 4) if s[modifier].may_precede_noun else ():
        if tagging.is_noun(s, head) and modifier in tagging.noun_phrase(s, head).adjectives:
            return [head]
    at = modifier
    while True:
        at = tagging.skip_adverbs(s, at - 1, -1)
        if s[at].text in closed.OBJECTS and s[at + 1].text in ("plus", "moins", "mieux"):
            at -= 1
        elif s[at].text in closed.COORDINATORS or s[at].text in (",", "comme", "("):
            while s[at - 1].text in closed.COORDINATORS:
                at -= 1
            if tagging.is_modifier(s, at - 1):
                at -= 1
                continue
            if s[at].text == "(":
                return antecedents(s, at - 1)
            return _far_controllers(s, modifier, at)
        if not tagging.is_modifier(s, at) or s[at].infinitives & closed.COPULAS:
            break
    if s[at].infinitives & closed.COPULAS and not tagging.is_noun(s, at):
        verb = tagging.governing_verb(s, at)
        return subjects(s, verb) if s[verb].persons else []
    if "avoir" in s[at].infinitives:  # the participle agrees with an object that comes first
        opener = tagging.before_clitics(s, at) - 1
        if s[at + 1].is_enclitic and s[min(s.onwards(at, -1))].text.startswith(("combien", "quel")):
            return antecedents(s, opener + 1)  # "combien de doses avez-vous prises"
        is_relative = s[opener].text in ("que", "qu'") and s[opener - 1].text != "fois"
        return antecedents(s, opener - 1) if is_relative else []
    return antecedents(s, at)


def _far_controllers(s: Sentence, modifier: int, link: int) -> list[int]:
    """For "lavé à l'eau et séché", those of the first participle."""
    if PARTICIPLE not in s[modifier].tenses or s[modifier].nouns:
        return []
    for at in s.onwards(link, -1):
        alike = PARTICIPLE in s[at].tenses and s[at].adjective_cells & s[modifier].adjective_cells
        if alike and tagging.is_modifier(s, at):
            return controllers(s, at)
    return antecedents(s, link - 1) if s[link].text == "," else []
