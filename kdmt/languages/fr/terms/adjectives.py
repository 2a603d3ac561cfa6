"""An adjective in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kdmt.languages.fr.lexicon import derivation, government, lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, determiner_cells
from kdmt.languages.fr.lexicon.paradigms import (
    ANY,
    BEFORE_VOWEL,
    CELLS,
    GERUND,
    NONE,
    PLURAL,
    Cells,
)
from kdmt.languages.fr.syntax import complements, dependencies, faults, tagging
from kdmt.languages.fr.syntax.linking import relinked
from kdmt.languages.fr.syntax.revision import Changes, elision_fault
from kdmt.languages.fr.syntax.sentence import Sentence, precedes_noun, word
from kdmt.languages.fr.terms import polarity, slots
from kdmt.languages.fr.terms.adjective_places import from_after, from_before
from kdmt.languages.grammar import Lexeme, Occurrence, Slot
from kdmt.text.phrases import Phrase

# Other adjectives that go first are also right after the noun, with another shade of meaning.
_NEVER_AFTER = frozenset("beau bon grand gros joli mauvais petit".split())
_LINKS = ("de", "d'", "à", "en", "sans")
_COMPARATIVES = {"bon": ("meilleur", "meilleure", "meilleurs", "meilleures")}


@dataclass(frozen=True, slots=True)
class AdjectiveTerm:
    lemma: str
    forms: dict[str, str]  # the whole term in each cell
    phrase: Phrase
    finder: slots.Finder
    known: bool

    @classmethod
    def of(cls, lexeme: Lexeme) -> "AdjectiveTerm":
        words = lexeme.text.split()
        if word(words[0]).known and words[0].istitle():
            words[0] = words[0].lower()
        at = int(len(words) > 1 and word(words[0]).adverb and bool(word(words[1]).adjectives))
        listed, readings = words[at], word(words[at]).adjectives
        known = bool(readings) or not word(listed).content
        if not known and (entry := derivation.adjective(listed)):
            readings = lookup.paradigm(entry)
        if word(" ".join(words[at + 1 : at + 2])).content:
            readings = ()  # "bleu clair" does not change
        own = dict.fromkeys(CELLS, listed)
        if readings:
            reading = min(readings, key=lambda form: form.entry.lemma != lookup.key(listed))
            own = {
                c: slots.spelled_like(lookup.declined(reading, c) or listed, listed) for c in CELLS
            }
        right = [listed, *own.values(), BEFORE_VOWEL.get(own["ms"], listed)]
        right += _COMPARATIVES.get(lexeme.text, ())
        guessed = [listed + ending for ending in ("s", "e", "es")] if word(listed).content else []
        before, after = [[w] for w in words[:at]], [[w] for w in words[at + 1 :]]
        return cls(
            own["ms"] if len(words) == 1 else "",
            {cell: " ".join([*words[:at], own[cell], *words[at + 1 :]]) for cell in CELLS},
            slots.phrase_of([*before, right if known or readings else right + guessed, *after]),
            slots.Finder.of([*before, right + [g for g in guessed if not word(g).known], *after]),
            known and bool(readings),
        )

    def find(self, text: str) -> Iterator[Occurrence]:
        return map(Occurrence, self.finder.find(text))

    def fault(self, s: Sentence, found: range) -> str | None:
        at = self._inflected(s, found)
        this = s[at]
        if not self.known or s.is_name(at):
            return elision_fault(s, found[0])
        if not this.adjectives:
            return (
                None
                if this.known or not this.content or not this.raw.islower()
                else f"“{this.raw}” is not a form of “{self.forms['ms']}”"
            )
        before_noun = s[found.stop].noun_cells & this.adjective_cells
        if before_noun and faults.lacks_article(
            s, replace(tagging.noun_phrase(s, at), head=found.stop)
        ):
            return f"“{this.raw} {s[found.stop].raw}” lacks its article"
        if self._is_wrongly_before(s, found):
            return f"“{this.raw}” must follow “{s[found.stop].raw}”"
        after = s[found.stop]
        is_noun = after.nouns and not after.adjectives
        if is_noun and this.may_precede_noun and _skips_it(s, at):
            return f"“{this.raw}” does not agree with “{after.raw}”"
        if is_noun and precedes_noun(self.lemma) and not after.verbs:
            phrase = tagging.noun_phrase(s, found.stop)
            problem = (
                faults.phrase_fault(s, phrase, after.noun_cells) if after.raw.islower() else None
            )
            if problem and at in phrase.adjectives and s[found.stop + 1].text not in ("et", "ou"):
                return problem[0]
        if not tagging.is_modifier(s, at):
            return elision_fault(s, found[0])
        if (noun := faults.disagreement(s, at)) is not None:
            return f"“{this.raw}” does not agree with “{s[noun].raw}”"
        if self._is_wrongly_after(s, found):
            return f"“{this.raw}” must precede “{s[at - 1].raw}”"
        if (
            this.may_precede_noun
            and dependencies.controllers(s, at) == [at + 1]
            and s[at - 1].text != "et"
        ):
            phrase = tagging.noun_phrase(s, at + 1)
            cells = this.adjective_cells & (s[at + 1].noun_cells or ANY)
            if problem := faults.phrase_fault(s, phrase, cells or this.adjective_cells):
                return problem[0]
        return elision_fault(s, found[0])

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        if self.known:
            yield from self._placed(s, found, ANY)
        else:
            yield {found[0]: s[found[0]].raw}

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        if (own := slots.own_word(s, slot)) is None:
            return
        if "avoir" in s[tagging.skip_adverbs(s, own - 1, -1)].infinitives and s[own].verbs:
            return  # a participle that makes a tense
        for extent in slots.extents(s, slot, own):
            first = extent[0]
            if s[first - 1].text in ("non", "peu"):
                share = slot.share(s.span(first - 1))
                if share >= slots.SURE_BEFORE or polarity.is_negative(self.forms["ms"]):
                    extent = range(first - 1, extent.stop)  # "peu fréquent" is "rare"
                elif share >= slots.SURE:
                    continue  # to keep it or to drop it may reverse the meaning
            is_complement = s[first - 1].text in _LINKS and s[first].nouns and s[first - 2].content
            is_whole = is_complement and slot.share(s.span(first - 1)) >= slots.SURE_BEFORE
            if not (is_whole or tagging.is_modifier(s, first)) and tagging.is_modifier(s, own):
                first, extent = own, range(own, extent.stop)
            if tagging.is_modifier(s, first):
                if s[first].may_precede_noun and dependencies.controllers(s, first) > [first]:
                    extent = range(extent[0], first + 1)
                if (links := self._links(s, extent)) is not None:
                    placed = self._placed(s, extent, s[first].adjective_cells)
                    yield from (changes | links for changes in placed)
            elif is_whole or (s[first - 1].text in _LINKS and tagging.is_noun(s, first - 2)):
                yield from self._placed(s, range(first - 1, extent.stop), ANY)  # "de sécurité"
            elif not s[first].known and s[first - 1].text not in DETERMINERS:
                yield from self._placed(s, extent, ANY)

    def _links(self, s: Sentence, own: range) -> Changes | None:
        """Its own preposition before the old adjective's complement: "capable de", but "apte à"."""
        masculines = (lookup.declined(form, "ms") or "" for form in s[own[-1]].adjectives)
        old = next(filter(None, map(government.listed, masculines)), {})
        preposition = complements.preposition_of(s, own.stop)
        first = complements.following(s, own[-1], old, [])[:1]
        found = [c for c in first if c.at == own.stop and preposition in old.get(c.role, ())]
        return relinked(s, found, government.listed(self.lemma) or {})

    def _inflected(self, s: Sentence, found: range) -> int:
        return found[0] + (len(found) > 1 and s[found[0]].adverb and not s[found[0]].adjectives)

    def _is_wrongly_before(self, s: Sentence, found: range) -> bool:
        this, noun = s[found[0]], s[found.stop]
        agrees = noun.noun_cells & this.adjective_cells
        if this.may_precede_noun or not (agrees or (noun.nouns and not noun.verbs)):
            return False
        if (
            noun.adjectives
            or noun.adverb
            or tagging.is_finite(s, found.stop)
            or s.is_name(found.stop)
        ):
            return False
        before = s[found[0] - 1].text
        if this.nouns and (
            GERUND in noun.tenses or this.verbs or self.lemma.endswith(("ant", "ent", "eur"))
        ):
            return False  # "le patient type" is a noun with another in apposition
        return before in DETERMINERS and before != "tout"

    def _is_wrongly_after(self, s: Sentence, found: range) -> bool:
        after = s[found.stop]
        if self.lemma not in _NEVER_AFTER or not tagging.is_noun(s, found[0] - 1):
            return False
        if after.nouns or after.text in ("et", "ou", ",", "comme", "de", "d'", "à", "pour"):
            return False
        return tagging.noun_phrase(s, found[0] - 1).determiner is not None

    def _placed(self, s: Sentence, own: range, old: Cells) -> Iterator[Changes]:
        """The term for the tokens `own`, in the right form and on the right side of its noun."""
        at = self._inflected(s, own)
        nouns = [own.stop] if self._is_wrongly_before(s, own) else dependencies.controllers(s, at)
        fitting = [(noun, cells) for noun in nouns if (cells := tagging.cells_of(s, noun) & old)]
        for noun, cells in fitting[:2] or [(-1, old)]:
            if noun < 0 and len({cell[1] for cell in cells}) > 1:
                cells -= PLURAL
            for cell in (cell for cell in CELLS if cell in cells):
                place = from_before if noun >= own.stop else from_after
                yield from place(s, own, noun, cell, self.lemma, self.forms[cell])


def _skips_it(s: Sentence, at: int) -> bool:
    """Whether a determiner agrees with the word after an adjective, and not with the adjective."""
    before = s[at - 1 - s[at - 1].is_number].text
    cells = determiner_cells(before, s[at].raw) if before in DETERMINERS else NONE
    return bool(cells & s[at + 1].noun_cells) and not cells & (
        s[at].adjective_cells | s[at].noun_cells
    )
