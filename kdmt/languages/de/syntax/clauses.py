"""Clauses, and the places that verbs have in them."""

from dataclasses import dataclass, field
from functools import lru_cache

from kdmt.languages.de.lexicon import adjectives, dictionary, verbs
from kdmt.languages.de.lexicon.conjugation import MODALS, NON_FINITE, Form
from kdmt.languages.de.lexicon.declension import (
    COORDINATORS,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVE,
    SUBORDINATORS,
)
from kdmt.languages.de.syntax.places import (
    COMMAS,
    DASHES,
    acts_as_verb,
    ends_phrase,
    has_zu,
    stands_as_particle,
)
from kdmt.languages.de.syntax.tokens import QUOTES, STOPS, Tokens

RELATIVES = frozenset([*RELATIVE.values(), "welche", "welcher", "welches", "welchem", "welchen"])
OPENERS = RELATIVES | SUBORDINATORS
_INFINITIVE_OPENERS = frozenset("um ohne statt anstatt".split())
# These are also prepositions or adverbs, so the verb's place must confirm them.
_DOUBTFUL_OPENERS = _INFINITIVE_OPENERS | set("als bis da damit je seit was wie während".split())
_ASIDES = frozenset(
    """also auch außer beispielsweise besonders bspw. d. einschließlich entweder etwa gefolgt inkl.
    insbesondere je jedoch jeweils möglichst nicht normalerweise u. vor vorzugsweise wie z. zum
    zusammen abhängig basierend unabhängig""".split()
)


@dataclass(slots=True, eq=False)
class Clause:
    """Token indexes, without those of the clauses and parentheses inside it."""

    subordinate: bool = False  # so its finite verb stands last
    words: list[int] = field(default_factory=list)
    verbs: list[int] = field(default_factory=list)
    coordinated: bool = False  # so its subject may be in the clause before


@dataclass(frozen=True, slots=True)
class _Chunk:
    """The words between two commas, stops or coordinators."""

    separator: str
    words: list[int]
    verbs: list[int]


def clause_of(tokens: Tokens, at: int, is_verb: bool = False) -> Clause:
    """`is_verb` says that the word is one, whatever else it could be."""
    known = at if is_verb and not acts_as_verb(tokens, at) else None
    found = _parse(tokens, tokens.sentence(at), known)
    return next((clause for clause in found if at in clause.words), Clause(words=[at]))


def is_fronted(tokens: Tokens, clause: Clause, at: int) -> bool:
    """Whether a verb can be the finite one of a main clause, which stands first or second."""
    if clause.subordinate or clause.verbs[:1] != [at] or tokens[at - 1].word == "zu":
        return False
    word = tokens[at].word
    if verbs.helper(tokens[at + 1].word) and not verbs.helper(word):
        return False
    return not verbs.forms_of(word) <= NON_FINITE


def particle_of(tokens: Tokens, clause: Clause, at: int) -> int | None:
    """The separated particle of a fronted verb."""
    base = [reading.verb.lemma for reading in verbs.readings(tokens[at].word)]
    for ahead in reversed(clause.words):
        word = tokens[ahead].word
        if ahead <= at:
            break
        if word not in verbs.PARTICLES or not stands_as_particle(tokens, ahead):
            continue
        if sum(tokens[other].word in QUOTES for other in range(at, ahead)) % 2:
            continue  # Öffnet "Speichern unter".
        if (
            word in PREPOSITIONS
            or word == "ein"
            or any(dictionary.is_listed(word + b) for b in base)
        ):
            return ahead
    return None


