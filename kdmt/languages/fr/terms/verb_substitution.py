"""Putting one verb in place of another, with its pronoun, auxiliary and preposition."""

from collections.abc import Iterator
from itertools import product

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.elision import CONTRACTED, elides, join
from kdmt.languages.fr.lexicon.paradigms import CELLS, IMPERATIVE, INFINITIVE, PARTICIPLE, Form
from kdmt.languages.fr.syntax import dependencies, tagging, verb_groups
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.verb_groups import Verb
from kdmt.languages.fr.terms import slots
from kdmt.languages.grammar import Slot

_SPLIT = {contracted: pair for pair, contracted in CONTRACTED.items()}
# Verbs that leave their meaning to a noun, as in "mettre en marche". Model-written.
_LIGHT_VERBS = frozenset("mettre remettre prendre faire tenir rendre".split())


def preposition_of(s: Sentence, at: int) -> str:
    text = s[at].text
    if text in _SPLIT:
        return _SPLIT[text][0]
    return text.replace("d'", "de") if text in closed.PREPOSITIONS else ""


def own_verb(s: Sentence, slot: Slot) -> tuple[int | None, tuple[int, ...]]:
    """The verb that renders a source term, and the other tokens that do so with it."""
    tokens = [at for span in slot.words for at in s.tokens(span) if s[at].content]
    tokens = [at for at in tokens if not slots.is_taken(s, slot, at)]
    # An auxiliary or modal attends to the verb that it serves.
    tokens = [at for at in tokens if not _serves_another(s, at)]
    if not tokens:
        return None, ()
    own = tokens[0]
    if not verb_groups.readings(s, own) or s[own - 1].infinitives & {"faire"}:
        earlier = (
            at for at in s.onwards(own - 1, -1) if s[at].verbs and not tagging.is_noun(s, at)
        )
        verb = next(earlier, -1)
        is_bare = tagging.noun_phrase(s, own).determiner is None
        attends = verb in tokens and slot.share(s.span(verb)) >= slots.PERHAPS
        if not attends and not (is_bare and s[verb].infinitives & _LIGHT_VERBS):
            return own, ()
        own = verb
    rest: list[int] = []
    for at in s.onwards(own + 1):
        if tagging.is_finite(s, at) or s[at].text in closed.COORDINATORS | {","}:
            break
        belongs = at in tokens and (at == tokens[0] or slot.share(s.span(at)) >= slots.SURE)
        if belongs and not s[at].adverb:
            start = tagging.noun_phrase(s, at).start
            rest += range(max(start - (s[start - 1].text in closed.PREPOSITIONS), own + 1), at + 1)
    return own, tuple(rest)


def _serves_another(s: Sentence, at: int) -> bool:
    if not s[at].infinitives & (closed.MODALS | tagging.AUXILIARIES):
        return False
    after = tagging.skip_adverbs(s, at + 1)
    while s[after].text in closed.CLITICS or s[after].text in ("vous", "nous"):
        after += 1
    return bool(s[after].tenses & {PARTICIPLE, INFINITIVE})


def rewritten(
    s: Sentence, at: int, old: Form, verb: Verb, rest: tuple[int, ...], complete: bool
) -> Iterator[Changes]:
    """`verb` for the token `at`, which is read as `old`, and for the `rest` of its phrase.

    It is `complete` if the new verb's complement is in the sentence already.
    """
    voices = _participle(s, at, old, verb) if old.tense == PARTICIPLE else _simple(s, at, old, verb)
    removed = dict.fromkeys(rest, "")
    end = verb_groups.after_negation(s, at) if old.person else at
    for changes, objects in product(voices, _objects(s, at, old, verb, rest, complete)):
        changes = removed | changes | objects
        if verb.complement and not complete:
            last = max(n for n in range(at, end + 1) if changes.get(n) != "")
            changes[last] = f"{changes.get(last, s[last].raw)} {verb.complement}"
        yield changes
        if s[at - 1].text == "l'" and not elides(changes[at]):
            yield changes | {at - 1: "la"}  # the elided pronoun hid its gender


def _keeps_pronoun(s: Sentence, pronoun: int | None, old: Form, verb: Verb) -> list[bool]:
    """Whether the new verb is reflexive. "S'afficher" may become "s'ouvrir" or "apparaître"."""
    if verb.reflexive or pronoun is None:
        return [verb.reflexive]
    if verb.entry.lemma == old.entry.lemma:
        return [True]
    if not verb.entry.transitive:
        return [False]
    return [True, False] if s[pronoun].text in ("se", "s'") else [False, True]


def _simple(s: Sentence, at: int, old: Form, verb: Verb) -> Iterator[Changes]:
    text = verb.form(old.tense, old.person)
    if text is None:
        return
    pronoun = verb_groups.reflexive_pronoun(s, at)
    for reflexive in _keeps_pronoun(s, pronoun, old, verb):
        if not reflexive:
            yield {at: text} | ({} if pronoun is None else {pronoun: ""})
        elif pronoun is not None and not (verb.reflexive and s[pronoun].text in ("se", "s'")):
            yield {at: text}
        elif old.tense == IMPERATIVE and s[tagging.before_clitics(s, at) + 1].text not in closed.NE:
            ending = closed.REFLEXIVES[old.person].replace("te", "toi")
            yield {at: f"{text}-{ending}"} | ({} if pronoun is None else {pronoun: ""})
        else:
            persons = verb_groups.persons_of(s, at, old)
            for person in persons if pronoun is None or len(persons) == 1 else ["3s"]:
                yield _with_pronoun(s, at, text, closed.REFLEXIVES[person], pronoun)


