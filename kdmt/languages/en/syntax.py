"""How an English sentence uses a word: its part of speech, and the expression that it is in."""

from bisect import bisect_left
from functools import lru_cache

from kdmt.languages.en.addressee import find_addressee
from kdmt.languages.en.idioms import LONGEST_GAP, idioms_near
from kdmt.languages.en.lexicon import Form, analyses, inflections, shares
from kdmt.languages.en.tagging import Sentence
from kdmt.languages.en.word_tags import (
    CLOSED,
    DETERMINERS,
    ORDINALS,
    PARTICLES,
    PREPOSITIONS,
    tags_of,
)
from kdmt.languages.grammar import PartOfSpeech
from kdmt.languages.style.wording import Addressee
from kdmt.languages.syntax import Shares, Syntax
from kdmt.languages.tables import word_set
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN, WORD

_ADVERBIAL = PARTICLES - PREPOSITIONS  # the others are prepositions, unless nothing follows
_IN_OBJECT = frozenset({"det", "object", "number", "singular", "plural", "adjective", "participle"})
_OPENS_NOUN_PHRASE = DETERMINERS | word_set("to of from")
_COMMANDING = word_set("do never always please")
_NOUNS_FROM_ADJECTIVES = ("ic", "ive", "ant", "ent", "al")  # "an analgesic", "a sedative"
_ENDINGS: tuple[tuple[str, Form], ...] = (("ing", "ing"), ("ed", "participle"), ("s", "s"))
_RARE = 0.1  # share of a word's uses
_SURE = 0.9  # a listed phrase is good evidence, and only this likelihood outweighs it
_REACH = 200  # characters on each side of a word that are read; it keeps long text linear

_sentence = lru_cache(maxsize=16)(Sentence)
_addressee = lru_cache(maxsize=256)(lambda sentence: find_addressee(_sentence(sentence)))