def _chunks(tokens: Tokens, indexes: list[int], known: int | None) -> list[_Chunk]:
    # A parenthesis opens as a comma does.
    inner = bool(indexes) and indexes[0] > tokens.sentence(indexes[0]).start
    chunks = [_Chunk("," if inner else ".", [], [])]
    for at in indexes:
        word = tokens[at].word
        if word in STOPS or word in COMMAS or word in COORDINATORS:
            before = "" if chunks[-1].words else chunks.pop().separator
            chunks.append(_Chunk(before if before in STOPS else word, [], []))
            continue
        chunks[-1].words.append(at)
        if at == known or acts_as_verb(tokens, at):
            chunks[-1].verbs.append(at)
    parts = [part for chunk in chunks if chunk.words for part in _at_missing_comma(tokens, chunk)]
    for at in range(len(parts) - 1, 1, -1):
        one, other = parts[at - 1 : at + 1]
        # Er versucht, Kappe und Nadel zu trennen.
        shares = one.separator == "," and not one.verbs and other.separator in COORDINATORS
        if shares and other.verbs and has_zu(tokens, other.verbs[0]):
            parts[at - 1 : at + 1] = [_Chunk(",", one.words + other.words, other.verbs)]
    return parts


def _at_missing_comma(tokens: Tokens, chunk: _Chunk) -> list[_Chunk]:
    """`Nehmen Sie es genau wie der Arzt gesagt hat` is two clauses."""
    for at in chunk.words:
        before, after = [v for v in chunk.verbs if v < at], [v for v in chunk.verbs if v > at]
        if tokens[at].word not in SUBORDINATORS or not (before and after):
            continue
        rest = _Chunk(",", [word for word in chunk.words if word >= at], after)
        # The last verb must be one that the first cannot be waiting for.
        forms = verbs.forms_of(tokens[after[-1]].word)
        waits = _may_wait(tokens[before[-1]].word)
        own = forms.isdisjoint((Form.INFINITIVE, Form.PARTICIPLE)) or not waits
        sure = tokens[at].word not in _DOUBTFUL_OPENERS or (own and not forms <= NON_FINITE)
        if (sure or has_zu(tokens, after[-1])) and _opens_subordinate(tokens, [rest], False):
            return [_Chunk(chunk.separator, chunk.words[: -len(rest.words)], before), rest]
    return [chunk]


def _is_verb_final(tokens: Tokens, chunk: _Chunk) -> bool:
    first, *others = chunk.verbs
    word = tokens[first].word
    if others and verbs.helper(word) and not verbs.helper(tokens[others[-1]].word):
        return False
    last = first
    while last + 1 in chunk.verbs or (tokens[last + 1].word == "zu" and last + 2 in chunk.verbs):
        last += 1
    return ends_phrase(tokens, last)


def _opens_subordinate(tokens: Tokens, chunks: list[_Chunk], relatives: bool) -> bool:
    """`chunks` begins with the one in question."""
    chunk = chunks[0]
    first, second = tokens[chunk.words[0]].word, tokens[chunk.words[0] + 1].word
    if first in SUBORDINATORS and first not in _DOUBTFUL_OPENERS:
        return chunk.words[0] + 1 not in chunk.verbs or _is_verb_final(tokens, chunk)
    if second in SUBORDINATORS and second not in _DOUBTFUL_OPENERS:  # auch wenn, so dass
        return not chunk.verbs or chunk.verbs[0] != chunk.words[0]
    relative = first in RELATIVES or (first in PREPOSITIONS and second in RELATIVES)
    # An indirect question needs no noun before it: an, in welcher Zeile.
    asks = chunk.separator == "," and (
        (first in PREPOSITIONS and second == "wie") or "welch" in first + second
    )
    relative = asks or (relative and relatives)
    if not (first in SUBORDINATORS or relative):
        return False
    if first == "als" and chunk.separator in COORDINATORS:
        return False
    for ahead in chunks:
        if ahead is not chunk and (ahead.separator in STOPS or _starts_clause(tokens, ahead)):
            break
        if ahead is not chunk and ahead.separator == "," and ahead.words[0] in ahead.verbs:
            break  # Es werden Zeichen, wie etwa Punkte, eingefügt.
        if ahead.verbs:
            needs_zu = first in _INFINITIVE_OPENERS and not relative
            zu = any(has_zu(tokens, at) for at in ahead.verbs)
            return _is_verb_final(tokens, ahead) and (zu or not needs_zu)
    return False


