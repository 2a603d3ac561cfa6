"""The complements that a verb or an adjective has in a sentence."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.elision import CONTRACTED
from kdmt.languages.fr.lexicon.government import (
    ACTION,
    DIRECT,
    PERSON,
    PLACE,
    QUESTION,
    STATEMENT,
    THING,
    WISH,
    Frame,
)
from kdmt.languages.fr.lexicon.paradigms import INFINITIVE
from kdmt.languages.fr.syntax import idioms, tagging
from kdmt.languages.fr.syntax.sentence import Sentence

SPLIT = {contracted: pair for pair, contracted in CONTRACTED.items()}
_PRONOUNS = {"lui": "à", "leur": "à", "y": "à", "en": "de"} | dict.fromkeys(closed.OBJECTS, DIRECT)
_PEOPLE = frozenset("vous nous me m' moi".split())  # the same with or without "à"
_ENDS = closed.COORDINATORS | closed.SUBORDINATORS | {",", "(", "afin", "avant", "après", "sans"}
_PROFESSIONS = ("icien", "iatre", "ologue", "thérapeute")
_LITERAL = re.compile(r"""[\d"'«“$#<=\[{_]""")  # the start of a value or a quotation
_AMOUNTS = frozenset("beaucoup trop plus moins assez peu pas jamais davantage".split())


@dataclass(frozen=True, slots=True)
class Complement:
    role: str
    prepositions: tuple[str, ...]  # a pronoun may stand for several
    at: int | None = None  # its first token; None where its preposition cannot be changed
    is_pronoun: bool = False


def preposition_of(s: Sentence, at: int) -> str:
    text = s[at].text
    if text in SPLIT:
        return SPLIT[text][0]
    return text.replace("d'", "de") if text in closed.PREPOSITIONS else ""


def pronouns(s: Sentence, verb: int, frame: Frame, reflexive: int | None) -> list[Complement]:
    """Those joined to a verb. For a participle, pass its auxiliary."""
    tokens = list(range(tagging.before_clitics(s, verb) + 1, verb))
    after = verb + 1
    while s[after].is_enclitic and not tagging.is_question(s, verb):
        tokens.append(after)
        after += 1
    found = []
    for at in (at for at in tokens if at != reflexive):
        text = s[at].text.lstrip("-")
        if text in _PEOPLE:
            found.append(Complement(PERSON if PERSON in frame else THING, (DIRECT, "à")))
        elif text in _PRONOUNS and not (text == "en" and s[verb].text.endswith("ant")):
            preposition = _PRONOUNS[text]
            role = _role(frame, preposition, (), text in ("lui", "leur"))
            if role or text != "y":
                # After "avoir", the participle agrees with it.
                is_free = not s[verb].infinitives & tagging.AUXILIARIES and (
                    preposition == DIRECT or (text == "en" and role == THING and PERSON in frame)
                )  # in "en informer le médecin", "en" is no quantity
                own = (preposition if role else DIRECT,)
                found.append(Complement(role or THING, own, at if is_free else None, True))
    return found


def following(
    s: Sentence, head: int, frame: Frame, before: list[Complement], skipped: Collection[int] = ()
) -> list[Complement]:
    """Those `before` a word, and those after it in its clause. Circumstances are left out."""
    found, is_first, shared = list(before), True, -1
    for at in _starts(s, head, skipped):
        roles = [one.role for one in found]
        if one := _clause(s, at, frame, is_first) or _action(s, at, frame, is_first):
            # In "autoriser le programme à démarrer", the object is the one who acts.
            acts = one.role == ACTION and DIRECT in frame.get(PERSON, ()) and PERSON not in roles
            return [*(replace(c, role=PERSON) if acts else c for c in found), one]
        if found and _goes_on(s, at, found[-1]):
            shared = at + 1
        if at <= shared:
            continue
        if s[at].text in _ENDS or tagging.is_finite(s, at) or _is_infinitive(s, at):
            break
        if one := _nominal(s, at, frame, roles, is_first):
            found.append(one)
        is_first = False
    return found


def _goes_on(s: Sentence, at: int, last: Complement) -> bool:
    """Whether another person follows, as in "à votre médecin ou à votre pharmacien"."""
    is_link = s[at].text in ("et", "ou", ",") and last.role == PERSON and not last.is_pronoun
    start = at + 1 + (preposition_of(s, at + 1) != "" and s[at + 1].text not in SPLIT)
    is_alike = preposition_of(s, at + 1) in last.prepositions and s[start].text in DETERMINERS
    return is_link and is_alike and tagging.is_noun(s, start + 1)