def _with_pronoun(s: Sentence, at: int, text: str, pronoun: str, old: int | None) -> Changes:
    if old is not None:
        return {at: text, old: pronoun}
    if s[at - 1].text == "y" or (s[at - 1].text == "en" and not s[at].text.endswith("ant")):
        return {at: text, at - 1: join(pronoun, s[at - 1].text)}
    return {at: join(pronoun, text)}


def _participle(s: Sentence, at: int, old: Form, verb: Verb) -> Iterator[Changes]:
    """A compound tense may need the other auxiliary, and then its participle agrees otherwise."""
    auxiliary = tagging.auxiliary(s, at)
    text = verb.form(PARTICIPLE, cell=old.cell)
    if text is None:
        return
    if auxiliary is None or s[auxiliary].text == "été":
        yield {at: text}
        return
    form = next(
        (f for f in verb_groups.readings(s, auxiliary) if f.entry.lemma in tagging.AUXILIARIES),
        None,
    )
    pronoun = verb_groups.reflexive_pronoun(s, auxiliary)
    had_etre = "être" in s[auxiliary].infinitives
    if form is None or (had_etre and pronoun is None and not old.entry.takes_etre):
        yield {at: text}  # the passive
        return
    for reflexive in _keeps_pronoun(s, pronoun, old, verb):
        has_etre = reflexive or verb.entry.takes_etre
        cells = [old.cell if has_etre == had_etre else "ms"]
        if has_etre and not had_etre:
            nouns = dependencies.subjects(s, tagging.governing_verb(s, auxiliary))
            possible = tagging.cells_of(s, nouns[0]) if nouns else CELLS
            number = "p" if form.person in ("1p", "3p") else "s"
            cells = [cell for cell in CELLS if cell in possible and cell[1] == number] or cells
        entry = lookup.forms_as("être" if has_etre else "avoir", "verb")[0].entry
        helper = Verb(entry, False, "", "").form(form.tense, form.person) or form.text
        changes = {auxiliary: helper}
        if reflexive and pronoun is None:
            person = verb_groups.persons_of(s, auxiliary, form)[0]
            changes = _with_pronoun(s, auxiliary, helper, closed.REFLEXIVES[person], None)
        elif not reflexive and pronoun is not None:
            changes[pronoun] = ""
        for cell in cells:
            yield changes | {at: verb.form(PARTICIPLE, cell=cell) or text}


def _objects(
    s: Sentence, at: int, old: Form, verb: Verb, rest: tuple[int, ...], complete: bool
) -> list[Changes]:
    """Ways to join the new verb to what followed the old one."""
    after = tagging.skip_adverbs(s, at + 1)
    while after in rest:
        after = tagging.skip_adverbs(s, after + 1)
    if s[after + 1].text == "fois":
        after += 2
    own, following = preposition_of(s, after), s[after]
    auxiliary = tagging.auxiliary(s, at)
    passive = old.tense == PARTICIPLE and (
        auxiliary is None or "avoir" not in s[auxiliary].infinitives
    )
    if complete or own == verb.preposition != "" or (passive and not (own and verb.preposition)):
        return [{}]
    article = _SPLIT[following.text][1] if following.text in _SPLIT else ""
    if not verb.preposition:
        is_object = article or s[after + 1].text in DETERMINERS or not s[after + 1].raw.islower()
        governed = own in ("sur", "à") or (
            own in ("de", "dans", "avec")
            and (not old.entry.transitive or verb_groups.reflexive_pronoun(s, at) is not None)
        )
        if (
            not (governed and is_object and verb.entry.transitive)
            or verb.reflexive
            or verb.entry == old.entry
        ):
            return [{}]
        return [{after: article}, {}]
    if any(
        s[n].text.lstrip("-") in closed.OBJECTS
        for n in (at - 1, at + 1)
        if n < at or s[n].is_enclitic
    ):
        return []  # "pressez-le" would need another pronoun
    if own:
        if following.text in ("des", "du") and old.entry.transitive and not passive:
            added = "de" if verb.preposition == "de" else f"{verb.preposition} {following.text}"
            return [{after: added}, _introduced(s, after, verb.preposition, article)]
        is_circumstance = own not in ("à", "de", "sur", "avec") and old.entry.transitive
        if is_circumstance or any(
            preposition_of(s, n) == verb.preposition for n in s.onwards(after + 1)
        ):
            return [{}, _introduced(s, after, verb.preposition, article)]
        return [_introduced(s, after, verb.preposition, article), {}]
    if following.text in DETERMINERS:
        return [_introduced(s, after, verb.preposition, following.text)]
    if INFINITIVE in following.tenses and verb.preposition not in ("de", "à"):
        return [{}]
    if (
        (following.content and not tagging.is_modifier(s, after))
        or following.text in ('"', "«")
        or following.is_number
    ):
        return [{after: join(verb.preposition, following.raw)}]
    return [{}]


def _introduced(s: Sentence, at: int, preposition: str, determiner: str) -> Changes:
    """A preposition in place of token `at`, with the determiner that the token held."""
    contracted = CONTRACTED.get((preposition, s[at + 1].text))
    if contracted and not determiner and INFINITIVE not in s[at + 2].tenses:
        return {at: contracted, at + 1: ""}
    return {at: CONTRACTED.get((preposition, determiner)) or join(preposition, determiner)}
