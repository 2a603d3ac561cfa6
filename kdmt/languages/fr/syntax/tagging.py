"""What a word is where it stands, judged from its neighbours."""

from dataclasses import dataclass
from itertools import takewhile

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import (
    ALL,
    DETERMINERS,
    WITH_PREPOSITION,
    determiner_cells,
    pronoun_cells,
)
from kdmt.languages.fr.lexicon.paradigms import ANY, GERUND, INFINITIVE, PLURAL, Cells
from kdmt.languages.fr.syntax.sentence import Sentence

AUXILIARIES = frozenset(("avoir", "être"))
_GOVERNING = closed.MODALS | closed.COPULAS | {"avoir", "aller"}
_ADVERBIALS = {("à", "nouveau"), ("de", "nouveau"), ("d'", "abord"), ("en", "général")}


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """A noun and what stands before it, as token indices."""

    start: int
    determiner: int | None
    numeral: int | None
    adjectives: tuple[int, ...]
    head: int


def noun_phrase(s: Sentence, head: int) -> NounPhrase:
    at, adjectives, numeral = head - 1, [], None
    while True:
        this = s[at]
        ends_number = (
            this.text in ("un", "une") and s[at - 1].text == "et" and s[at - 2].text in closed.TENS
        )
        if (this.is_number or ends_number) and numeral is None:
            numeral = at
        elif this.may_precede_noun and not _follows_noun(s, at):
            adjectives.append(at)
        elif not (adjectives[-1:] == [at + 1] and _qualifies_next(s, at)):
            break
        at -= 1
    if s[at].text not in DETERMINERS:
        return NounPhrase(at + 1, None, numeral, tuple(adjectives), head)
    start = at - (s[at - 1].text in ALL and s[at].text not in WITH_PREPOSITION)
    start -= s[start - 1].text.startswith("seul") and not is_noun(s, start - 2)
    return NounPhrase(start, at, numeral, tuple(adjectives), head)


def _follows_noun(s: Sentence, at: int) -> bool:
    before = s[at - 1]
    if before.text == "à" and s[at].text == "nouveau":
        return True
    return bool(before.nouns) and not before.may_precede_noun and not is_finite(s, at - 1)


def _qualifies_next(s: Sentence, at: int) -> bool:
    text = s[at].text
    return text in closed.DEGREES - {"si"} or (text in ("et", "ou") and s[at - 1].may_precede_noun)


def skip_adverbs(s: Sentence, at: int, step: int = 1) -> int:
    """The first token from `at` that is neither an adverb nor a pronoun joined by a hyphen."""
    while True:
        this = s[at]
        if this.is_enclitic or (this.adverb and not this.adjectives and not this.nouns):
            at += step
        elif (s[min(at, at + step)].text, s[max(at, at + step)].text) in _ADVERBIALS:
            at += 2 * step
        else:
            return at


def is_question(s: Sentence, at: int) -> bool:
    return s[max(s.onwards(at), default=at) + 1].text == "?"


def is_article(s: Sentence, at: int) -> bool:
    """Whether it is a determiner that holds no preposition."""
    return s[at].text in DETERMINERS and s[at].text not in WITH_PREPOSITION


def is_verb(s: Sentence, at: int) -> bool:
    """Whether it is a finite verb or an infinitive here."""
    return is_finite(s, at) or (INFINITIVE in s[at].tenses and not is_noun(s, at))


def before_clitics(s: Sentence, verb: int) -> int:
    """The token before a verb's negation and object pronouns."""
    at = verb - 1
    while s[at].text in closed.CLITICS or (
        s[at].text in ("nous", "vous") and not _is_subject_pronoun(s, at, verb)
    ):
        at -= 1
    return at


def _is_subject_pronoun(s: Sentence, at: int, verb: int) -> bool:
    before = s[at - 1].text
    agrees = closed.SUBJECTS[s[at].text] in s[verb].persons
    return agrees and before != s[at].text and before not in closed.NE


def is_finite(s: Sentence, at: int) -> bool:
    """Whether it is a conjugated verb here. In doubt, it is not."""
    this, before = s[at], s[at - 1].text
    if not this.persons or s.is_name(at):
        return False
    if not this.nouns and not this.adjectives and not this.adverb:
        return not _follows_article(s, at)
    if before in closed.OBJECTS or before in ("en", "leur"):
        before = s[at - 2].text
    elif before in DETERMINERS or before in closed.PREPOSITIONS:
        return False
    if s[at - 3].text in closed.PREPOSITIONS and before == s[at - 2].text:  # "avec vous la boîte"
        return False
    if before in closed.SUBJECTS or before in closed.NE or before in closed.ONLY_REFLEXIVES:
        return True
    if before == "qui" or s[at + 1].is_enclitic:
        return True
    if "2p" in this.persons and (s.is_first(at) or before in (",", "puis")) and not this.nouns:
        return s[at + 1].text != "par"  # "dites", "faites"
    if not this.persons & {"3s", "3p", "2p"}:  # "options", "pris": these would need a pronoun
        return False
    if s[at - 1].text in DETERMINERS or s[at - 1].text == "en" or auxiliary(s, at) is not None:
        return False
    if s[at - 1].may_precede_noun and s[at - 2].text in DETERMINERS and not s[at - 1].nouns:
        return False
    after = s[skip_adverbs(s, at + 1)]
    if this.infinitives & closed.COPULAS and after.adjectives:
        return True
    if is_article(s, skip_adverbs(s, at + 1)) and s[at + 2].text not in ("plus", "moins"):
        return True
    has_object = after.text in ("du", "des") or after.is_number or this.text == "fait"
    return has_object and _is_only_verb(s, at)


