"""The verbs whose subject is the reader."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from kdmt.languages.de.lexicon import verbs
from kdmt.languages.de.lexicon.conjugation import MODALS, Form
from kdmt.languages.de.lexicon.declension import COORDINATORS, PREPOSITIONS, SUBORDINATORS
from kdmt.languages.de.style import persons
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.tokens import STOPS, Tokens, opens_sentence
from kdmt.languages.style.wording import Rendering
from kdmt.text.spans import Span

_PRONOUNS = frozenset("ich du er wir man".split())
_TOLD = ("finden", "erhalten")  # "Mehr dazu finden Sie in …" stands for a command, and is none
_HAPPENING = ("sehen", "haben", "werden", "wissen", "brauchen", "benötigen", "bekommen")
_JOINTS = COORDINATORS | {","}


def is_polite(tokens: Tokens, at: int, rendering: Rendering) -> bool:
    """Whether it is "Sie", "Ihnen" or "Ihr". Where a sentence opens, only the source can tell."""
    word = tokens[at].word
    if not tokens.written(at)[0].isupper() or word.rstrip("emnrs") not in ("", "si", "ih"):
        return False
    if word not in ("sie", "ihnen") and not word.startswith("ihr"):
        return False
    if not opens_sentence(tokens.row, at):
        return True
    if word.startswith("ihr"):
        return "your" in rendering.source.lower() or not rendering.addressee.words.get("third")
    return rendering.role(tokens[at].span, "third", "subject", "object") != "third"


def verb_of(tokens: Tokens, at: int, rendering: Rendering) -> int | None:
    """The finite verb of a "Sie"; None if that is an object."""
    before = tokens[at - 1].word
    is_conjunction = before in SUBORDINATORS and before not in ("um", "ohne", "statt", "anstatt")
    if before in PREPOSITIONS and not is_conjunction:
        return None
    clause = clauses.clause_of(tokens, at)
    verb = finite_beside(tokens, at, is_plural)
    if verb is None or any(_is_subject(tokens, other, at) for other in clause.words):
        return None
    rivals = (one for one in arguments.of(tokens, clause) if one.phrase and not one.preposition)
    has_rival = any("nom" in one.cases and arguments.may_agree(one, [], True) for one in rivals)
    is_object = rendering.role(tokens[at].span, "subject", "command", "object") == "object"
    return None if has_rival and is_object else verb


def _is_subject(tokens: Tokens, other: int, at: int) -> bool:
    """A pronoun that leaves the "Sie" at `at` only the object's place."""
    word = tokens[other].word
    return word == "wir" or (word == "sie" and at - 2 <= other < at)


