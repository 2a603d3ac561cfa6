"""Putting one verb in place of another, with its pronoun, auxiliary and prepositions."""

from collections.abc import Iterator

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import government, lookup
from kdmt.languages.fr.lexicon.elision import elides, join
from kdmt.languages.fr.lexicon.paradigms import CELLS, IMPERATIVE, PARTICIPLE
from kdmt.languages.fr.syntax import dependencies, tagging, verb_groups
from kdmt.languages.fr.syntax.linking import relinked
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.verb_groups import Verb
from kdmt.languages.fr.terms.actions import nominalised
from kdmt.languages.fr.terms.own_verb import Predicate

# These take "être", unless they have an object.
_MOTION = frozenset("descendre redescendre monter remonter sortir ressortir rentrer".split())
_RECEIVING = frozenset("recevoir obtenir subir bénéficier apprendre".split())


def replaced(s: Sentence, old: Predicate, verb: Verb, complete: bool) -> Iterator[Changes]:
    """It is `complete` if the other words of the new verb's phrase are in the sentence already."""
    found, at = old.complements(s), old.at
    if old.form.entry.lemma in _RECEIVING and government.is_giving(verb.frame(False)):
        return  # "il a reçu" renders "he was given", but "il a donné" does not
    if old.passive and len(found) == 1 and not (verb.complement or verb.preposition):
        yield from _activated(s, old, verb)
    end = verb_groups.after_negation(s, at) if old.form.person else at
    is_third = bool(s[tagging.governing_verb(s, old.host)].persons & {"3s", "3p"})
    if not found and verb.preposition and (is_third or old.pronoun is not None):
        return  # "le menu s'ouvre" has nothing to put after "accéder à"
    happens = is_third and old.form.entry.intransitive and not found
    for reflexive in _voices(old, verb, bool(found), happens):
        # "s'arrêter" has the passive of "arrêter", but "se servir de" has none.
        frame = verb.frame(reflexive and (bool(verb.preposition) or not old.passive))
        if (links := relinked(s, found, frame)) is None:
            links = nominalised(s, found, frame)
        for changes in conjugated(s, old, verb, reflexive, links) if links is not None else ():
            changes = dict.fromkeys((*old.negation, *(() if complete else old.rest)), "") | changes
            if verb.complement and not complete:
                last = max(n for n in range(at, end + 1) if changes.get(n) != "")
                changes[last] = f"{changes.get(last, s[last].raw)} {verb.complement}"
            yield changes
            if s[at - 1].text == "l'" and at - 1 not in changes and not elides(changes[at]):
                yield changes | {at - 1: "la"}  # the elided pronoun hid its gender


def _activated(s: Sentence, old: Predicate, verb: Verb) -> Iterator[Changes]:
    """A verb with no passive, for one: "ont été observés" is "sont survenus"."""
    be = old.auxiliary
    if be is None or (not verb.reflexive and government.takes_object(verb.frame(False))):
        return
    if any(
        s[at].text in ("par", "et", "ou")
        for at in (old.at + 1, tagging.skip_adverbs(s, old.at + 1))
    ):
        return  # an agent, or another participle that needs "être"
    for form in verb_groups.readings(s, be)[:1]:
        active = Predicate.of(s, be, form)
        if s[be].text == "été" and (have := tagging.auxiliary(s, be)) is not None:
            active = Predicate(be, old.form, (), have, None, passive=False)
        for changes in _forms(s, active, verb, verb.reflexive):
            yield changes | {old.at: ""}


def _voices(old: Predicate, verb: Verb, has_complement: bool, happens: bool) -> list[bool]:
    """Whether the new verb is reflexive. "S'afficher" may become "s'ouvrir" or "apparaître"."""
    entry, was_reflexive = verb.entry, old.pronoun is not None
    if verb.reflexive or old.passive:
        return [verb.reflexive]
    if entry.lemma == old.form.entry.lemma or not government.takes_object(verb.frame(False)):
        return [was_reflexive and entry.transitive and not verb.preposition]
    if was_reflexive:
        may_drop, may_keep = has_complement or entry.intransitive, entry.pronominal
        return [True] * (may_keep or not entry.intransitive) + [False] * may_drop
    return [happens and not entry.intransitive]  # "il apparaît" is "il s'affiche"


