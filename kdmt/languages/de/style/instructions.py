"""From "Nehmen Sie die Tablette ein" to "Die Tablette einnehmen" and back."""

from collections.abc import Iterator
from dataclasses import dataclass

from kdmt.languages.de.lexicon import adjectives, dictionary, verbs
from kdmt.languages.de.lexicon.conjugation import MODALS, Form
from kdmt.languages.de.lexicon.declension import FUNCTION_WORDS, PREPOSITIONS
from kdmt.languages.de.lexicon.government import ACCUSATIVE
from kdmt.languages.de.style import subjects
from kdmt.languages.de.syntax import arguments, clauses, places, predicates
from kdmt.languages.de.syntax.clauses import Clause
from kdmt.languages.de.syntax.tokens import QUOTES, STOPS, Tokens, opens_sentence
from kdmt.languages.style.wording import Rendering
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

_LEADING = frozenset("bitte dann danach anschließend".split())  # these may stay before the verb
_ADDITIONS = frozenset("z. d. wie einschließlich insbesondere".split())
_REFERENCES = frozenset("siehe s. vgl. z. d. wenn falls".split())


@dataclass(frozen=True, slots=True)
class Move:
    """One clause's verb, from its place to the other."""

    verb: Span
    written: Edit  # where it then stands
    others: list[Edit]
    opening: Edit | None = None


def to_infinitive(tokens: Tokens, rendering: Rendering) -> Iterator[Move]:
    for at in range(len(tokens) - 1):
        is_polite = tokens.written(at + 1) == "Sie" and subjects.is_plural(tokens, at)
        if not (is_polite and subjects.is_command(tokens, at, rendering)):
            continue
        shared = subjects.sharing(tokens, at + 1, at, subjects.is_plural)
        yield from (_to_the_end(tokens, verb, verb + (verb == at)) for verb in shared)


def _to_the_end(tokens: Tokens, verb: int, last: int) -> Move:
    """`last` is the verb, or the "Sie" after it."""
    clause = clauses.clause_of(tokens, verb, is_verb=True)
    word = "sein" if tokens[verb].word == "seien" else tokens[verb].word
    particle = clauses.particle_of(tokens, clause, verb)
    end = particle or _end(tokens, clause, last)
    # The infinitive does without a pronoun as its object: "Sofort trinken".
    last += tokens.written(last + 1) in ("es", "sie", "ihn") and last + 1 < end
    if end == last or particle == last + 1:
        joined = tokens[particle].word + word if particle else word
        return Move(tokens[verb].span, tokens.replace(verb, joined, end), [])
    following = tokens[last + 1]
    gone = [Edit(Span(tokens[verb].start, following.start), "")]
    is_ordinary = following.word in FUNCTION_WORDS or dictionary.other_lemma(following.word)
    if tokens.written(verb)[0].isupper() and (is_ordinary or adjectives.readings(following.word)):
        first = Span(following.start, following.start + 1)
        gone.append(Edit(first, first.of(tokens.text).upper()))
    written = (
        tokens.replace(end, tokens[end].word + word) if particle else tokens.insert_after(end, word)
    )
    return Move(tokens[verb].span, written, gone)


def _end(tokens: Tokens, clause: Clause, start: int) -> int:
    """The word after which an infinitive stands."""
    end = max(at for at in (start, *clause.words) if at == start or tokens[at].word not in QUOTES)
    # A clause or an addition after a comma stays behind the verb.
    commas = (at for at in range(start, end) if tokens[at].word == ",")
    end = next((at - 1 for at in commas if _opens_addition(tokens, at + 1)), end)
    # Another command may follow with no stop between.
    others = (at for at in range(start + 1, end) if tokens.written(at + 1) == "Sie")
    end = next((at - 1 for at in others if verbs.is_infinitive(tokens[at].word.lower())), end)
    while True:
        after = tokens[end + 1]
        if after.word == "(" and tokens[end + 2].word.lower() not in _REFERENCES:
            closed = (at for at in range(end, len(tokens)) if tokens[at].word == ")")
            if (close := next((at for at in closed if at > end), None)) is None:
                return end
            end = close
        elif after.word in QUOTES and _is_open(tokens, start, end):
            end += 1
        elif after.word == "." and _goes_on(tokens, end + 1):
            end = clauses.clause_of(tokens, end + 2).words[-1]
        else:
            return end


def _opens_addition(tokens: Tokens, at: int) -> bool:
    is_relative = tokens[at].word in PREPOSITIONS and tokens[at + 1].word in clauses.RELATIVES
    return is_relative or tokens[at].word in _ADDITIONS or clauses.clause_of(tokens, at).subordinate


def _goes_on(tokens: Tokens, stop: int) -> bool:
    """As in "*.txt" and "St. John"."""
    before, after = tokens[stop - 1].word, tokens[stop + 1]
    return bool(after.word) and (
        after.start == tokens[stop].end or (len(before) == 2 and before.istitle())
    )


def _is_open(tokens: Tokens, start: int, end: int) -> bool:
    return bool(sum(tokens[at].word in QUOTES for at in range(start, end + 1)) % 2)


