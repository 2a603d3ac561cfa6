"""What is certainly wrong with a verb's form, pronoun or complements. In doubt, nothing is."""

from collections.abc import Collection

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import government
from kdmt.languages.fr.lexicon.government import ACTION, DIRECT, PERSON, THING
from kdmt.languages.fr.lexicon.paradigms import (
    GERUND,
    INFINITIVE,
    PARTICIPLE,
    PLURAL,
    PRESENT,
    SUBJUNCTIVE,
)
from kdmt.languages.fr.syntax import complements, dependencies, tagging, verb_groups
from kdmt.languages.fr.syntax.complements import Complement
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.verb_groups import Verb
from kdmt.languages.fr.terms.own_verb import Predicate, shares_object

_EITHER_AUXILIARY = ("paraître", "convenir", "demeurer")
_PREPOSITIONAL = frozenset("excepté passé".split())
_WITH_SUBJUNCTIVE = frozenset("faut faudra afin pour avant sans".split())
_BODY = frozenset("mains bouche yeux visage dents cheveux pieds nez".split())  # "se laver les"


def fault(s: Sentence, own: Predicate, verb: Verb, rest: Collection[int]) -> str | None:
    """`rest` is the tokens of the other words of the verb's phrase."""
    raw, frame = s[own.at].raw, verb.frame(verb.reflexive or own.pronoun is not None)
    for stray in stray_complements(s, own, verb, rest):
        name = "an infinitive" if stray.role == ACTION else "its object"
        wanted = frame.get(stray.role) or (frame.get(PERSON) if stray.role == THING else None)
        if wanted and wanted[0]:
            return f"“{raw}” needs “{wanted[0]}” before {name}"
        return f"“{raw}” cannot take {name.replace('its', 'an')} in this way"
    if verb.preposition and not government.takes_object(frame) and shares_object(s, own.at):
        return f"“{raw}” needs “{verb.preposition}”, so it cannot share its object"
    if s[own.at + 1].text == verb.preposition != "" and s[own.at + 2].text in ("et", ",", "."):
        return f"“{raw} {verb.preposition}” lacks its object"
    if own.auxiliary is not None and verb.entry.takes_etre and not verb.entry.transitive:
        has_avoir = "avoir" in s[own.auxiliary].infinitives or s[own.auxiliary].text == "été"
        if has_avoir and not verb.entry.lemma.endswith(_EITHER_AUXILIARY):
            return f"“{raw}” takes “être” alone"
    return _pronoun_fault(s, own, verb, rest) if verb.reflexive else None


def stray_complements(
    s: Sentence, own: Predicate, verb: Verb, rest: Collection[int]
) -> list[Complement]:
    """An object or an infinitive that is not joined to the verb as the verb requires."""
    if own.passive or (s[own.at].infinitives & (closed.COPULAS | closed.LIGHT_VERBS) and not rest):
        return []
    reflexive = verb.reflexive or own.pronoun is not None
    frame = verb.frame(reflexive)
    is_listed = government.listed(verb.entry.lemma, reflexive=reflexive) is not None
    # After another form, a noun may be the subject: "où apparaît le message".
    is_order = own.form.person == "2p" or (own.form.tense == INFINITIVE and s.is_first(own.at))
    is_sure = verb.preposition or (
        is_listed and is_order and (reflexive or not verb.entry.transitive)
    )
    refuses = is_sure and not government.takes_object(frame)
    found = []
    for one in _complements(s, own, rest):
        if one.role == ACTION:
            preposition = one.prepositions[0]
            is_judged = preposition == "de" or (preposition == "à" and ACTION in frame)
            if not preposition and is_order and s.is_first(own.at):  # "interrompez prendre"
                is_judged = one.at == own.at + 1 and not s[one.at].nouns
            # In "vous conseiller de", the pronoun need not be reflexive.
            allowed = (*frame.get(ACTION, ()), *verb.frame(verb.reflexive).get(ACTION, ()))
            if is_judged and preposition not in allowed:
                found.append(one)
        elif refuses and one.role == THING and _is_plainly_direct(s, one):
            found.append(one)
    return found


def _is_plainly_direct(s: Sentence, found: Complement) -> bool:
    return found.at is not None and (tagging.is_article(s, found.at) or s[found.at].is_enclitic)


def _complements(s: Sentence, own: Predicate, rest: Collection[int]) -> list[Complement]:
    """Direct objects, and whatever follows at once."""
    frame = {THING: (DIRECT,)}
    before = complements.pronouns(s, own.host, frame, own.pronoun)
    return complements.following(s, own.at, frame, before, rest)