class EnglishSyntax(Syntax):
    particles = PARTICLES
    openers = word_set("a an the to")
    general_verbs = word_set("be have do make get go come give put take let keep bring")
    head_is_last = True

    def usual_uses(self, term: str) -> Shares:
        first, *others = TERM_TOKEN.findall(term.lower()) or [""]
        if not others:
            usual = {} if first in ORDINALS else shares(first)
            if self.is_noun_from_adjective(first):
                return {**usual, "noun": max(usual["noun"], usual["adjective"])}
            return usual
        if _is_infinitive(first) and others[0] in PARTICLES | DETERMINERS:
            return {"verb": 1.0}
        return {}

    def is_caption(self, term: str) -> bool:
        words = WORD.findall(term.lower())
        head = words[next((at for at, word in enumerate(words) if word in PREPOSITIONS), 0) - 1]
        if head in PREPOSITIONS | ORDINALS - {"second"}:
            return True
        usual = self.usual_uses(head)
        return bool(usual) and "ing" not in tags_of(head) and usual.get("noun", 0) < _RARE

    def is_noun_from_adjective(self, term: str) -> bool:
        word = term.lower()
        return (
            word.endswith(_NOUNS_FROM_ADJECTIVES) and {"noun", "adjective"} <= shares(word).keys()
        )

    def is_mass_noun(self, term: str) -> bool:
        word = term.lower().split()[-1]
        return any((one.lemma, one.form) == (word, "s") for one in analyses(word))

    def uses(self, sentence: str, span: Span) -> Shares:
        read, inside, _ = _around(sentence, span)
        if not inside:
            return {}
        first, last = inside[0], inside[-1]
        if first == last:
            word = read.words[first]
            is_known = analyses(word) or (word in CLOSED and word.isalpha())
            return read.uses(first) if is_known else {}
        if all(map(read.is_front, inside[:-1])):  # "double-click"
            return {**read.uses(last), "adjective": 1.0} if _is_verb(read.words[last]) else {}
        # A noun phrase holds no finite verb: "check valve for leaks", "if the pressure drops".
        ends = [first] if read.words[last - 1] in CLOSED else [first, last]
        finite = max(read.as_finite_verb(at) if _is_verb(read.words[at]) else 0.0 for at in ends)
        found: dict[PartOfSpeech, float] = {}
        if finite < _SURE:
            found = {"noun": 1.0, "adjective": 1.0, "adverb": 1.0}
        verb = read.uses(first).get("verb") if _is_verb(read.words[first]) else 1.0
        return {**found, "verb": verb or float(not found)} if verb or not found else found

    def is_bound(self, sentence: str, span: Span) -> bool:
        read, inside, _ = _around(sentence, span)
        if not inside:
            return False
        before, after = inside[0] - 1, inside[-1] + 1
        if read.is_front(inside[-1]) or (before >= 0 and read.is_front(before)):
            return True
        beside = [at for at in (before, after) if 0 <= at < len(read.words)]
        return read.words[after : after + 1] == ["of"] or any(
            read.words[at].isalpha() and read.uses(at).keys() == {"noun"} for at in beside
        )

    def is_instruction(self, sentence: str) -> bool:
        read, _, _ = _around(sentence, Span(0, 0))
        starts = (at for at in range(len(read.words)) if not at or read.words[at - 1] in ",:")
        return any(
            read.words[at] in _COMMANDING
            or (_is_infinitive(read.words[at]) and read.uses(at).get("verb", 0) > 0.5)
            for at in starts
        )

    def addressee(self, sentence: str) -> Addressee:
        return _addressee(sentence)

    def idiom(self, sentence: str, span: Span, is_verb: bool) -> str | None:
        read, inside, offset = _around(sentence, span)
        if not inside:
            return None
        for fixed in idioms_near(read.words, inside[0]):
            first, last = fixed[0][0], fixed[-1][0]
            is_inside = set(inside) < set(range(first, last + 1)) and (inside[0], False) in fixed
            # "Connect the leads to the monitor" has the words of "lead to", and not the verb.
            needs_verb = read.words[last] in CLOSED and _is_verb(read.words[first])
            if is_inside and not (needs_verb and "verb" not in read.uses(first)):
                return read.text[read.spans[first].start : read.spans[last].end]
        if is_verb and len(inside) == 1:  # a phrasal verb is another verb
            after = read.words[inside[0] + 1 : inside[0] + 3]
            if after and after[0] in _ADVERBIAL and after[1:] not in (["to"], ["of"], ["from"]):
                return sentence[span.start : read.spans[inside[0] + 1].end + offset]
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
        read, inside, offset = _around(sentence, verb)
        words, start = read.words, inside[-1] + 1 if inside else len(read.words)
        for at in range(start, min(start + LONGEST_GAP + 1, len(words))):
            word, following = words[at], "".join(words[at + 1 : at + 2])
            if at > start and word in PARTICLES and not read.is_front(at - 1):
                if word == "back" and following in PARTICLES:  # "switch it back on"
                    continue
                ends = not following.isalnum() or not tags_of(following).keys() & _IN_OBJECT
                if (ends or word in _ADVERBIAL) and following not in _OPENS_NOUN_PHRASE:
                    return read.spans[at].shifted(offset)
            if not tags_of(word).keys() & _IN_OBJECT:
                break
        return None


def _is_infinitive(word: str) -> bool:
    return any((one.part_of_speech, one.form) == ("verb", "base") for one in analyses(word))


def _is_verb(word: str) -> bool:
    return "verb" in shares(word)


def _around(sentence: str, span: Span) -> tuple[Sentence, range, int]:
    """The text near a span, the indexes of the span's tokens in it, and where it starts."""
    start = max(span.start // _REACH - 1, 0) * _REACH
    read = _sentence(sentence[start : (span.end // _REACH + 2) * _REACH])
    first, end = (bisect_left(read.spans, Span(at - start, 0)) for at in (span.start, span.end))
    return read, range(first, end), start
