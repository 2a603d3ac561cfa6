"""Fitting a clause to a new verb: its complements, its reflexive pronoun and its auxiliary."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kdmt.languages.de.lexicon import adjectives, government, verbs
from kdmt.languages.de.lexicon.conjugation import Form
from kdmt.languages.de.lexicon.declension import (
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    pronominal_adverbs,
)
from kdmt.languages.de.lexicon.government import ACCUSATIVE, DATIVE, Complement, Frame, Government
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.arguments import Argument, Choice, combined
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.text.edits import Edit

_REFLEXIVE = {"ich": "mich", "du": "dich", "wir": "uns"}
_GOVERNED = frozenset("an auf aus für gegen mit nach über um von zu".split())
# Synonyms share these: vom Netz trennen, vom Netz abklemmen.
_SHARED = frozenset("an in von vor".split())
# These say when or how long, and are no complements.
_TIME = re.compile("Mal|(Sekunde|Minute|Stunde|Woche)n?|(Tag|Monat|Jahr)(en?)?")
_PERFECT = {"hat": "ist", "haben": "sind", "hatte": "war", "hatten": "waren", "habe": "bin"}


@dataclass(frozen=True, slots=True)
class _Use:
    """How a clause uses its verb."""

    government: Government
    frame: Frame
    # The complements that it has. None is one that cannot be changed, such as a passive's subject.
    present: dict[Complement, Argument | None]
    found: list[Argument]
    passive: bool


def fittings(new: Government, tokens: Tokens, at: int, dropped: frozenset[int]) -> Choice:
    """Ways to fit the clause of the verb at `at` to a new government. None, unless that is sure."""
    clause = clauses.clause_of(tokens, at, is_verb=True)
    use = _use(tokens, clause, at, dropped)
    if _may_govern_preposition(use) and tokens[clause.words[-1] + 1].word != ",":
        return []
    has_infinitive = use.government.takes_infinitive and predicates.infinitive_after(
        tokens, clause, at
    )
    if _strands_dative(use, new) or (has_infinitive and not new.takes_infinitive):
        return []
    # A synonym of a verb with "sein" mostly takes that, too.
    keeps = use.passive or not (new.listed or new.needs_object)
    auxiliary: Choice = [[]] if keeps else _auxiliary(new, tokens, clause, at)
    for frame in sorted(new.frames, key=lambda frame: _distance(use.frame, frame)):
        ways: Choice = (
            [[]] if has_infinitive and not use.present else _complements(use, new, frame, tokens)
        )
        if ways:
            return combined(ways, _pronoun(use, new, frame, tokens, clause), auxiliary)
    return []


def fits_attribute(new: Government, tokens: Tokens, at: int) -> bool:
    """Whether the new verb's participle can stand for the declined one at `at`."""
    word = tokens[at].word
    stem = word.removesuffix(adjectives.ending_of(word))
    active = stem.endswith("nd") and tokens[at - 1].word != "zu"
    if not active and not new.is_transitive and new.perfect != "sein":
        return False
    readings = verbs.readings(stem.removesuffix("d") if stem.endswith("nd") else stem)
    old, usual = government.of(readings[0].verb.lemma if readings else "").frames[0], new.frames[0]
    if active and (old.reflexive or usual.reflexive):
        return False
    # Its complements stand before it, and cannot be changed there.
    return not tokens[at - 1].is_noun or old == usual or (old.takes_object and not new.listed)


def _may_govern_preposition(use: _Use) -> bool:
    """Of a verb that is not listed and has no object: `trifft auf ein Zeichen`."""
    if use.government.listed or use.government.needs_object or use.present or use.frame.reflexive:
        return False
    return any(each.preposition in _GOVERNED for each in use.found)


def _strands_dative(use: _Use, new: Government) -> bool:
    """Of a verb that is not listed, where the new one is known to have no place for it."""
    if use.government.listed or not new.listed:
        return False
    has_dative = any(each.cases == {"dat"} and each.fills(DATIVE) for each in use.found)
    return has_dative and not any(DATIVE in frame.complements for frame in new.frames)