def _starts(s: Sentence, head: int, skipped: Collection[int]) -> Iterator[int]:
    """Tokens after a word, without adverbs and phrases of time or manner."""
    at = head + 1
    while s[at].text not in closed.STOPS:
        if end := _adverbial_end(s, at):
            if preposition_of(s, end) == "de" and idioms.locution_at(s, at):
                return  # what follows belongs to "en cas de"
            at = end
            continue
        only = s[at].text in ("que", "qu'") and _is_restricted(s, head, at)
        is_amount = s[at].text in _AMOUNTS - closed.NEGATIONS and preposition_of(s, at + 1) == "de"
        counts = is_amount or s[at].text == "si" or tagging.skip_adverbs(s, at) == at
        if counts and not (at in skipped or only):
            yield at
        at += 1


def _adverbial_end(s: Sentence, at: int) -> int | None:
    if locution := idioms.locution_at(s, at):
        return locution.stop
    noun = at + 1 + s[at + 1].text.startswith("tout")
    if s[at].text in ("en", "avec") and s[noun].nouns and tagging.is_article(s, noun + 1):
        return noun + 1  # "jetez en toute sécurité les aiguilles"
    end = at + (s[at].text in ("à", "au"))
    while s[end].is_number or (s[end].text in DETERMINERS and s[end].text not in ("du", "des")):
        end += 1
    is_time = s[end].text.removesuffix("s") in closed.TIMES or s[end].text in closed.TIMES
    return end + 1 if end > at and is_time else None


def _is_restricted(s: Sentence, verb: int, que: int) -> bool:
    """Whether "que" means "only", as in "n'utilisez que de l'eau"."""
    negated = s[tagging.before_clitics(s, verb) + 1].text in closed.NE
    return negated and not any(s[at].text in closed.NEGATIONS for at in range(verb, que))


def _clause(s: Sentence, at: int, frame: Frame, is_first: bool) -> Complement | None:
    text = s[at].text
    if text in ("que", "qu'") and (is_first or (PERSON in frame and _is_person(s, at - 2))):
        return Complement(WISH if WISH in frame else STATEMENT, (DIRECT,), at)
    if text in ("si", "s'") and is_first and QUESTION in frame:
        return Complement(QUESTION, (DIRECT,))
    if text == "à" and s[at + 1].text == "ce" and s[at + 2].text in ("que", "qu'"):
        return Complement(WISH, ("à",), at) if is_first else None
    return None


def _action(s: Sentence, at: int, frame: Frame, is_first: bool) -> Complement | None:
    preposition = preposition_of(s, at)
    governed = preposition in frame.get(ACTION, ()) or (is_first and preposition in ("", "à", "de"))
    if not governed or s[at].text in SPLIT or not (preposition or is_first):
        return None
    verb = at + bool(preposition)
    while s[verb].text in closed.CLITICS | closed.NEGATIONS | _PEOPLE:
        verb += 1
    return Complement(ACTION, (preposition,), at) if _is_infinitive(s, verb) else None


def _is_infinitive(s: Sentence, at: int) -> bool:
    return INFINITIVE in s[at].tenses and not s.is_name(at) and not tagging.is_noun(s, at)


def _nominal(
    s: Sentence, at: int, frame: Frame, filled: list[str], is_first: bool
) -> Complement | None:
    this, preposition = s[at], preposition_of(s, at)
    is_person = _is_person(s, at)
    has_direct = any(DIRECT in frame.get(role, ()) for role in filled)
    if preposition:
        role = _role(frame, preposition, filled, is_person)
        # "du", "de la" and "pas de" are also articles.
        is_partitive = this.text in SPLIT or s[at + 1].text in ("la", "l'")
        is_next = is_first or (filled == [PERSON] and is_partitive)  # "demandez-lui des conseils"
        may_be_article = preposition == "de" and is_next and not has_direct
        if not (may_be_article and role in (None, PLACE) and _role(frame, DIRECT, filled, False)):
            return Complement(role, (preposition,), at) if role else None
    elif not (this.text in DETERMINERS or is_first):
        return None
    elif not is_first:  # "signalez à votre médecin tout effet"
        if has_direct or not (filled and s[at - 1].nouns):
            return None
    elif not (this.text in DETERMINERS or this.is_number or _opens_object(s, at)):
        return None
    role = _role(frame, DIRECT, filled, is_person)
    return Complement(role or THING, (DIRECT,), at) if role or is_first else None


def _opens_object(s: Sentence, at: int) -> bool:
    this = s[at]
    if this.text in _AMOUNTS or this.text in ("cela", "ceci") or _LITERAL.match(this.text):
        return True
    return (
        s.is_name(at) or this.text.startswith(("celui", "celle", "ceux")) or tagging.is_noun(s, at)
    )


def _role(frame: Frame, preposition: str, filled: Collection[str], is_person: bool) -> str | None:
    roles = (PERSON, THING, PLACE) if is_person else (THING, PLACE, PERSON)
    return next((r for r in roles if r not in filled and preposition in frame.get(r, ())), None)


def _is_person(s: Sentence, at: int) -> bool:
    noun = next((n for n in range(at, at + 4) if tagging.is_noun(s, n)), -1)
    return any(
        form.entry.lemma in closed.PEOPLE or form.entry.lemma.endswith(_PROFESSIONS)
        for form in s[noun].nouns
    )