def conjugated(
    s: Sentence, old: Predicate, verb: Verb, reflexive: bool, links: Changes
) -> Iterator[Changes]:
    """The new verb in the old one's form, with the `links` to its complements."""
    for changes in _forms(s, old, verb, reflexive):
        # A reflexive pronoun may have been put before a pronoun that changes: "s'en".
        both = {at: join(changes[at].split()[0], links[at]) for at in changes.keys() & links}
        yield changes | links | both


def _forms(s: Sentence, old: Predicate, verb: Verb, reflexive: bool) -> Iterator[Changes]:
    at, form, pronoun = old.at, old.form, old.pronoun
    text = verb.form(form.tense, form.person, form.cell)
    if text is None:
        return
    if old.passive:
        yield {at: text}
    elif form.tense == PARTICIPLE:
        yield from _perfect(s, old, verb, reflexive)
    elif not reflexive:
        yield {at: text} | ({} if pronoun is None else {pronoun: ""})
    elif pronoun is not None and not (verb.reflexive and s[pronoun].text in ("se", "s'")):
        yield {at: text}
    elif form.tense == IMPERATIVE and not old.stays_negated(s):
        ending = closed.REFLEXIVES[form.person].replace("te", "toi")
        yield {at: f"{text}-{ending}"} | ({} if pronoun is None else {pronoun: ""})
    else:
        persons = verb_groups.persons_of(s, at, form)
        for person in persons if pronoun is None or len(persons) == 1 else ["3s"]:
            yield _with_pronoun(s, at, text, closed.REFLEXIVES[person], pronoun)


def _with_pronoun(s: Sentence, at: int, text: str, pronoun: str, old: int | None) -> Changes:
    if old is not None:
        return {at: text, old: pronoun}
    before = s[at - 1].text
    if before == "y" or before in closed.OBJECTS or (before == "en" and s[at].text[-3:] != "ant"):
        return {at: text, at - 1: join(pronoun, before)}
    return {at: join(pronoun, text)}


def _perfect(s: Sentence, old: Predicate, verb: Verb, reflexive: bool) -> Iterator[Changes]:
    """A compound tense may need the other auxiliary, and then its participle agrees otherwise."""
    host, pronoun = old.host, old.pronoun
    forms = (f for f in verb_groups.readings(s, host) if f.entry.lemma in tagging.AUXILIARIES)
    if (form := next(forms, None)) is None:
        return
    had_etre, has_etre = form.entry.lemma == "être", reflexive or verb.entry.takes_etre
    if verb.entry.lemma in _MOTION and not verb.complement and not old.complements(s):
        has_etre = True
    cells = [old.form.cell if has_etre == had_etre else "ms"]
    if has_etre and not had_etre:
        nouns = dependencies.subjects(s, tagging.governing_verb(s, host))
        possible = tagging.cells_of(s, nouns[0]) if nouns else CELLS
        number = "p" if form.person in ("1p", "3p") else "s" if form.person else ""
        cells = [cell for cell in CELLS if cell in possible and cell.endswith(number)] or cells
    entry = lookup.forms_as("être" if has_etre else "avoir", "verb")[0].entry
    auxiliary = Verb(entry).form(form.tense, form.person) or form.text
    changes = {host: auxiliary}
    if reflexive and pronoun is None:
        person = verb_groups.persons_of(s, host, form)[0]
        changes = _with_pronoun(s, host, auxiliary, closed.REFLEXIVES[person], None)
    elif not reflexive and pronoun is not None:
        changes[pronoun] = ""
    for cell in cells:
        if text := verb.form(PARTICIPLE, cell=cell):
            yield changes | {old.at: text}
