"""Which words of a translation render a term, judged by the model's attention."""

import re
from itertools import pairwise

from kdmt.languages.de.lexicon import compounds, dictionary, nouns, verbs
from kdmt.languages.de.lexicon.declension import FUNCTION_WORDS
from kdmt.languages.de.syntax.tokens import Tokens
from kdmt.languages.grammar import Slot
from kdmt.text.spans import Span

# A neighbour that only agrees with the term's word seldom has this share of its attention on it.
LIKELY = 0.42
SURE = 0.6
# Of the share of a compound's surest part: another part with more is the term's, with less is not.
_PART_RANGE = (0.65, 0.35)
_WEEKDAY = re.compile("(Diens|Donners|Frei|Sams|Sonn)tag")


def own_words(slot: Slot, tokens: Tokens) -> list[int]:
    """The content words that may render the term, the surest first.

    One that shares its stem with another is none: `ein- und ausgeschaltet`.
    """
    found = dict.fromkeys(tokens.index(span.start) for span in slot.words)
    content = [
        at
        for at in found
        if tokens[at].word not in FUNCTION_WORDS
        and any(map(str.isalpha, tokens[at].word))
        and not (tokens[at].word.islower() and tokens[at - 2].word[1:].endswith("-"))
        and not verbs.helper(tokens[at].word)
        and not any(span.contains(tokens[at].span) for span in slot.taken)
    ]
    return content[:1] + [at for at in content[1:] if share(slot, tokens, at) >= LIKELY]


def share(slot: Slot, tokens: Tokens, at: int) -> float:
    span = tokens[at].span
    return 0.0 if any(span.overlaps(other) for other in slot.taken) else slot.share(span)


def own_parts(slot: Slot, word: Span) -> list[Span]:
    """The run of a compound's parts that renders the term. More, where attention is not clear."""
    bounds = [word.start + at for at in _bounds(word.of(slot.text))]
    for other in filter(word.overlaps, slot.taken):
        inner = [at for at in (other.start, other.end) if word.start < at < word.end]
        bounds += [at for at in inner if all(abs(at - bound) > 3 for bound in bounds)]
    parts = [Span(*pair) for pair in pairwise(sorted(bounds))]
    shares = [0.0 if _is_taken(slot, part) else slot.share(part) for part in parts]
    best = shares.index(max(shares))
    if _is_taken(slot, parts[best]):
        return []
    runs = []
    for ratio in _PART_RANGE:
        first = last = best
        while first and shares[first - 1] > ratio * shares[best]:
            first -= 1
        while last + 1 < len(parts) and shares[last + 1] > ratio * shares[best]:
            last += 1
        runs.append(Span(parts[first].start, parts[last].end))
    if slot.share(word) < LIKELY or "-" in word.of(slot.text):  # it may render more than the term
        runs.append(parts[best])
    return list(dict.fromkeys(runs))


def _is_taken(slot: Slot, part: Span) -> bool:
    inside = (min(part.end, span.end) - max(part.start, span.start) for span in slot.taken)
    return any(2 * letters > part.end - part.start for letters in inside)


def _bounds(word: str) -> list[int]:
    bounds = [0]
    for part in re.findall("[^-]*-|[^-]+", word):
        start = bounds[-1]
        bounds += [start + at for at in (*_joints(part.removesuffix("-")), len(part))]
    return bounds


def _joints(word: str) -> list[int]:
    """The likeliest joint, and those of the two words that meet there."""
    found = [at for at in compounds.joints(word) if _is_joint(word, at)]
    if not found or _WEEKDAY.fullmatch(word):
        return []
    at = max(found, key=lambda at: _soundness(word[:at], word[at:]))
    front, head = (_lemma(part.capitalize()) for part in (word[:at], word[at:]))
    return [*_joints(front), at, *(at + inner for inner in _joints(head))]


def _soundness(front: str, head: str) -> tuple[bool, bool, int]:
    listed = dictionary.is_listed(head.capitalize())
    return listed, compounds.is_one_front(front.lower()), min(len(front), len(head))


def _lemma(part: str) -> str:
    """`Tabellen` looks more like two words than `Tabelle` does."""
    found = nouns.analyses(part) or nouns.analyses(part.removesuffix("s"))
    return next((noun.lemma for noun in found if len(noun.lemma) <= len(part)), part)


def _is_joint(word: str, at: int) -> bool:
    head = word[at:].capitalize()
    is_noun = any(noun.certain for noun in nouns.analyses(head)) and compounds.is_tail(head.lower())
    # Two short words are more often chance: Tab|elle.
    long_enough = at > 3 or len(head) > 4
    # Kali|um|gehalt is no split.
    sound = dictionary.is_listed(head) or not any(
        compounds.is_particle(head[:joint].lower()) for joint in compounds.joints(head)
    )
    return is_noun and sound and long_enough and not compounds.is_particle(word[:at].lower())
