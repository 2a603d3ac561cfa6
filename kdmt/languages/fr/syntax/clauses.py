"""A clause with "que", in the mood that its verb asks for."""

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.government import ACTION, DIRECT, STATEMENT, WISH, Frame
from kdmt.languages.fr.lexicon.paradigms import PRESENT, SUBJUNCTIVE
from kdmt.languages.fr.syntax import tagging, verb_groups
from kdmt.languages.fr.syntax.complements import Complement
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence


def relinked(s: Sentence, clause: Complement, frame: Frame) -> Changes | None:
    """From "vérifiez qu'il est sec" to "veillez à ce qu'il soit sec", and back."""
    assert clause.at is not None
    own = clause.prepositions[0]
    if own in frame.get(clause.role, ()) or (own and own in frame.get(ACTION, ())):
        return {}
    role = next((role for role in (clause.role, WISH, STATEMENT) if role in frame), None)
    if role is None:
        return None
    que = clause.at + 2 * bool(own)
    changes: Changes = dict.fromkeys(range(clause.at, que), "")
    if (link := frame[role][0]) != DIRECT:
        changes[que] = f"{link} ce {s[que].raw}"
    if role == clause.role:
        return changes
    verb = _only_verb(s, que)
    forms = verb_groups.readings(s, verb) if verb else []
    old = next((form for form in forms if form.tense in (PRESENT, SUBJUNCTIVE)), None)
    mood = SUBJUNCTIVE if role == WISH else PRESENT
    text = old and verb_groups.Verb(old.entry).form(mood, old.person)
    return changes | {verb: text} if verb and text else None


def _only_verb(s: Sentence, que: int) -> int | None:
    """None if there are several, as it is then not sure which belong to the clause."""
    later = list(s.onwards(que + 1))
    verbs = [at for at in later if tagging.is_finite(s, at)]
    is_simple = not any(s[at].text in closed.SUBORDINATORS for at in later)
    return verbs[0] if len(verbs) == 1 and is_simple else None