def to_imperative(tokens: Tokens, rendering: Rendering, notices: bool) -> Iterator[Move]:
    """`notices` are those with no object, as on a pack: "Nicht einfrieren"."""
    found: list[int] = []
    for at, token in enumerate(tokens):
        if token.word in STOPS:
            found = []
        if notices and _is_bare_command(tokens, at, rendering):
            yield Move(
                token.span,
                Edit(token.span, tokens.written(at)),
                [tokens.insert_after(at + 1, "es")],
            )
        if Form.INFINITIVE not in verbs.forms_of(token.word) or not places.ends_phrase(tokens, at):
            continue
        clause = clauses.clause_of(tokens, at, is_verb=True)
        if not _is_instruction(tokens, clause, at, found) or not rendering.is_command(token.span):
            continue
        found.append(at)
        lacks_object = _lacks_object(tokens, clause, at)
        if notices or not lacks_object:
            yield _to_the_front(tokens, clause, at, lacks_object)


def _is_bare_command(tokens: Tokens, at: int, rendering: Rendering) -> bool:
    """A notice that the model has put into the imperative: "Verwenden Sie nicht bei Hunden"."""
    if tokens.written(at + 1) != "Sie" or tokens[at + 2].word not in ("nicht", *PREPOSITIONS):
        return False
    if not (subjects.is_plural(tokens, at) and subjects.is_command(tokens, at, rendering)):
        return False
    clause = clauses.clause_of(tokens, at)
    others = (one for one in arguments.of(tokens, clause) if one.last != at + 1)
    is_bare = all(one.preposition or one.attached or one.conjunct for one in others)
    is_whole = tokens[clause.words[-1] + 2].word not in ("dass", "ob", "was", "wie")
    if not (is_bare and is_whole):
        return False
    # Goods may "lagern" with no object, but a reader is not told to.
    return tokens[at].word == "lagern" or predicates.government_of(tokens, clause, at).needs_object


def _is_instruction(tokens: Tokens, clause: Clause, at: int, earlier: list[int]) -> bool:
    word = tokens[at].word
    if clause.subordinate or tokens[at - 1].word == "zu" or word == "sind":
        return False
    if verbs.helper(word) in MODALS or clause.verbs != [at - 1] * (clause.verbs[0] < at) + [at]:
        return False
    if clause.verbs[0] < at and word != "lassen":
        return False
    if any(
        tokens[n].word in ("wir", "du", "man") or tokens.written(n) == "Sie" for n in clause.words
    ):
        return False
    # It may go on from an earlier clause: "Sie können es öffnen, ändern und speichern".
    for other in range(at - 1, -1, -1):
        if tokens[other].word in STOPS:
            break
        if (
            other not in clause.words
            and other not in earlier
            and places.acts_as_verb(tokens, other)
        ):
            before = clauses.clause_of(tokens, other)
            if before.subordinate:
                if tokens[clause.words[0] - 1].word != ",":
                    return False
            elif verbs.helper(tokens[other].word):
                return False
    return not any(verbs.helper(tokens[n].word) in MODALS for n in range(at + 1, at + 5))


def _lacks_object(tokens: Tokens, clause: Clause, at: int) -> bool:
    governs = predicates.government_of(tokens, clause, clause.verbs[0])
    objects = (one for one in arguments.of(tokens, clause) if one.fills(ACCUSATIVE))
    has_object = any(not _is_adverb(tokens, one.last) for one in objects)
    has_object |= any(tokens[n].word == "sich" for n in clause.words)
    has_object |= tokens[at + 2].word in ("dass", "ob", "wie") or tokens[at + 1].word == ":"
    return not has_object and (
        governs.needs_object or (not governs.listed and tokens[at].word != "sein")
    )


def _is_adverb(tokens: Tokens, at: int) -> bool:
    """The capital of "Gut schütteln" makes no noun."""
    readings = adjectives.readings(tokens[at].word.lower())
    return opens_sentence(tokens.row, at) and any(not one.ending for one in readings)


def _to_the_front(tokens: Tokens, clause: Clause, at: int, lacks_object: bool) -> Move:
    verb = verbs.verb(tokens[at].word)
    finite = "seien" if verb.lemma == "sein" else verb.forms[Form.INFINITIVE][0]
    first = next(n for n in clause.words if n == at or _may_open(tokens, n))
    words = f"{finite} Sie" + " es" * lacks_object
    if first == at:
        written = tokens.replace(at, f"{words} {verb.particle}".rstrip())
        return Move(tokens[at].span, written, [])
    old, start = tokens.written(first), tokens[first].start
    opens = opens_sentence(tokens.row, first)
    words = words[0].upper() + words[1:] if opens and not old[0].islower() else words
    written = Edit(Span(start, start), words + " ")
    others = [Edit(tokens[at].span, verb.particle) if verb.particle else tokens.remove(at)]
    is_plain = tokens[first].word.islower() or _is_adverb(tokens, first)
    if is_plain and not old.islower() and not old.startswith("Ih"):
        others.append(Edit(Span(start, start + 1), old[0].lower()))
    return Move(
        tokens[at].span, written, others, None if lacks_object else Edit(written.span, words)
    )


def _may_open(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return word not in _LEADING and (word[0].isalnum() or tokens[at].end == tokens[at + 1].start)
