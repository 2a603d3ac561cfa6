"""The shapes of English clauses, as a weighted automaton over the tags of `word_tags`.

A state is what the clause has so far, and where the last word leaves it. The weights are
model-written. 1 is ordinary, and whatever is not listed is so unlikely that any other reading wins.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Clause = Literal[
    "new",  # at most its subject's first noun phrase
    "subordinate",  # the same after "if", so it is no command
    "one",  # a subject in the singular, and more words, but no verb
    "many",
    "fronted",  # a phrase that comes before the subject: "after use"
    "command",
    "statement",
]


class State(NamedTuple):
    clause: Clause
    place: str


START = State("new", "start")
_UNLISTED = 1e-4
_HAS_VERB = ("command", "statement")

# From each place: a tag, the place that it leads to, and the weight.
_NOUNS = "singular>singular plural>plural name>name adjective>modifier"
_PHRASE = f"{_NOUNS} det>det number>number participle>modifier:.1 ing>modifier:.1"
_ONWARDS = "prep>prep to>to and>and comma>comma adverb>rest:.5 open>aside close>rest"
_AFTER_NOUN = f"""{_ONWARDS} of>prep:2 possessive>det which>which particle>rest:.3
    participle>passive:.1 ing>verb:.1 adjective>rest:.03 det>det:.02 number>number:.1"""
_AFTER_VERB = "of>prep:.003 particle>verb open>aside close>rest prep>prep:.6 to>to"
_MOVES = {
    "start": f"""{_PHRASE} adverb>start number>start close>start open>start and>start comma>start
        prep>prep to>to ing>verb:.5 participle>passive:.1 it>it they>they adjective>rest:.05""",
    "det": f"""{_NOUNS} number>number participle>modifier:.5 ing>modifier:.3 adverb>det:.1
        det>det:.1""",
    "modifier": f"""{_NOUNS} adjective>modifier:.4 participle>modifier:.1 ing>modifier:.1
        number>number:.3 and>modifiers:.4 comma>modifiers:.6""",
    "modifiers": """adjective>modifier participle>modifier:.3 and>modifiers""",
    "number": f"""{_NOUNS} {_ONWARDS} number>number of>prep:.3 participle>modifier:.1
        adjective>modifier:.3 break>number""",
    "singular": f"""{_AFTER_NOUN} singular>singular:.4 plural>plural:.4 name>name:.1
        ing>modifier:.05""",
    "plural": f"{_AFTER_NOUN} singular>singular:.01 plural>plural:.01 name>name:.02",
    "name": f"{_AFTER_NOUN} name>name singular>singular:.5 plural>plural:.5",
    "prep": f"{_PHRASE} object>rest ing>verb which>which prep>prep:.05 adverb>prep:.1",
    "to": "base>verb:2 be>be has>has adverb>to",
    "modal": "base>verb:2 be>be has>has adverb>modal they>modal:.1 it>modal:.1 comma>comma:.05",
    "be": f"""{_PHRASE} {_ONWARDS} singular>singular:.1 plural>plural:.3 adjective>modifier:.3
        participle>passive:2 ing>verb adjective>rest:2 adverb>be be>be particle>rest""",
    "has": f"{_PHRASE} participle>verb be>be adverb>has to>to",
    "verb": f"""{_PHRASE} {_AFTER_VERB} det>det:2 name>name:2 object>rest:2 adverb>rest ing>verb:.2
        adjective>rest:.1 participle>passive:.02 and>verbs:.3 comma>verbs:.2 comma>comma:.1
        and>and:.1""",
    "verbs": "base>verb s>verb past>verb ing>verb and>verbs adverb>verbs",
    "passive": f"""{_ONWARDS} {_AFTER_VERB} prep>prep:1.5 particle>rest adjective>rest:.1
        det>det:.1 number>number:.3 name>name:.3 ing>verb:.1 and>be:.3""",
    "rest": f"""{_ONWARDS} of>prep:.2 particle>rest adjective>rest:.2 det>det:.1 number>number:.2
        participle>passive:.1 ing>verb:.05 and>be:.1 which>which:.1 singular>singular:.01
        plural>plural:.01 and>and:.3 comma>comma:.3""",
    "and": f"""{_PHRASE} adverb>and:.3 prep>prep:.3 to>to:.3 ing>verb:.2 participle>passive:.1
        adjective>rest:.1 and>and object>rest:.1""",
    "it": "adverb>it",
    "they": "adverb>they",
    "which": "adverb>which",
}
_MOVES["comma"] = f"{_MOVES['and']} which>which"
_MOVES["aside"] = f"{_MOVES['and']} base>verb:.3"
_MOVES["linking"] = f"{_MOVES['verb']} adjective>rest:2 participle>passive"
_MOVES["helping"] = f"{_MOVES['verb']} base>verb:3"
_AFTER_SUBJECT = frozenset("prep to which verb aside rest passive".split())
_AUXILIARIES = {"modal": "modal", "is": "be", "has": "has"}
_FINITE = {"base": "verb", "s": "verb", "past": "verb", **_AUXILIARIES}
_ENDS_PHRASE = frozenset("singular plural name number rest passive verb linking helping be".split())


@cache
def moves(state: State, tag: str) -> tuple[tuple[State, float], ...]:
    """The states that a word with this tag leads to, with their weights."""
    tag, _, verb_class = tag.partition("+")
    found: dict[State, float] = {}
    for (clause, place), weight in (*_in_clause(state, tag), *_of_clauses(state, tag)):
        after = State(clause, place)
        if verb_class and place == "verb":  # "let the skin dry" has a verb still to come
            after = State("many", place) if verb_class == "letting" else State(clause, verb_class)
        found[after] = max(weight, found.get(after, 0.0))
    return tuple(found.items()) or ((State(state.clause, "rest"), _UNLISTED),)


def ending(state: State, is_sentence: bool) -> float:
    """The weight of stopping here. A heading needs no verb, and seldom is a statement."""
    if state.place not in _ENDS_PHRASE:
        return 1.0 if state == START else 0.002
    weight = 0.3 if state.place == "verb" else 1.0
    if is_sentence:
        verbless = 0.1 if state.clause == "fronted" else 0.03  # "For external use only."
        return weight if state.clause in _HAS_VERB else verbless * weight
    return weight * {"command": 0.15, "statement": 0.1}.get(state.clause, 1.0)


@cache
def _listed(place: str) -> dict[tuple[str, str], float]:
    found = {}
    for move in _MOVES[place].split():
        step, _, weight = move.partition(":")
        tag, _, after = step.partition(">")
        found[tag, after] = float(weight or 1)
    return found


def _in_clause(state: State, tag: str) -> Iterator[tuple[State, float]]:
    """Moves that bring neither a finite verb nor another clause."""
    for (wanted, after), weight in _listed(state.place).items():
        if wanted != tag or (tag == "break" and after != "number"):
            continue
        clause = state.clause
        if state.place == "start" and after in ("prep", "to", "passive", "rest"):
            clause = "fronted"
        elif clause in ("new", "subordinate") and after in _AFTER_SUBJECT:
            clause = "many" if state.place in ("plural", "number") else "one"
        elif clause in ("new", "subordinate", "one") and after == "and":
            clause = "many"
        yield State(clause, after), weight


def _of_clauses(state: State, tag: str) -> Iterator[tuple[State, float]]:
    clause, place = state
    closing = ending(state, is_sentence=True)
    if tag == "break":
        yield START, ending(state, is_sentence=False) ** 0.5 if clause not in _HAS_VERB else closing
    elif tag == "if":  # its verb is one more, whatever the clause had
        is_joined = place in ("start", "comma", "and", "aside", "prep")
        yield State("subordinate", "start"), 1.0 if is_joined else max(closing, 0.001)
    elif tag in ("comma", "and") and place in _ENDS_PHRASE:
        weight = {"command": 0.3, "statement": 0.5, "fronted": 1.0}.get(clause, 0.01)
        yield START, weight * (0.5 if place == "verb" else 1)
    elif tag in ("it", "they") and (place in _ENDS_PHRASE or place == "which"):
        yield State("new", tag), 0.5 if place == "which" else 0.1  # "the dose you take"
    elif tag == "det" and (clause == "fronted" or place in ("verb", "rest", "which")):
        yield State("subordinate", "det"), 0.3 if clause == "fronted" else 0.02
    if tag == "be" and (state == START or place == "and"):
        yield State("command", "be"), 1.0
    if tag in _FINITE and (weight := _finite(state, tag)):
        is_command = tag in ("base", "modal") and (
            state == START or clause in ("fronted", "command")
        )
        after: Clause = "command" if is_command else "statement"
        yield State(clause if place == "which" else after, _FINITE[tag]), weight


def _finite(state: State, tag: str) -> float:
    """The weight of a finite verb here, by its agreement with the subject."""
    clause, place = state
    if state == START:  # help pages leave out the subject: "Opens the file."
        return {"base": 2.0, "modal": 1.0, "s": 0.2, "past": 0.01}.get(tag, 0.1)
    if place == "which":
        return 1.0
    if place in ("and", "comma") and clause in _HAS_VERB:
        usual = ("base", "modal") if clause == "command" else _FINITE
        return 0.4 if tag in usual else 0.0
    if place not in _ENDS_PHRASE | {"it", "they", "comma"} or place in ("be", "linking"):
        return 0.0
    if clause in _HAS_VERB:  # a clause that nothing marks: "make sure the lid closes"
        return 0.02 if tag in _AUXILIARIES else 0.002
    if clause == "fronted":
        return 0.1 if tag in ("base", "modal") else 0.02
    is_plural = clause == "many" or (clause != "one" and place in ("plural", "they"))
    agrees = tag not in ("base", "s") or is_plural == (tag == "base")
    return (1.0 if agrees else 0.005) * (0.1 if place in ("verb", "comma") else 1)
