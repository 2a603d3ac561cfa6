"""How an English sentence uses a word: its part of speech, and the expression that it is in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kdmt.languages.en import tagging
from kdmt.languages.en.lexicon import Form, analyses, inflections, shares
from kdmt.languages.en.words import WORDS
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.syntax import Shares, Syntax
from kdmt.languages.tables import word_set
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN, WORD, spans_of

_PARTICLES = word_set("off up out down away apart back")
_LATE_PARTICLES = _PARTICLES | word_set("on in over")  # prepositions, unless nothing follows
_LONGEST_GAP = 4  # words
_RARE = 0.1  # share of a word's uses
_ENDINGS: tuple[tuple[str, Form], ...] = (("ing", "ing"), ("ed", "participle"), ("s", "s"))
_REACH = 120  # characters on each side of a word that are read; it keeps long text linear


class _Step(NamedTuple):
    words: frozenset[str]  # empty for a gap
    literal: bool  # it keeps its own meaning


class _Sentence(NamedTuple):
    spans: list[Span]
    words: list[str]


class EnglishSyntax(Syntax):
    particles = _LATE_PARTICLES

    def usual_uses(self, term: str) -> Shares:
        first, *others = TERM_TOKEN.findall(term.lower()) or [""]
        if not others:
            return shares(first)
        if _is_infinitive(first) and others[0] in _LATE_PARTICLES | tagging.DETERMINERS:
            return {"verb": 1.0}
        return {}

    def is_caption(self, term: str) -> bool:
        words = WORD.findall(term.lower())
        head = next((at for at, word in enumerate(words) if word in tagging.PREPOSITIONS), 0) - 1
        usual = shares(words[head])
        is_gerund = any(one.form == "ing" for one in analyses(words[head]))
        return bool(usual) and not is_gerund and usual.get("noun", 0) < _RARE

    def uses(self, sentence: str, span: Span) -> Shares:
        (_, words), inside = _around(sentence, span)
        if len(inside) < 2:
            return _weighted(words, inside[0]) if inside else {}
        # A phrase is a verb by its first word, "switch off", or by its last, "double-click".
        first, last = inside[0], inside[-1]
        kinds = tagging.possible(words, first)
        if _is_infinitive(words[first]) and len(shares(words[first])) > 1:
            if "verb" not in kinds:
                return {"noun": 1.0, "adjective": 1.0}
            if len(kinds) == 1:
                return {"verb": 1.0}
        if "-" in span.of(sentence) and _is_infinitive(words[last]):
            return _weighted([*words[:first], *words[last:]], first)
        return {}

    def idiom(self, sentence: str, span: Span, is_verb: bool) -> str | None:
        (spans, words), inside = _around(sentence, span)
        if not inside:
            return None
        for first, fixed in _idioms_near(words, inside[0]):
            if set(inside) < set(range(first, fixed[-1][0] + 1)) and (inside[0], False) in fixed:
                return sentence[spans[first].start : spans[fixed[-1][0]].end]
        after = words[inside[-1] + 1 : inside[-1] + 3]
        if is_verb and len(inside) == 1:  # a phrasal verb is another verb
            if after and after[0] in _PARTICLES and after[1:] not in (["to"], ["of"], ["from"]):
                return sentence[span.start : spans[inside[-1] + 1].end]
            if particle := self.particle(sentence, span):
                return sentence[span.start : particle.end]
        return None

    def reworded(self, seen: str, term: str, kind: PartOfSpeech) -> str | None:
        at, words = 0 if kind == "verb" else -1, term.split()
        old = seen.lower().split()[at]
        forms = [one.form for one in analyses(old) if one.part_of_speech == kind]
        guessed = (form for end, form in _ENDINGS if old.endswith(end) and not old.endswith("ss"))
        form: Form = forms[0] if forms else next(guessed, "base")
        if not (new := inflections(words[at], kind).get(form)):
            return None
        words[at] = new[0]
        text = " ".join(words)
        return text[0].upper() + text[1:] if seen[0].isupper() else text

    def particle(self, sentence: str, verb: Span) -> Span | None:
        (spans, words), inside = _around(sentence, verb)
        start = inside[-1] + 1 if inside else len(words)
        for at in range(start, min(start + _LONGEST_GAP + 1, len(words))):
            word, following = words[at], "".join(words[at + 1 : at + 2])
            opens = following in tagging.DETERMINERS or following in ("to", "of", "from")
            ends = not following.isalnum() or following in tagging.PREPOSITIONS | {"and", "again"}
            opens |= sentence[spans[at].start - 1] == "-"
            if (
                at > start
                and word in _LATE_PARTICLES
                and (ends or word in _PARTICLES)
                and not opens
            ):
                return spans[at]
            is_object = word in tagging.DETERMINERS | tagging.OBJECTS | {"this", "all", "both"}
            if not (word.isalpha() and (is_object or word not in WORDS.stop | WORDS.closed)):
                break
        return None


def _weighted(words: Sequence[str], at: int) -> Shares:
    usual = shares(words[at])
    kinds = tagging.possible(words, at)
    weights = {
        kind: usual.get(kind, 0.3 if kind == "noun" or "verb" in usual else 0.02) for kind in kinds
    }
    return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}


def _is_infinitive(word: str) -> bool:
    return any((one.part_of_speech, one.form) == ("verb", "base") for one in analyses(word))


def _around(sentence: str, span: Span) -> tuple[_Sentence, list[int]]:
    """The tokens near a span, and the indexes of those inside it."""
    start = max(span.start // _REACH - 1, 0) * _REACH
    read = _tokens(sentence[start : (span.end // _REACH + 2) * _REACH], start)
    return read, [at for at, token in enumerate(read.spans) if span.contains(token)]


@lru_cache(maxsize=16)
def _tokens(text: str, offset: int) -> _Sentence:
    spans = spans_of(TERM_TOKEN, text)
    return _Sentence([s.shifted(offset) for s in spans], [s.of(text).lower() for s in spans])


def _idioms_near(words: Sequence[str], at: int) -> Iterator[tuple[int, list[tuple[int, bool]]]]:
    """Where each begins, and its fixed words' indexes, with whether they keep their meaning."""
    for first in range(max(at - 2 - _LONGEST_GAP, 0), at + 1):
        verbs = (one.lemma for one in analyses(words[first]) if one.part_of_speech == "verb")
        for key in dict.fromkeys((words[first], *verbs)):
            for steps in _idioms().get(key, ()):
                if rest := _matched(steps[1:], words, first + 1):
                    yield first, [(first, steps[0].literal), *rest]


def _matched(
    steps: Sequence[_Step], words: Sequence[str], at: int
) -> list[tuple[int, bool]] | None:
    if not steps:
        return []
    if at >= len(words):
        return None
    if not steps[0].words:
        ends = range(at + 1, at + _LONGEST_GAP + 1)
        options = (
            _matched(steps[1:], words, end) for end in ends if "".join(words[at:end]).isalnum()
        )
        return next(filter(None, options), None)
    word = words[at]
    if word not in steps[0].words and (steps[1:] or word.removesuffix("s") not in steps[0].words):
        return None
    rest = _matched(steps[1:], words, at + 1)
    return None if rest is None else [(at, steps[0].literal), *rest]


@cache
def _idioms() -> dict[str, list[list[_Step]]]:
    """By their first word."""
    lines = Path(__file__).with_name("idioms.txt").read_text(encoding="utf-8").splitlines()
    idioms = defaultdict(list)
    for idiom in (one for line in lines if line[:1].isalpha() for one in line.split(",")):
        steps = [
            _Step(frozenset(step.strip("[]").split("/")) - {"*"}, step.startswith("["))
            for step in idiom.split()
        ]
        for word in steps[0].words:
            idioms[word].append(steps)
    return idioms
