"""From "vous" to "tu" and back, with the verbs and possessives that agree."""

from collections.abc import Iterator
from dataclasses import replace

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, determiner
from kdmt.languages.fr.lexicon.paradigms import IMPERATIVE, PRESENT, SUBJUNCTIVE, Form
from kdmt.languages.fr.style import commands
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.syntax.verb_groups import Verb
from kdmt.languages.style.wording import Rendering

_FORMAL = {"tu": "vous", "-tu": "-vous", "te": "vous", "t'": "vous", "toi": "vous"}
_FORMAL |= {"-toi": "-vous", "toi-même": "vous-même", "ton": "votre", "ta": "votre", "tes": "vos"}
_YOURS = {"tien": "vôtre", "tienne": "vôtre", "tiens": "vôtres", "tiennes": "vôtres"}
_INDICATIVE_QUE = frozenset("parce ce alors tandis dès lors pendant après".split())
_BEFORE_NOUN = frozenset("prendre prenez pris prend prends prochain premier dernier".split())


def to_informal(s: Sentence, rendering: Rendering) -> Iterator[Changes]:
    """There are two ways where "que vous aviez" may be in either mood."""
    changes: Changes = {}
    doubtful: Changes = {}
    for at in range(len(s)):
        text = s[at].text
        if text in ("votre", "vos"):
            changes[at] = _possessive(s, at)
        elif text in ("vôtre", "vôtres"):
            changes[at] = ("tienne" if s[at - 1].text == "la" else "tien") + text[5:]
        elif text in ("vous-même", "vous-mêmes"):
            changes[at] = "toi-même"
        elif text == "vous" and at not in changes:
            is_stressed = not _is_before_verb(s, at) or _is_conjunct(s, at)
            changes[at] = "toi" if is_stressed else "te"
            changes |= {at + 1: "-même"} if s[at + 1].text == "-mêmes" else {}
        elif commands.has_person(s, at, "2p") and not _is_appointment(s, at):
            changes |= _informal_verb(s, at, rendering, doubtful)
    if changes:
        yield changes
    if doubtful:
        yield changes | doubtful


def _informal_verb(s: Sentence, at: int, rendering: Rendering, doubtful: Changes) -> Changes:
    if commands.is_imperative(s, at, "2p", rendering):
        return _informal_command(s, at)
    subject = tagging.before_clitics(s, at)
    # "vous ou votre enfant avez" stays in the plural.
    if s[subject].text != "vous" and any(_is_conjunct(s, n) for n in _clause_before(s, at)):
        return {}
    texts = [Verb(form.entry).form(form.tense, "2s") for form in _moods(s, at, "2p")]
    if not texts or not texts[0]:
        return {}
    changes = {at: texts[0]}
    doubtful |= {at: texts[1]} if texts[1:] and texts[1] else {}
    if s[at + 1].text == "-vous":
        changes[at + 1] = "-tu"
        changes |= {subject: "te"} if s[subject].text == "vous" else {}
    elif s[subject].text == "vous":
        changes[subject] = "tu"
    return changes | _in_singular(s, at)


def _informal_command(s: Sentence, at: int) -> Changes:
    if s[at].text == "veuillez" and (verb := commands.after_please(s, at)) is not None:
        return {at: ""} | commands.as_imperative(s, verb, "2s")
    entry = commands.readings(s[at], IMPERATIVE)[0].entry
    text = Verb(entry).form(IMPERATIVE, "2s")
    if not text:
        return {}
    changes = {at: text + "s" * (s[at + 1].text in ("-en", "-y") and text[-1] in "ea")}
    for ahead in (at + 1, at + 2):
        if s[ahead].text == "-vous" and s[at + 1].is_enclitic:
            changes[ahead] = "-toi"
            changes |= {ahead: "-t'en", ahead + 1: ""} if s[ahead + 1].text == "-en" else {}
    # Before a negated command, "vous" is its object.
    return changes | dict.fromkeys([at - 1] * (s[at - 1].text == "vous"), "te")


