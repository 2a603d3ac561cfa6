"""Finding a command, and putting it from "Ne le prenez pas" to "Ne pas le prendre" and back."""

from collections.abc import Iterator

from kdmt.languages.attested import rarity
from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.lexicon.elision import join
from kdmt.languages.fr.lexicon.paradigms import IMPERATIVE, INFINITIVE, Entry, Form
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence, Word
from kdmt.languages.fr.syntax.verb_groups import Verb
from kdmt.languages.style.wording import Rendering

_NEGATIONS = frozenset("pas jamais plus rien".split())
_LEADING = frozenset(
    "toujours bien ensuite puis alors".split()
)  # "Toujours prendre", "Bien agiter"
_OPENING = closed.STOPS | {",", "("}
_JOINTS = frozenset("et ou puis mais ni".split())
_REFLEXIVES = frozenset("se s' vous te t' -vous -toi".split())
_RAREST = 1000
_STRESSED = {"me": "moi", "m'": "moi", "te": "toi", "l'": "le"}


def infinitive_of(word: Word) -> Entry | None:
    return next((form.entry for form in word.verbs if form.tense == INFINITIVE), None)


def readings(word: Word, tense: str = "") -> list[Form]:
    """Those of its commonest verb: "ouvrez" is also a form of "ouvrer"."""
    forms = [form for form in word.verbs if tense in ("", form.tense) and form.person]
    lemmas = sorted({form.entry.lemma for form in forms})
    if lemmas[1:]:
        lemmas.sort(key=lambda lemma: rarity(lemma, "fr") or _RAREST)
    return [form for form in forms if form.entry.lemma == lemmas[0]]


def has_person(s: Sentence, at: int, person: str) -> bool:
    if person not in s[at].persons or s.is_name(at):
        return False
    is_placed = s.is_first(at) or s[at - 1].text in _JOINTS
    if is_placed and infinitive_of(s[at + 1]):  # "ou faites défiler"
        return True
    return s[at].text.endswith("ez") or tagging.is_finite(s, at) or s[at - 1].text == "vous"


def is_imperative(s: Sentence, at: int, person: str, rendering: Rendering) -> bool:
    if not any((form.tense, form.person) == (IMPERATIVE, person) for form in s[at].verbs):
        return False
    before = tagging.before_clitics(s, at)
    if s[before].text in closed.SUBJECTS or s[before].text == "qui":
        return False
    if person == "2s":  # it is spelled like many a noun and third person
        is_placed = s.is_first(before + 1) and (
            s[before + 1].text in closed.NE or not (s[at].nouns or s[at].adjectives)
        )
        is_sure = s[at + 1].text == "-toi" or (is_placed and "3s" not in s[at].persons)
        return is_sure or (is_placed and rendering.is_command(s.span(at)))
    if s[at + 1].text == "-vous" and (tagging.is_question(s, at) or s[at - 1].text == "vous"):
        return False
    has_subject = any(s[n].text == "vous" and n < before for n in s.onwards(at, -1))
    if s[before].text == "," and s[min(s.onwards(at, -1))].text in closed.SUBORDINATORS:
        later = (n for n in s.onwards(at + 1) if s[n - 1].text == "," and has_person(s, n, "2p"))
        if not any(later):  # the main clause has no other verb
            return True
    if s[before].text in _JOINTS | {","} and has_subject:
        return rendering.role(s.span(at), "command", "subject") == "command" and _is_main(
            s, at, rendering
        )
    if s[at + 1].text == "-vous" and rendering.addressee.words.get("subject"):
        return rendering.role(s.span(at), "command", "subject") == "command"
    return not (s[before].content and has_subject)


def _is_main(s: Sentence, at: int, rendering: Rendering) -> bool:
    """After "si vous êtes enceinte ou" a verb goes on with that subject; after a command, not."""
    earlier = next((n for n in s.onwards(at - 1, -1) if has_person(s, n, "2p")), None)
    if earlier is None or s[tagging.before_clitics(s, at)].text in (",", "puis"):
        return True
    is_aligned = bool(rendering.alignment) and rendering.is_command(s.span(at))
    return is_aligned or is_imperative(s, earlier, "2p", rendering)


def after_please(s: Sentence, at: int) -> int | None:
    """The infinitive after "veuillez"."""
    ahead = at + 1
    while (
        s[ahead].text in closed.CLITICS | _NEGATIONS | _LEADING | {"vous", "nous"}
        or s[ahead].adverb
    ):
        ahead += 1
    return ahead if infinitive_of(s[ahead]) else None


def to_infinitive(s: Sentence, rendering: Rendering) -> Changes:
    changes: Changes = {}
    for at in range(len(s)):
        is_formal = has_person(s, at, "2p") and is_imperative(s, at, "2p", rendering)
        if not (is_formal or is_imperative(s, at, "2s", rendering)):
            continue
        if s[at].text != "veuillez":
            changes |= _as_infinitive(s, at)
        elif (verb := after_please(s, at)) is not None:
            changes |= {at: ""} | {n: "se" for n in range(at, verb) if s[n].text == "vous"}
    return changes


