"""English grammar for terms: their forms, and the choice between "a" and "an"."""

import re
from collections.abc import Iterator

from kdmt.languages.en import word_tags
from kdmt.languages.en.lexicon import Form, analyses, inflections, shares
from kdmt.languages.grammar import Lexeme, Occurrence, PartOfSpeech, Slot
from kdmt.languages.tables import word_set
from kdmt.languages.word_list_grammar import WordListGrammar
from kdmt.text.edits import Edit
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span
from kdmt.text.tokens import WORD

_ARTICLE = re.compile(r"(?:\ban?|(?:^|(?<=[.!?:] ))An?) $")
_NUMERAL = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|several|many|these) $", re.I
)
_VOWEL_SOUND = re.compile(
    "(?!eu|ewe|once|one\\b|uni(?![mn]|de)|u[^aeioun][aeiou])[aeiou]|hour|hon[eo]|heir"
)
_NEW_VERB = re.compile(r"\w{3,}(?:ize|ify)|\w{4,}(?:alise|ilise|orise|onise)")
_PARTICLES = word_set("on off in out up down over away back apart")


class EnglishGrammar(WordListGrammar):
    def parts_of_speech(self, term: str) -> frozenset[PartOfSpeech]:
        words = term.lower().split()
        if len(words) == 1:
            return _listed_as(words[0])
        opens_verb = (
            "verb" in _listed_as(words[0]) and words[1] in _PARTICLES | word_tags.DETERMINERS
        )
        return frozenset({"verb"} if opens_verb or words[0] == "be" else ())

    def lemmas(self, word: str) -> frozenset[str]:
        return frozenset([one.lemma for one in analyses(word.lower())] or [word.lower()])

    def word_classes(self, word: str) -> frozenset[PartOfSpeech]:
        return frozenset(shares(word.lower())) | _listed_as(word.lower())

    def is_modal(self, word: str) -> bool:
        return word.lower() in word_tags.MODALS

    def _forms(self, lexeme: Lexeme, at: int) -> list[str]:
        word = lexeme.text.split()[at]
        if at != _head(lexeme) or not word[-1].isalpha():
            return [word]
        return list(
            dict.fromkeys([word, *(f for forms in _paradigm(lexeme).values() for f in forms)])
        )

    def _inflects(self, word: str) -> bool:
        return False

    def stem(self, lexeme: Lexeme) -> Phrase | None:
        return Phrase(self.phrase(lexeme).words[:1]) if _particle(lexeme) else None

    def plural(self, lexeme: Lexeme) -> str:
        is_noun = lexeme.part_of_speech in ("noun", None)
        return lexeme.plural or (_inflected(lexeme, "s") if is_noun else lexeme.text)

    def singular(self, term: str) -> str | None:
        words, at = term.split(), _head(Lexeme(term))
        nouns = [one for one in analyses(words[at].lower()) if one.part_of_speech == "noun"]
        if nouns and not any(one.form == "base" for one in nouns):
            words[at] = words[at][0] + nouns[0].lemma[1:]
        return " ".join(words) if nouns else None

    def find(self, lexeme: Lexeme, text: str) -> Iterator[Occurrence]:
        folded = fold(text)
        found = [Occurrence(span) for span in self.phrase(lexeme).find(folded)]
        if stem := self.stem(lexeme):  # "switch the lamp off"
            late = re.compile(rf"(?: [\w-]+){{1,4}}? ({_particle(lexeme)})\b")
            for span in stem.find(folded):
                rest = late.match(folded, span.end)
                if rest and not any(one.span.overlaps(span) for one in found):
                    found.append(Occurrence(span, (Span(*rest.span(1)),)))
        return iter(sorted(found, key=lambda one: one.span))

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        edits = next(self.corrections(lexeme, text, found), None)
        return f"“{edits[0].span.of(text)}” must be “{edits[0].text}”" if edits else None

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        span, written = found.span, found.span.of(text)
        counted = _NUMERAL.search(text, max(span.start - 12, 0), span.start)
        ends = not text[span.end : span.end + 2].strip(" -")[:1].isalnum()
        if counted and ends and written == lexeme.text != (plural := self.plural(lexeme)):
            yield [Edit(span, plural)]
        elif edits := _article(text, span.start, written):
            yield edits

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        """In place of one word, or a verb and its particle. For more, the model is asked."""
        own = [
            span
            for span in slot.words
            if WORD.fullmatch(span.of(slot.text)) and slot.share(span) > 0.5
        ]
        own.sort()
        is_phrasal = lexeme.part_of_speech == "verb" and own
        particle = _own_particle(slot, own[0]) if is_phrasal else None
        own = [span for span in own if span != particle]
        if len(own) != 1 or any(map(own[0].overlaps, slot.taken)):
            return
        old = own[0].of(slot.text)
        forms = (
            one.form for one in analyses(old.lower()) if one.part_of_speech == lexeme.part_of_speech
        )
        for new in dict.fromkeys(_inflected(lexeme, form) for form in forms):
            new = new[0].upper() + new[1:] if old[0].isupper() else new
            edits = _article(slot.text, own[0].start, new)
            if particle:  # the new verb's takes its place
                late = _particle(lexeme) and " " + _particle(lexeme)
                new = new.removesuffix(late)
                edits.append(Edit(Span(particle.start - 1, particle.end), late))
            yield [*edits, Edit(own[0], new)]