def _distance(old: Frame, new: Frame) -> tuple[bool, bool, bool]:
    differs = old.complements != new.complements
    return bool(old.complements) != bool(new.complements), differs, old.reflexive != new.reflexive


def _use(tokens: Tokens, clause: Clause, at: int, dropped: frozenset[int]) -> _Use:
    old = predicates.government_of(tokens, clause, at, dropped)
    found = [each for each in arguments.of(tokens, clause) if each.last not in dropped]
    found = [each for each in found if not _TIME.fullmatch(tokens[each.last].word)]
    subject = arguments.subject(tokens, clause, found)
    others = [each for each in found if each is not subject]
    if subject and clause.subordinate and not subject.phrase and subject.cases != {"nom"}:
        # The pronoun may as well be the object: wie es Ihre Ärztin gesagt hat.
        rivals = arguments.possible_subjects(tokens, clause.verbs[-1], others)
        if rivals and not subject.plural:
            others.append(subject)
    passive = _is_passive(old, tokens, clause, at)
    reflexive = not passive and _sich(tokens, clause) is not None
    uses = []
    for frame in old.frames:
        present = _present(frame, tokens, clause, others)
        present |= {ACCUSATIVE: None} if passive and frame.takes_object else {}
        uses.append(_Use(old, frame, present, found, passive))
    use = max(uses, key=lambda use: _fit(use, reflexive))
    is_dative = DATIVE in use.frame.complements and ACCUSATIVE in use.present  # sich etwas geben
    if reflexive and not use.frame.reflexive and not is_dative:
        return replace(use, frame=Frame(use.frame.complements if use.present else (), True))
    return use


def _fit(use: _Use, reflexive: bool) -> tuple[bool, bool, int, bool]:
    same = use.frame.reflexive == reflexive
    return same, ACCUSATIVE in use.present, len(use.present), not use.frame.complements


def _present(
    frame: Frame, tokens: Tokens, clause: Clause, found: list[Argument]
) -> dict[Complement, Argument | None]:
    present: dict[Complement, Argument | None] = {}
    words = {tokens[at].word for at in clause.words}
    for complement in frame.complements:
        fitting = [a for a in found if a.fills(complement) and a not in present.values()]
        if complement == ACCUSATIVE and DATIVE in frame.complements:
            fitting = fitting[-1:]  # the dative comes first
        if fitting:
            present[complement] = None if fitting[1:] else fitting[0]
        elif complement.preposition and words & {*pronominal_adverbs(complement.preposition)}:
            present[complement] = None
    return present


def _is_passive(old: Government, tokens: Tokens, clause: Clause, at: int) -> bool:
    """`ist zu prüfen` and `lässt sich prüfen` count: their subject is the verb's object, too."""
    governor = predicates.governing_verb(tokens, clause, at)
    if any(tokens[other].word in ("lässt", "lassen") for other in clause.verbs if other != at):
        return _sich(tokens, clause) is not None
    if places.has_zu(tokens, at):
        return governor == "sein"
    if Form.PARTICIPLE not in verbs.forms_of(tokens[at].word):
        return False
    return governor == "werden" or (governor == "sein" and old.perfect != "sein")


def _complements(use: _Use, new: Government, frame: Frame, tokens: Tokens) -> Choice:
    old, wanted = use.frame.complements, frame.complements
    if not use.present:
        # An object may be out of sight: a clause, or one that two verbs share.
        transitive = (use.frame.takes_object or not use.government.listed) and frame.takes_object
        return [[]] if transitive or set(old) == set(wanted) else []
    if len(old) == len(wanted):
        pairs = dict(zip(old, wanted, strict=True))
    elif len(old) == 1:
        pairs = {old[0]: ACCUSATIVE} if frame.takes_object else {}
    elif ACCUSATIVE not in old:  # mit dem Arzt sprechen, den Arzt konsultieren
        pairs = dict(zip(use.present, wanted, strict=False))
    else:
        pairs = {ACCUSATIVE: wanted[0]} if wanted else {}
        gives = old[1] == DATIVE and ACCUSATIVE in use.present and not new.needs_object
        if not new.listed and (gives or old[1].preposition in _SHARED):
            pairs[old[1]] = old[1]
    choices = []
    for complement, argument in use.present.items():
        target = pairs.get(complement)
        if target != complement:
            if target is None or argument is None or (target.preposition and not new.listed):
                return []
            if target.preposition and tokens[argument.last].word in ("es", "dies", "das"):
                choices.append(_as_adverb(tokens, argument, target.preposition))
                continue
            choices.append(arguments.regoverned(tokens, use.found, argument, complement, target))
    return combined(*choices)