def _starts_clause(tokens: Tokens, chunk: _Chunk) -> bool:
    first = tokens[chunk.words[0]].word
    return first in SUBORDINATORS or (chunk.separator == "," and first in RELATIVES)


@lru_cache(maxsize=64)
def _parse(tokens: Tokens, sentence: range, known: int | None) -> list[Clause]:
    levels: list[list[int]] = [[]]
    closed = []
    for at in sentence:
        if tokens[at].word in "([":
            levels.append([])
        elif tokens[at].word in ")]" and len(levels) > 1:
            closed.append(levels.pop())
        else:
            levels[-1].append(at)
    groups = (_chunks(tokens, indexes, known) for indexes in levels + closed)
    return [clause for chunks in groups for clause in _clauses(tokens, chunks)]


def _clauses(tokens: Tokens, chunks: list[_Chunk]) -> list[Clause]:
    found: list[Clause] = []
    main = current = Clause()
    for number, chunk in enumerate(chunks):
        if chunk.separator in STOPS:
            main = current = Clause()
        coordinated = chunk.separator in COORDINATORS
        relatives = current.subordinate if coordinated else chunk.separator not in STOPS
        relatives = relatives and _has_antecedent(tokens, chunk.words[0])
        relatives = relatives and not _owes_last_verb(tokens, main, chunks[number:])
        if _opens_subordinate(tokens, chunks[number:], relatives):
            current = Clause(subordinate=True)
        elif current.subordinate and not current.verbs and not _is_elliptical(tokens, current):
            pass  # a list inside it
        elif not chunk.verbs:
            if not coordinated and main.verbs and tokens[chunk.words[0]].word in _ASIDES:
                current = Clause()
            elif current.subordinate and not coordinated:
                current = main
        elif not _is_verb_final(tokens, chunk):
            goes_on = not main.verbs or _owes_last_verb(tokens, main, chunks[number:])
            main = current = main if goes_on else Clause(coordinated=True)
        elif current.subordinate and coordinated:
            current = Clause(subordinate=True, coordinated=True)
        elif main.verbs and has_zu(tokens, chunk.verbs[-1]):
            current = Clause(subordinate=True)
        elif not main.verbs or chunk.separator in DASHES or _takes_last_verb(tokens, main, chunk):
            current = main
        else:
            main = current = Clause(coordinated=True)
        if not current.words:
            found.append(current)
        current.words += chunk.words
        current.verbs += chunk.verbs
    return found


def _has_antecedent(tokens: Tokens, at: int) -> bool:
    earlier = (tokens[other] for other in range(tokens.sentence(at).start, at))
    return any(
        each.is_noun or each.word in DETERMINERS or adjectives.ending_of(each.word)
        for each in earlier
    )


def _is_elliptical(tokens: Tokens, clause: Clause) -> bool:
    """`falls nötig` needs no verb."""
    words = [tokens[at].word for at in clause.words[1:]]
    return bool(words) and all(word == "nicht" or adjectives.is_adverb(word) for word in words)


def _owes_last_verb(tokens: Tokens, main: Clause, rest: list[_Chunk]) -> bool:
    """Whether a modal still lacks its infinitive, and only one chunk is left that can have it."""
    if [verbs.helper(tokens[at].word) in MODALS for at in main.verbs] != [True]:
        return False
    later = [chunk.verbs for chunk in rest if chunk.verbs]
    words = [tokens[at].word for at in later[0]] if len(later) == 1 else []
    return bool(words) and Form.INFINITIVE in verbs.forms_of(words[-1])


def _takes_last_verb(tokens: Tokens, main: Clause, chunk: _Chunk) -> bool:
    """Whether the chunk ends in an infinitive or a participle that the main clause waits for."""
    first = tokens[main.verbs[0]].word
    forms = verbs.forms_of(tokens[chunk.verbs[0]].word)
    non_finite = Form.INFINITIVE in forms or Form.PARTICIPLE in forms
    return non_finite and _may_wait(first)


def _may_wait(verb: str) -> bool:
    return bool(verbs.helper(verb)) or verb in ("lassen", "lässt")