def _own_particle(slot: Slot, verb: Span) -> Span | None:
    """The "off" of "turn the lamp off", if it renders the term too."""
    words = (word for word in sorted(slot.words) if word > verb)
    return next((word for word in words if word.of(slot.text) in _PARTICLES), None)


def _listed_as(word: str) -> frozenset[PartOfSpeech]:
    found: set[PartOfSpeech] = set()
    for one in analyses(word):
        if one.form == "base" or one.part_of_speech != "verb":
            found.add(one.part_of_speech)
        elif one.form == "ing":
            found |= {"noun", "adjective"}
        elif one.form == "participle":
            found.add("adjective")
    return frozenset(found or ["verb"] * bool(_NEW_VERB.fullmatch(word)))


def _head(lexeme: Lexeme) -> int:
    """The word that inflects: a verb's first, and a noun phrase's last before any preposition."""
    words = lexeme.text.lower().split()
    ends = (at for at in range(1, len(words)) if words[at] in word_tags.PREPOSITIONS)
    return 0 if lexeme.part_of_speech == "verb" else next(ends, len(words)) - 1


def _particle(lexeme: Lexeme) -> str:
    _, *others = lexeme.text.lower().split()
    return (
        others[0]
        if lexeme.part_of_speech == "verb" and len(others) == 1 and others[0] in _PARTICLES
        else ""
    )


def _paradigm(lexeme: Lexeme) -> dict[Form, list[str]]:
    word = lexeme.text.split()[_head(lexeme)]
    if word[1:] != word[1:].lower():
        return {"s": [word + "s"]}
    lower = word.lower()
    kind = lexeme.part_of_speech or "noun"
    plurals = [
        one.lemma for one in analyses(lower) if (one.part_of_speech, one.form) == ("noun", "s")
    ]
    forms = inflections(plurals[0] if plurals and kind == "noun" else lower, kind)
    return {
        form: [word[0] + text[1:] if text[0] == lower[0] else text for text in texts]
        for form, texts in forms.items()
    }


def _inflected(lexeme: Lexeme, form: Form) -> str:
    words, at = lexeme.text.split(), _head(lexeme)
    if form != "base" and words[at][-1].isalpha():
        words[at] = _paradigm(lexeme).get(form, [words[at]])[0]
    return " ".join(words)


def _article(text: str, at: int, word: str) -> list[Edit]:
    """The edit, if any, that fits "a" or "an" to a word. Letters are read out, so they are left."""
    found = _ARTICLE.search(text, max(at - 6, 0), at)
    if not found or not (word[:1].isalpha() and word[1:2].islower()):
        return []
    right = found[0][0] + "n" * bool(_VOWEL_SOUND.match(word.lower()))
    return [] if right == found[0].rstrip() else [Edit(Span(found.start(), at - 1), right)]