def is_plural(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    is_finite = word != "sein" and tokens[at - 1].word != "zu"
    return is_finite and bool(persons.polite_reading(word)) and places.acts_as_verb(tokens, at)


def finite_beside(tokens: Tokens, at: int, fits: Callable[[Tokens, int], bool]) -> int | None:
    """The verb of the pronoun at `at`. Speech has clauses that no parser finds, so the pronoun's
    neighbours come first."""
    clause = clauses.clause_of(tokens, at)
    is_subordinate = clause.subordinate or tokens[at - 1].word in SUBORDINATORS
    if is_subordinate and tokens[at - 1].word in clauses.OPENERS | PREPOSITIONS.keys() - {"wie"}:
        near = []
    else:
        near = [at - 1, at + 1]
    for other in near:
        if fits(tokens, other) and (other < at or not is_subordinate):
            return other
    own = [other for other in clause.verbs if other > at]
    if is_subordinate and own:
        last = own[-1] if clause.subordinate else _end_of_cluster(own)
        # "hätten öffnen können" has its finite verb first.
        last = own[0] if own[2:] and verbs.helper(tokens[own[0]].word) == "haben" else last
        rest = takewhile(lambda n: tokens[n].word not in ",.", range(last, len(tokens)))
        return next((n for n in rest if fits(tokens, n) and tokens[n - 1].word != "zu"), None)
    finite = predicates.finite_verb(tokens, clause)
    if finite is not None and fits(tokens, finite):
        return finite
    return at + 1 if fits(tokens, at + 1) else None


def _end_of_cluster(own: list[int]) -> int:
    return next(at for at in own if at + 1 not in own)


def is_command(tokens: Tokens, verb: int, rendering: Rendering) -> bool:
    """Whether the verb before a "Sie" is an imperative."""
    word = tokens[verb].word
    if tokens[verb + 1].word != "sie" or verbs.helper(word) in MODALS or word == "sind":
        return False
    if word != "seien" and Form.INFINITIVE not in verbs.forms_of(word):
        return False
    is_first = not tokens[verb - 1].word[:1].isalnum() or tokens[verb - 1].word in ("bitte", "und")
    opens_question = is_first and tokens[tokens.sentence(verb).stop - 1].word == "?"
    if (opens_question and opens_sentence(tokens.row, verb)) or (word in _TOLD and not is_first):
        return False
    span, words = Span(tokens[verb].start, tokens[verb + 1].end), rendering.addressee.words
    # The source's every "you" is in the clause before, so this verb has none.
    is_used_up = sum(tokens.written(at) == "Sie" for at in range(verb)) >= len(
        words.get("subject", ())
    )
    if tokens[verb - 1].word == "," and is_used_up and word not in (*_TOLD, *_HAPPENING):
        return True
    if words.get("command") or words.get("subject"):
        return rendering.role(span, "command", "subject") == "command"
    return is_first and not opens_question


def sharing(
    tokens: Tokens, subject: int, verb: int, fits: Callable[[Tokens, int], bool]
) -> list[int]:
    """All finite verbs of a subject: "wenn Sie schwanger sind oder stillen"."""
    is_last = verb > subject and places.ends_phrase(tokens, verb)
    is_last &= verb > subject + 1 or tokens[subject - 1].word in clauses.OPENERS
    found, pending = [verb], list[int]()
    for joint, part in _parts_after(tokens, verb):
        words = [tokens[at].word for at in part]
        is_new = not _PRONOUNS.isdisjoint(words) or "Sie" in map(tokens.written, part)
        if is_new or (words[0] in clauses.OPENERS and joint != ","):
            break
        if not is_last:
            waits = verbs.helper(tokens[verb].word) and not part[1:]  # können öffnen und lesen
            follows_own = joint != "," or not clauses.clause_of(tokens, part[0] - 2).subordinate
            is_next = fits(tokens, part[0]) and not waits and follows_own
            found += [part[0]] * (is_next and "sie" not in words[1:2])
        elif clauses.clause_of(tokens, part[0]).subordinate and words[0] in clauses.OPENERS:
            continue
        elif fits(tokens, part[-1]) and not _has_own_subject(tokens, part):
            pending.append(part[-1])
            if joint != ",":  # only this shows that the verbs before it were a list
                found, pending = [*found, *pending], []
                if _is_helper_of_all(tokens, found):
                    found = found[-1:]
        elif places.acts_as_verb(tokens, part[0]) and part[1:]:
            break
    return found


def _parts_after(tokens: Tokens, verb: int) -> Iterator[tuple[str, list[int]]]:
    """The runs of words after each comma or coordinator, without what is in brackets."""
    joint, part, depth = "", list[int](), 0
    for at in (*range(verb + 1, tokens.sentence(verb).stop), len(tokens)):
        word = tokens[at].word
        depth += (word == "(") - (word == ")")
        if word and (depth > 0 or word == ")"):
            continue
        if word in _JOINTS or word in STOPS or not word or depth < 0:
            if joint and part:
                yield joint, part
            elif any(tokens[n].word in places.DASHES and tokens[n + 1].word == "sie" for n in part):
                return  # another clause has begun
            if word not in _JOINTS:
                return
            joint, part = word, []
        else:
            part.append(at)


def _has_own_subject(tokens: Tokens, part: list[int]) -> bool:
    """As in "wenn Sie Fieber haben oder Schmerzen auftreten"."""
    clause = clauses.Clause(True, part, [at for at in part if places.acts_as_verb(tokens, at)])
    nouns = [one for one in arguments.of(tokens, clause) if one.phrase and not one.preposition]
    if not nouns or "nom" not in nouns[0].cases or not arguments.may_agree(nouns[0], [], True):
        return False
    is_passive = tokens[part[-1]].word in ("werden", "wurden", "sind", "waren") and clause.verbs[1:]
    governs = predicates.government_of(tokens, clause, clause.verbs[0])
    return bool(is_passive) or not (governs.is_transitive or verbs.helper(tokens[part[-1]].word))


def _is_helper_of_all(tokens: Tokens, found: list[int]) -> bool:
    """As in "wenn Sie öffnen oder speichern wollen"."""
    *others, last = (verbs.helper(tokens[at].word) for at in found)
    is_infinitive = Form.INFINITIVE in verbs.forms_of(tokens[found[-1] - 1].word)
    return last in MODALS and is_infinitive and not any(others)
