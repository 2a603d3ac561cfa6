"""The parts of speech of the words of an English sentence, each with its likelihood.

Statistical taggers learn from prose, and take the verb that opens an instruction for a noun or an
adverb. Here the forward-backward algorithm weighs every reading that `clauses` allows.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from kdmt.languages.en.clauses import START, State, ending, moves
from kdmt.languages.en.word_tags import (
    CLOSED,
    DETERMINERS,
    PREPOSITIONS,
    STOPS,
    Tags,
    tags_of,
    verb_class,
)
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.syntax import Shares
from kdmt.text.folding import HYPHENS
from kdmt.text.tokens import TERM_TOKEN, spans_of

_FINITE = ("base", "s", "past", "modal")
_NOUNS = frozenset({"singular", "plural"})
_KINDS: dict[str, PartOfSpeech] = {
    **dict.fromkeys((*_FINITE, "participle", "ing", "is", "be", "has"), "verb"),
    **dict.fromkeys((*_NOUNS, "name"), "noun"),
    "adjective": "adjective",
    "adverb": "adverb",
    "particle": "adverb",
}
_TAKE_GERUND = PREPOSITIONS | {"trouble", "difficulty", "difficulties", "problems"}
_JOINTS = frozenset({",", "and", "or"})
_BEFORE_COMMAND = frozenset(
    {"break", "comma", "and", "adverb", "open", "close", "number", "singular"}
)
_COMMANDING, _GOVERNED = ("base", "modal", "be"), ("to", "modal", "helping", "which")
_AT_TIMES = 0.3  # a share that leaves the choice to the draft
_NEGLIGIBLE = 0.03  # a reading below this likelihood is ruled out
_LONGEST_NOTE = 2  # words, up to which a full stop says little
_BEAM = 1e-6  # of the likeliest state, below which a state is dropped


class Sentence:
    """Its tokens at once, and their tags only when one is asked for."""

    def __init__(self, text: str) -> None:
        self.text, self.spans = text, spans_of(TERM_TOKEN, text)
        self.words = [span.of(text).lower() for span in self.spans]

    def uses(self, at: int) -> Shares:
        """They may add up to more than 1: a participle is a verb and an adjective at once."""
        tags = tags_of(self.words[at])
        if self.is_front(at):
            return {"noun": 1.0, "adjective": 1.0} if tags.keys() & _NOUNS else {}
        found: dict[PartOfSpeech, float] = defaultdict(float)
        for tag, likelihood in self._likelihoods(at).items():
            for kind, share in self._counts_as(at, tag):
                found[kind] += share * likelihood
        return {
            kind: 1.0 if share > 1 - _NEGLIGIBLE else share
            for kind, share in found.items()
            if share >= _NEGLIGIBLE
        }

    def _counts_as(self, at: int, tag: str) -> Iterator[tuple[PartOfSpeech, float]]:
        tags, before, after = tags_of(self.words[at]), self._word(at - 1), self._word(at + 1)
        yield _KINDS.get(tag, "adverb"), 1.0
        if tag in ("participle", "ing") or (tag == "name" and "adjective" in tags):
            yield "adjective", 1.0
        if tag == "ing" and after not in DETERMINERS and not tags_of(before).keys() & {"is", "be"}:
            yield "noun", 1.0
        if tag == "adjective" and tags.keys() & {"participle", "ing"}:
            yield "verb", 1.0
        if tag == "singular" and "ing" in tags and before in _TAKE_GERUND | _JOINTS:
            yield "verb", _AT_TIMES if before in _JOINTS else 1.0
        # Before another noun, a noun does an adjective's work, and many languages put one there.
        if tag in _NOUNS and "adjective" not in tags and tags_of(after).keys() & _NOUNS:
            yield "adjective", _AT_TIMES

    def as_finite_verb(self, at: int) -> float:
        likelihoods = self._likelihoods(at)
        return sum(likelihoods.get(tag, 0.0) for tag in _FINITE)

    def is_command(self, at: int) -> bool:
        """Whether it is the verb of one. Most words are ruled out before any is tagged."""
        before, word = tags_of(self._word(at - 1)).keys(), self.words[at]
        is_verb = tags_of(word).keys() & {"base"} or word in ("be", "don")
        if (
            not is_verb
            or not (before & _BEFORE_COMMAND or self.is_front(at - 1))
            or self.is_front(at)
        ):
            return False
        if word == "let":  # the automaton takes what follows for a subject
            return "break" in before and self._word(at + 1) not in ("us", "s", "'", "’", "me")
        return self._tagged[1].get(at, 0.0) > 0.5

    def is_object(self, at: int) -> bool:
        likelihoods = self._likelihoods(at)
        return likelihoods.get("object", 0.0) > likelihoods.get("they", 0.0)

    def is_front(self, at: int) -> bool:
        """Whether a hyphen joins the next word to it."""
        end = self.spans[at].end
        return self.text[end : end + 1] in tuple(HYPHENS) and self.text[end + 1 : end + 2].isalnum()

    def _word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else "."

    def _likelihoods(self, at: int) -> Tags:
        tags = self._tags(at)
        return dict.fromkeys(tags, 1.0) if len(tags) < 2 else self._tagged[0][at]

    def _tags(self, at: int) -> Tags:
        """A word's tags as it is written here. None for one that the automaton skips."""
        word, tags = self.words[at], tags_of(self.words[at])
        if self.is_front(at) or (word in STOPS and self._is_inner_stop(at)):
            return {}
        if at and self.is_front(at - 1):  # "double-click", "dose-dependent", "follow-up"
            own = {} if word in CLOSED or word.isdigit() else tags
            return {"singular": 0.3, "adjective": 0.3, **own}
        if self._is_name(at):
            is_acronym = self.spans[at].of(self.text).isupper()  # "patient ID"
            return {"name": 1.0, "singular": 1.0} if is_acronym else {"name": 1.0}
        if tags.keys() == {"singular"} and self._word(at + 1) in DETERMINERS:
            return {**tags, "base": 0.05}  # "Autoclave the tray."
        if special := verb_class(word):
            return {f"{tag}+{special}": weight for tag, weight in tags.items()}
        return tags

    def _is_inner_stop(self, at: int) -> bool:
        """As in "2.5" and "e.g. this"."""
        after = self.text[self.spans[at].end :][:2]
        return after[:1].isalnum() or after[1:].islower()

    def _is_name(self, at: int) -> bool:
        written = self.spans[at].of(self.text)
        if written.isalpha() and self.text[self.spans[at].end :][:1].isdigit():  # "result1"
            return True
        if not written[0].isupper() or written == "I" or self._is_heading:
            return False
        before = self.text[: self.spans[at].start].rstrip("\"“‘' ")
        is_stressed = written.isupper() and len(written) > 1 and self.words[at] in CLOSED
        return not is_stressed and (before[-1:].isalpha() or before.endswith((",", ">")))

    @cached_property
    def _is_heading(self) -> bool:
        """Where every word has a capital, a capital says nothing."""
        written = (span.of(self.text) for span in self.spans)
        is_plain = any(word.islower() and word not in CLOSED for word in written)
        return self.text.isupper() or not (is_plain or self.words[-1] in STOPS)

    @cached_property
    def _tagged(self) -> tuple[dict[int, Tags], dict[int, float]]:
        """Each word's tags, and the likelihood that it is a command's verb."""
        states, steps = {START: 1.0}, []
        is_sentence = self.words[-1] in STOPS
        for at in range(len(self.words) - is_sentence):
            if not (tags := self._tags(at)):
                continue
            arcs = [
                (state, tag, after, weight * own)
                for state in states
                for tag, own in tags.items()
                for after, weight in moves(state, tag)
            ]
            reached: dict[State, float] = defaultdict(float)
            for state, _, after, weight in arcs:
                reached[after] += states[state] * weight
            steps.append((at, states, arcs))
            states = _scaled(reached)
        tagged: dict[int, Tags] = {}
        commands: dict[int, float] = defaultdict(float)
        onwards = {state: ending(state, is_sentence) for state in states}
        if is_sentence and len(steps) <= _LONGEST_NOTE:  # "Wound discharge."
            onwards = {s: weight + 0.2 * ending(s, False) for s, weight in onwards.items()}
        for at, states, arcs in reversed(steps):
            earlier: dict[State, float] = defaultdict(float)
            weights: dict[str, float] = defaultdict(float)
            for state, tag, after, weight in arcs:
                if rest := weight * onwards.get(after, 0.0):
                    earlier[state] += rest
                    weights[tag.partition("+")[0]] += states[state] * rest
                    if after.clause == "command" and state.place not in _GOVERNED:
                        commands[at] += states[state] * rest * tag.startswith(_COMMANDING)
            total = sum(weights.values())
            commands[at] /= total
            tagged[at] = {tag: weight / total for tag, weight in weights.items()}
            most = max(earlier.values())
            onwards = {state: weight / most for state, weight in earlier.items()}
        return tagged, commands


def _scaled(weights: dict[State, float]) -> dict[State, float]:
    most = max(weights.values())
    return {state: weight / most for state, weight in weights.items() if weight > _BEAM * most}