def _as_infinitive(s: Sentence, at: int) -> Changes:
    first = _first_clitic(s, at)
    last = at
    while s[last + 1].is_enclitic:
        last += 1
    is_negated = s[first].text in closed.NE
    pronouns = [s[n].text for n in (*range(first + is_negated, at), *range(at + 1, last + 1))]
    pronouns = [
        "se" if one in _REFLEXIVES else one.lstrip("-").replace("moi", "me") for one in pronouns
    ]
    pronouns.sort(key=lambda one: one not in ("se", "me", "nous"))
    negation = ["ne"] * is_negated
    while (
        is_negated and s[last + 1].text in _NEGATIONS and s[last + 2].text not in ("de", "d'")
    ) or (is_negated and s[last + 1].text in ("pas", "jamais")):
        negation.append(s[last := last + 1].text)
    entry = readings(s[at], IMPERATIVE)[0].entry
    changes = dict.fromkeys(range(first, last + 1), "") | _governed_pronoun(s, last, "se")
    return changes | {at: join(*negation, *pronouns, entry.lemma)}


def _governed_pronoun(s: Sentence, verb: int, new: str) -> Changes:
    """The second "vous" of "assurez-vous de vous laver"."""
    is_own = s[verb + 1].text in ("de", "à") and s[verb + 2].text in _REFLEXIVES
    return {verb + 2: new} if is_own else {}


def to_imperative(s: Sentence, rendering: Rendering) -> Changes:
    changes: Changes = {}
    for at in _infinitives(s, rendering):
        changes |= as_imperative(s, at, "2p")
    return changes


def _infinitives(s: Sentence, rendering: Rendering) -> Iterator[int]:
    """Those that are commands."""
    commanded = governed = False  # whether one came before, and whether an infinitive is awaited
    for at in range(len(s)):
        if s.is_first(at):
            commanded = governed = False
        if not infinitive_of(s[at]) or s.is_name(at):
            commanded |= has_person(s, at, "2p") and is_imperative(s, at, "2p", rendering)
            continue
        # "Le pouvoir", and a reference: "voir rubrique 4".
        if (s[at].nouns and s[at - 1].text in DETERMINERS) or s[at].text == "voir":
            continue
        before = _first_word(s, at) - 1
        if s[before].text in _JOINTS:
            is_placed = s.is_first(before) or commanded
            is_next = commanded and not governed
            is_command = is_placed and (is_next or rendering.is_command(s.span(at)))
        else:
            # Of a menu path.
            is_step = before > 0 and s[before].text in "-–" and s[before + 1].raw.istitle()
            is_listed = governed and s[before].text == "," and _list_goes_on(s, at)
            is_placed = s[before].text in _OPENING and not (is_step or is_listed)
            is_command = is_placed and rendering.is_command(s.span(at))
        commanded, governed = commanded or is_command, not is_command
        if is_command:
            yield at


def _list_goes_on(s: Sentence, at: int) -> bool:
    """Whether the sentence's own verb is still to come: "Pour ouvrir, lire ou écrire, cliquez"."""
    return any(has_person(s, n, "2p") and s[n - 1].text == "," for n in s.onwards(at))


def as_imperative(s: Sentence, at: int, person: str) -> Changes:
    """An infinitive, with the negation and pronouns before it."""
    entry = infinitive_of(s[at])
    if not entry or not (verb := Verb(entry).form(IMPERATIVE, person)):
        return {}
    first = _first_word(s, at)
    words = [s[n].text for n in range(first, at)]
    adverbs = [word for word in words if word in _NEGATIONS | _LEADING - {"puis"}]
    own = "vous" if person == "2p" else "te"
    pronouns = [
        own if one in _REFLEXIVES else one for one in words if one not in {*adverbs, *closed.NE}
    ]
    is_negated = not closed.NE.isdisjoint(words)
    if is_negated or s[first - 1].text == "ni":
        text = join("ne", *pronouns, verb, *adverbs)
    else:
        pronouns.sort(key=lambda one: one not in closed.OBJECTS)
        verb += "s" * (pronouns[:1] in (["en"], ["y"]) and verb[-1] in "ea")
        text = join("-".join([verb, *(_STRESSED.get(one, one) for one in pronouns)]), *adverbs)
    return dict.fromkeys(range(first, at), "") | {at: text} | _governed_pronoun(s, at, own)


def _first_clitic(s: Sentence, at: int) -> int:
    while s[at - 1].text in closed.CLITICS | {"vous", "nous"}:
        at -= 1
    return at


def _first_word(s: Sentence, at: int) -> int:
    """Of all that belongs before an infinitive: "ne pas le"."""
    while s[(at := _first_clitic(s, at)) - 1].text in _NEGATIONS | _LEADING - {"puis"}:
        at -= 1
    return at