def to_formal(s: Sentence, rendering: Rendering) -> Iterator[Changes]:
    changes: Changes = {}
    has_subject = False
    for at in range(len(s)):
        text, before = s[at].text, s[at - 1]
        is_noun = text == "ton" and (before.text in DETERMINERS or not s[at + 1].content)
        if text in _FORMAL and not is_noun and not s.is_name(at) and not _is_euphonic(s, at):
            changes[at] = _FORMAL[text]
        elif text in _YOURS and before.text in ("le", "la", "les", "du", "au", "des", "aux"):
            changes[at] = "" if s[at - 2].text == "tu" else _YOURS[text]
        subject = s[tagging.before_clitics(s, at)].text
        is_own = subject == "tu" or s[at + 1].text == "-tu"
        is_shared = has_subject and subject in closed.COORDINATORS and s[at].persons <= {"1s", "2s"}
        if (is_own or is_shared) and (forms := _moods(s, at, "2s")):
            changes[at], has_subject = Verb(forms[0].entry).form(forms[0].tense, "2p") or text, True
        elif commands.is_imperative(s, at, "2s", rendering):
            entry = commands.readings(s[at], IMPERATIVE)[0].entry
            changes[at] = Verb(entry).form(IMPERATIVE, "2p") or text
    if changes:
        yield changes


def _is_euphonic(s: Sentence, at: int) -> bool:
    """The t of a miswritten "a t'il"."""
    return s[at].text == "t'" and s[at + 1].text in ("il", "elle", "on")


def _moods(s: Sentence, at: int, person: str) -> list[Form]:
    """The likeliest first."""
    own = replace(s[at], verbs=tuple(form for form in s[at].verbs if form.person == person))
    forms = [form for form in commands.readings(own) if form.tense != IMPERATIVE]
    others = [form for form in forms if form.tense != SUBJUNCTIVE]
    others.sort(key=lambda form: form.tense != PRESENT)
    opener = next((n for n in s.onwards(at, -1) if s[n].text in closed.SUBORDINATORS), None)
    is_que = opener is not None and s[opener].text in ("que", "qu'")
    if not others or (is_que and opener and s[opener - 1].text not in _INDICATIVE_QUE):
        subjunctive = [form for form in forms if form.tense == SUBJUNCTIVE]
        is_plain = others and others[0].tense == PRESENT
        return others[:1] if is_plain else [*subjunctive, *others[:1]]
    return others[:1]


def _possessive(s: Sentence, at: int) -> str:
    if s[at].text == "vos":
        return "tes"
    noun = at + 1
    while s[noun].may_precede_noun and s[noun + 1].nouns and s[noun].is_epicene:
        noun += 1
    cells = s[noun].noun_cells or s[noun].adjective_cells
    is_feminine = "fs" in cells and "ms" not in cells
    return determiner(DETERMINERS["ton"], "fs" if is_feminine else "ms", s[at + 1].raw) or "ton"


def _in_singular(s: Sentence, verb: int) -> Changes:
    """The adjective of "vous êtes prêts"."""
    at = tagging.skip_adverbs(s, verb + 1)
    forms = s[at].adjectives if s[verb].infinitives & closed.COPULAS else ()
    if not forms or any(form.cell[1] == "s" for form in forms):
        return {}
    return {at: lookup.declined(forms[0], forms[0].cell[0] + "s") or s[at].raw}


def _is_before_verb(s: Sentence, at: int) -> bool:
    ahead = at + 1
    while s[ahead].text in closed.CLITICS | {"vous"}:
        ahead += 1
    after, before = s[ahead], s[at - 1].text
    if before in closed.PREPOSITIONS:  # "pour vous aider", but "pour vous la dose"
        return commands.infinitive_of(after) is not None or (before == "en" and bool(after.verbs))
    return bool(after.verbs) or after.text in ("voici", "voilà")


def _is_conjunct(s: Sentence, at: int) -> bool:
    return s[at].text == "vous" and s[at + 1].text in ("et", "ou")


def _clause_before(s: Sentence, verb: int) -> Iterator[int]:
    for at in s.onwards(verb - 1, -1):
        if s[at].text in closed.SUBORDINATORS or s[at].text == ",":
            return
        yield at


def _is_appointment(s: Sentence, at: int) -> bool:
    before = s[at - 1].text
    is_noun = before in DETERMINERS or before in closed.PREPOSITIONS or before in _BEFORE_NOUN
    return (s[at].text, s[at + 1].text) == ("rendez", "-vous") and (is_noun or s[at - 1].content)