def _as_adverb(tokens: Tokens, pronoun: Argument, preposition: str) -> Choice:
    """`Sagen Sie es dem Arzt`, `Informieren Sie den Arzt darüber`."""
    clause = clauses.clause_of(tokens, pronoun.last)
    if pronoun.first != pronoun.last or pronoun.last == clause.words[0]:
        return []
    if tokens[clause.words[0]].word == "wie":  # the pronoun is that "wie"
        return []
    particle = clauses.particle_of(tokens, clause, clause.verbs[0])
    last = max(at for at in clause.words if at not in clause.verbs and at != particle)
    adverb = pronominal_adverbs(preposition)[0]
    return [
        [
            tokens.remove(pronoun.last),
            tokens.insert_after(last - (tokens[last].word == "zu"), adverb),
        ]
    ]


def _pronoun(use: _Use, new: Government, frame: Frame, tokens: Tokens, clause: Clause) -> Choice:
    """Ways to add or drop `sich`."""
    sich = _sich(tokens, clause)
    if use.frame.reflexive and not frame.reflexive and sich is not None:
        dropped = [tokens.remove(sich)]
        # Glossaries often list a reflexive verb without its pronoun.
        sure = new.listed or (use.government.listed and bool(use.present))
        return [dropped] if sure else [[], dropped]
    if not frame.reflexive or has_reflexive(tokens, clause.words):
        return [[]]
    if use.passive:
        return []
    # An instruction does without: Mit dem Kennwort einloggen.
    if not clause.subordinate and not clauses.is_fronted(tokens, clause, clause.verbs[0]):
        return [[]]
    added = [reflexive_pronoun(tokens, clause)]
    return [[], added] if predicates.may_be_instruction(tokens, clause) else [added]


def _sich(tokens: Tokens, clause: Clause) -> int | None:
    free = (at for at in clause.words if tokens[at - 1].word not in PREPOSITIONS)
    return next((at for at in free if tokens[at].word == "sich"), None)


def has_reflexive(tokens: Tokens, words: Iterable[int]) -> bool:
    return any(
        tokens[at].word in ("sich", *_REFLEXIVE.values(), "euch", "mir", "dir") for at in words
    )


def reflexive_pronoun(tokens: Tokens, clause: Clause) -> Edit:
    """It follows the finite verb or the conjunction, and a pronoun that is the subject."""
    finite = predicates.finite_verb(tokens, clause) is not None
    known = clauses.OPENERS if finite else SUBORDINATORS
    openers = [at for at in clause.words[:2] if tokens[at].word in known]
    after = next(iter(openers), clause.words[0] - 1) if clause.subordinate else clause.verbs[0]
    subject = tokens[after + 1].word in PRONOUNS
    person = tokens[after + 1 if subject else after - 1].word
    return tokens.insert_after(after + subject, _REFLEXIVE.get(person, "sich"))


def _auxiliary(new: Government, tokens: Tokens, clause: Clause, at: int) -> Choice:
    governor = predicates.governing_verb(tokens, clause, at)
    perfect = governor in ("haben", "sein") and Form.PARTICIPLE in verbs.forms_of(tokens[at].word)
    return other_auxiliary(tokens, clause, at) if perfect and governor != new.perfect else [[]]


def other_auxiliary(tokens: Tokens, clause: Clause, at: int) -> Choice:
    """`sein` for `haben` or the reverse, if the participle at `at` has it to itself."""
    others = [other for other in clause.verbs if other != at]
    swaps = _PERFECT | {new: old for old, new in _PERFECT.items()}
    new = swaps.get(tokens[others[0]].word) if len(others) == 1 else None
    return [[tokens.replace(others[0], new)]] if new else []