def _is_only_verb(s: Sentence, at: int) -> bool:
    """Whether a clause that opens with a determiner would otherwise have no verb."""
    ends = closed.SUBORDINATORS | {","}
    before, after = (
        list(takewhile(lambda n: s[n].text not in ends, s.onwards(at + step, step)))
        for step in (-1, 1)
    )
    if not before or s[before[-1]].text not in {"vous", *DETERMINERS} - {"au", "aux"}:
        return False  # "vous" opens "vous ou votre enfant"
    others = (s[n] for n in before + after)
    return not any(word.persons and not word.nouns and not word.adjectives for word in others)


def is_noun(s: Sentence, at: int) -> bool:
    """Whether it is a noun here. A word that the lexicon lacks is taken for one."""
    this, before = s[at], s[at - 1]
    if not this.content or is_finite(s, at):
        return False
    if not this.known or (this.nouns and not (this.adjectives or this.adverb or this.verbs)):
        return True
    if this.may_precede_noun and _is_before_noun(s, at):
        return False
    if not this.nouns:  # the lexicon has "scanner" and "identifiant" only as verbs
        return not this.adverb and not this.may_precede_noun and _follows_article(s, at)
    if INFINITIVE in this.tenses:
        return before.text in DETERMINERS
    if GERUND in this.tenses:
        return before.text in DETERMINERS or before.text in ("de", "d'")
    if not this.adjectives and not this.adverb:
        return True
    phrase = noun_phrase(s, at)
    start = phrase.start
    if s[start].text in DETERMINERS or s[start].is_number or phrase.adjectives:
        return s[at - 1].text not in closed.DEGREES
    return s.is_first(start) or s[start - 1].text in closed.PREPOSITIONS


def _follows_article(s: Sentence, at: int) -> bool:
    """Whether the word before is a determiner that cannot be a pronoun."""
    text, before = s[at - 1].text, s[at - 2]
    if s[at].text in closed.AUXILIARY_FORMS:
        return False
    if text in closed.OBJECTS or text == "leur":
        if GERUND in s[at].tenses and not before.content:
            return before.text not in closed.CLITICS | {"vous", "nous"}  # "comme le diluant"
        before_verbs = before.text in ("de", "à", "pour", "sans", "en")
        return (
            (before.text in closed.PREPOSITIONS and not before_verbs)
            or (s.is_first(at - 1) and not s[at + 1].is_enclitic)
            or (before.persons == {"2p"} and not before.infinitives & _GOVERNING)
        )
    return (
        text in DETERMINERS
        and text not in ALL
        and before.text not in closed.OBJECTS
        and text not in ("ce", "plusieurs", "certains", "certaines", "aucun", "aucune")
    )


def _is_before_noun(s: Sentence, at: int) -> bool:
    after = s[at + 1]
    agrees = after.noun_cells & s[at].adjective_cells or (after.content and not after.known)
    return bool(agrees) and not is_finite(s, at + 1)


def is_modifier(s: Sentence, at: int) -> bool:
    """Whether it is an adjective or past participle here."""
    this, after = s[at], s[at + 1].text
    if not this.adjectives or s.is_name(at) or is_finite(s, at) or is_noun(s, at):
        return False
    if this.text == "même" and not s[at + 1].content:
        return s[at - 1].text in DETERMINERS  # an adverb in "même ceux" and "même si"
    if GERUND in this.tenses and auxiliary(s, at) is None:  # with a complement, it is a verb
        if after in WITH_PREPOSITION or after in ("à", "de", "d'"):
            return not this.infinitives & closed.INDIRECT and after != "des"
        return after not in DETERMINERS and s[at - 1].text != "en"
    return not (this.text == "nouveau" and s[at - 1].text in ("à", "de") and not s[at + 1].nouns)


def auxiliary(s: Sentence, at: int) -> int | None:
    """The form of "être" or "avoir" that a word follows."""
    before = skip_adverbs(s, at - 1, -1)
    if s[before].text == "soit" and s[before - 1].infinitives & closed.MODALS:
        return None  # "vous pouvez soit chercher, soit…"
    return before if s[before].infinitives & AUXILIARIES and not s[before].nouns else None


def governing_verb(s: Sentence, at: int) -> int:
    """The first verb of a chain such as "doit avoir été"."""
    while not s[at].persons:
        before = skip_adverbs(s, before_clitics(s, at), -1)
        if s[before].text in ("de", "d'", "à"):
            governor = skip_adverbs(s, before - 1, -1)
            if is_finite(s, governor):
                return governor
            if s[governor].adjectives and (verb := auxiliary(s, governor)) is not None:
                before = verb  # "a cessé d'être", "est destiné à être"
        if not s[before].infinitives & _GOVERNING:
            break
        at = before
    return at


def cells_of(s: Sentence, at: int) -> Cells:
    """Gender and number of a noun or pronoun, narrowed by its determiner."""
    if not s[at].content:
        return pronoun_cells(s[at].text) or ANY
    is_acronym = s[at].raw.isupper() and len(s[at].raw) < 5 and s.is_name(at)
    cells, phrase = ANY if is_acronym else s[at].noun_cells or ANY, noun_phrase(s, at)
    if phrase.determiner is not None:
        after = s[phrase.determiner + 1].raw
        cells = cells & determiner_cells(s[phrase.determiner].text, after) or cells
    if not s[at].known and s[at].raw.endswith("s") and phrase.determiner is None:
        cells &= PLURAL
    return cells