def _pronoun_fault(s: Sentence, own: Predicate, verb: Verb, rest: Collection[int]) -> str | None:
    this = s[own.at]
    if own.pronoun is not None:
        governor = s[tagging.governing_verb(s, own.host)]
        is_third = s[own.pronoun].text in ("se", "s'")
        if is_third and governor.persons and governor.persons <= {"1p", "2p"}:
            return f"“{s[own.pronoun].raw}” does not agree with “{governor.raw}”"
        return None
    # With an object, "toucher" is a verb of its own, and a pronoun would break the sentence.
    objects = [one for one in _complements(s, own, rest) if one.role == THING]
    has_object = not verb.preposition and any(
        one.at is not None and s[one.at + 1].text not in _BODY for one in objects
    )
    if own.passive or (has_object and verb.entry.transitive and not verb.complement):
        return None
    if own.form.tense == PARTICIPLE:
        has_avoir = "avoir" in s[own.host].infinitives
        return f"“{this.raw}” takes a reflexive pronoun and “être”" if has_avoir else None
    causative = s[tagging.skip_adverbs(s, own.at - 1, -1)].infinitives & {"faire", "laisser"}
    is_adjective = GERUND in this.tenses and this.adjectives
    return None if causative or is_adjective else f"“{this.raw}” lacks its reflexive pronoun"


def wanted_tense(s: Sentence, at: int) -> str | None:
    this = s[at]
    is_infinitive = this.tenses == {INFINITIVE}
    if (this.text.endswith("é") or this.tenses == {GERUND}) and not this.nouns:
        return _tense_for_participle(s, at)
    only_finite = all(form.person for form in this.verbs) and not this.nouns and not this.adjectives
    if not is_infinitive and not only_finite:
        return None
    tense = verb_groups.required_tense(s, at)
    if tense == PRESENT:
        return tense if is_infinitive else _mood(s, at)
    may_be_noun = s[at - 1].text in ("de", "d'") and "3s" in this.persons  # one that is unlisted
    if tense == PARTICIPLE and not is_infinitive and tagging.auxiliary(s, at) is None:
        return None
    return None if tense == INFINITIVE and (is_infinitive or may_be_noun) else tense


def _tense_for_participle(s: Sentence, at: int) -> str | None:
    """ "Vérifié" sounds like "vérifier" and "vérifiez". Only those have an object."""
    before = s[tagging.skip_adverbs(s, tagging.before_clitics(s, at), -1)]
    if verb_groups.governs_infinitive(before):
        return INFINITIVE
    if not tagging.is_article(s, at + 1) or tagging.auxiliary(s, at) is not None:
        return None
    if before.text in ("de", "d'", "pour", "sans", "à"):
        return INFINITIVE
    if GERUND in s[at].tenses:
        return None
    opens = s.is_first(at) and s[at].raw.istitle() and s[at].text not in _PREPOSITIONAL
    opens = opens and bool(s[at + 2].nouns) and s[at + 2].text not in closed.TIMES
    return (
        PRESENT
        if opens or (verb_groups.required_tense(s, at) == PRESENT and not before.content)
        else None
    )


def _mood(s: Sentence, at: int) -> str | None:
    """The subjunctive, for an indicative right after "il faut que" or "avant que"."""
    subject = tagging.before_clitics(s, at)
    que = tagging.noun_phrase(s, subject).start - 1 if s[subject].content else subject - 1
    asks = s[que - 1].text in _WITH_SUBJUNCTIVE and s[que].text in ("que", "qu'")
    return SUBJUNCTIVE if asks and SUBJUNCTIVE not in s[at].tenses else None


def has_false_agreement(s: Sentence, at: int) -> bool:
    """After "avoir", a participle does not agree with an object that follows it."""
    have = tagging.auxiliary(s, at)
    if have is None or "avoir" not in s[have].infinitives or "ms" in s[at].adjective_cells:
        return False
    return (
        not s[at].persons
        and not s[at].nouns
        and tagging.is_article(s, at + 1)
        and (
            s[have - 1].text not in closed.OBJECTS | {"vous", "nous"}
            and not any(s[n].text in ("que", "qu'") for n in s.onwards(have, -1))
        )
    )


def subject_person(s: Sentence, at: int) -> str | None:
    first = tagging.before_clitics(s, at)
    for near in (first, first + 1):
        if s[near].text in closed.SUBJECTS:
            return closed.SUBJECTS[s[near].text]
    nouns = dependencies.subjects(s, at)
    return "3" + max(cell[1] for cell in tagging.cells_of(s, nouns[0])) if nouns else None


def wanted_person(s: Sentence, at: int) -> str | None:
    """The person of a subject that stands right before a verb and disagrees with it."""
    first = tagging.before_clitics(s, at)
    if (s[first].content and (s[at].nouns or s[at].adjectives)) or s[first].text == "c'":
        return None
    nouns = dependencies.antecedents(s, first) if s[first].content else []
    if "3p" in s[at].persons and any(tagging.cells_of(s, noun) & PLURAL for noun in nouns):
        return None  # "un groupe de patients reçoivent"
    first = (nouns or [first])[-1]  # past its complements: "les capteurs de la pompe"
    if s[at + 1].is_enclitic or not verb_groups.is_plain_subject(s, first):
        return None
    if s[first].nouns:
        persons = {"3" + cell[1] for cell in tagging.cells_of(s, first)}
        is_free = persons & s[at].persons or s[first].text in closed.COLLECTIVES
        return None if is_free else min(persons)
    person = closed.SUBJECTS[s[first].text]
    return None if person in s[at].persons else person
