"""A noun in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product, zip_longest

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import lookup
from kdmt.languages.fr.lexicon.determiners import DEFINITE, INDEFINITE
from kdmt.languages.fr.lexicon.elision import join
from kdmt.languages.fr.lexicon.paradigms import ANY, CELLS, PLURAL, Cells
from kdmt.languages.fr.syntax import agreement, faults, idioms, tagging
from kdmt.languages.fr.syntax.revision import Changes, elision_fault, replacing
from kdmt.languages.fr.syntax.sentence import Sentence, word
from kdmt.languages.fr.terms import coordination, noun_forms, noun_uses, relational, slots
from kdmt.languages.grammar import Lexeme, Occurrence, Slot
from kdmt.text.folding import fold, without_accents
from kdmt.text.phrases import Phrase


@dataclass(frozen=True, slots=True)
class NounTerm:
    declension: noun_forms.Declension
    phrase: Phrase
    finder: slots.Finder
    parts: tuple[tuple[slots.Finder, slots.Finder], ...]  # the ways to cut it after its head
    judged: bool  # whether enough is known of it to call a disagreement a fault
    has_gender: bool  # from the glossary

    @classmethod
    def of(cls, lexeme: Lexeme) -> "NounTerm":
        found, listed = noun_forms.declension(lexeme), lexeme.text.split()
        # Search must not turn "lecteur" into "lectrice" to suit an article.
        own = sorted(cell for cell in found.cells if cell[0] in {c[0] for c in found.listed})
        words = list(zip(listed, found.words, strict=True))
        right = [[text, *(f for cell in own for f in forms[cell])] for text, forms in words]
        every = [[text, *(f for fs in forms.values() for f in fs)] for text, forms in words]
        if found.certain:
            every[found.head].append(listed[found.head] + "s")  # "signals", for `fault` to name
        judged = found.certain or bool(lexeme.gender) or word(lexeme.text).persons >= {"1s", "3s"}
        cuts = {cut for cut in (found.head + 1, len(every) - 1) if found.head < cut < len(every)}
        parts = tuple(
            (slots.Finder.of(every[:n]), slots.Finder.of(every[n:])) for n in sorted(cuts)
        )
        finder = slots.Finder.of(every)
        return cls(found, slots.phrase_of(right), finder, parts, judged, bool(lexeme.gender))

    def find(self, text: str) -> Iterator[Occurrence]:
        yield from map(Occurrence, self.finder.find(text))
        for start, rest in self.parts:
            yield from coordination.find(text, start, rest)

    def fault(self, s: Sentence, found: range) -> str | None:
        problem = self._problem(s, found)
        return problem[0] if problem else None

    def corrections(self, s: Sentence, found: range) -> Iterator[Changes]:
        if not (problem := self._problem(s, found)):
            return
        written, wanted = self._cells(s, found), problem[1]
        if not self.judged and not tagging.is_noun(s, found[0]):
            yield {found[0]: s[found[0]].raw}
            return
        phrase = tagging.noun_phrase(s, found[0])
        if written and faults.lacks_article(s, phrase):
            first = s[phrase.start].raw
            for row, cell in product((DEFINITE, INDEFINITE), sorted(written)):
                yield {phrase.start: join(row[CELLS.index(cell)], first)}
            return
        possible = written or self.declension.listed
        genders = {cell[0] for cell in possible & wanted or possible}
        # A determiner or numeral knows the number better than a word that was forced in.
        ours = {cell[1] for cell in written}
        theirs = {cell[1] for cell in wanted}
        numbers = sorted(ours & theirs, reverse=True)[:1] or [*sorted(theirs), *sorted(ours)]
        for number in numbers:
            for gender in sorted(genders, reverse=True):
                if (cell := gender + number) in self.declension.cells:
                    kept = s.text[s.starts[found[0]] : s.ends[found[-1]]]
                    text = kept if cell in written else self.declension.text(cell)
                    if self._is_cut(s, found):
                        text = " ".join(text.split()[: len(kept.split())])
                    yield from _rewritten(s, found, wanted | {cell}, cell, text)

    def substitutions(self, s: Sentence, slot: Slot) -> Iterator[Changes]:
        if (own := slots.own_word(s, slot)) is None:
            return
        if relational.stands_for_noun(s, own) and len(slots.extents(s, slot, own)[0]) == 1:
            yield from relational.substitutions(s, own, self.declension, slot.plural)
            return
        words = [form for forms in self.phrase.words for form in forms]
        options = []
        for extent in slots.extents(s, slot, own, words if len(self.phrase.words) > 1 else ()):
            head = next((at for at in extent if noun_uses.may_be_noun(s, at)), None)
            if head is None or idioms.is_frozen(s, head):
                continue
            if any(s[at].verbs and not s[at].may_precede_noun for at in range(extent[0], head)):
                extent = range(head, extent.stop)  # a verb looks ahead to its object
            old = noun_uses.own_cells(s, head)
            is_list = any(s[at].text == "et" for at in extent)
            for cell in self._targets(s, head, old, slot.plural):
                texts = [self.declension.text(cell)]
                if not self.declension.certain and cell in PLURAL and not texts[0].islower():
                    texts.append(self.declension.text(cell[0] + "s"))
                if noun_uses.is_apposed(s, extent[0]) and self.declension.certain:
                    texts.insert(0, join("de", texts[0]))  # few nouns stand as in "fichier texte"
                for text in dict.fromkeys(texts):
                    agreed = PLURAL if is_list else old
                    options.append(_rewritten(s, extent, agreed, cell, text, head))
        # Each option's best comes before any option's second best.
        yield from (changes for row in zip_longest(*options) for changes in row if changes)

    def _targets(self, s: Sentence, head: int, old: Cells, plural: bool) -> list[str]:
        """The genders and numbers that the term may take in place of a noun."""
        listed, cells = self.declension.listed, self.declension.cells
        theirs = {cell[0] for cell in old}
        genders = sorted({cell[0] for cell in listed}, key=lambda g: (g not in theirs, g == "f"))
        can_follow = self.judged and len(theirs) == 1 and theirs <= {cell[0] for cell in cells}
        if can_follow and noun_uses.is_person(s[head]):
            # "La patiente" stays a woman, but "le lecteur" may be a machine.
            keeps = theirs <= set(genders)
            genders = [*theirs] if keeps else [*theirs, *genders] if "f" in theirs else genders
        own = "p" if old <= PLURAL or (plural and old & PLURAL) else "s"
        numbers, phrase = [own], tagging.noun_phrase(s, head)
        if phrase.numeral is None and listed <= PLURAL:
            numbers = ["p", own]
        elif phrase.numeral is None and phrase.determiner is not None:
            has_singular = any(lookup.declined(f, f.cell[0] + "s") for f in s[head].nouns)
            numbers += ["p"] if plural else [] if has_singular else ["s"]
        found = [g + n for n in dict.fromkeys(numbers) for g in genders if g + n in cells]
        return found or sorted(listed)

    def _is_cut(self, s: Sentence, found: range) -> bool:
        """Whether the rest of an occurrence stands apart."""
        return not any(self.finder.find(s.text[s.starts[found[0]] : s.ends[found[-1]]]))

    def _cells(self, s: Sentence, found: range) -> Cells:
        """What an occurrence can be by its own letters. Nothing, if it is misspelt."""
        text = s.text[s.starts[found[0]] : s.ends[found[-1]]]
        written = _bare(text).split()
        words = self.declension.words
        if self._is_cut(s, found):
            words = words[: len(written)]
        elif (
            len(words) == 2
            and s[found.stop].text in coordination.LINKS
            and s[found.stop + 1].adjectives
        ):
            written, words = written[:1], words[:1]  # "les fonctions rénale et hépatique"
        if len(written) != len(words):
            return self.declension.cells
        return Cells(
            cell
            for cell in self.declension.cells
            if all(
                any(one == _bare(form) for form in forms[cell])
                for one, forms in zip(written, words, strict=True)
            )
        )

    def _problem(self, s: Sentence, found: range) -> tuple[str, Cells] | None:
        """A fault, and the gender and number that the words around the noun ask for."""
        first, head = found[0], found[0] + self.declension.head
        if not self.judged or noun_uses.may_be_another_word(s, found):
            message = elision_fault(s, first)
            if not message and not s[first].verbs and s[first].content:
                message = faults.link_fault(s, tagging.noun_phrase(s, first), ANY)
            return (message, tagging.cells_of(s, first)) if message else None
        cells = self._cells(s, found)
        if not cells and s.is_name(first):
            return None
        if not cells:
            text = s.text[s.starts[first] : s.ends[found[-1]]]
            number = PLURAL if s[head].text.endswith(("s", "x")) else tagging.cells_of(s, head)
            return (
                f"“{text}” is not a form of “{self.declension.text(max(self.declension.listed))}”",
                number,
            )
        if s[head].raw.isupper() and not s.text.isupper() and not self.has_gender:
            cells = ANY  # an acronym takes no -s, and usage gives it either gender
        elif s[head].raw.isupper() and not s.text.isupper():
            cells |= {cell[0] + "p" for cell in cells}
        if len(found) == 1 and len({form.entry.lemma for form in s[first].nouns}) > 1:
            cells |= s[first].noun_cells  # "cours" need not be the plural of "cour"
        after = s[found.stop].text
        phrase = tagging.noun_phrase(s, first)
        # "les nom et prénom", "des fichier(s)"
        shared = after in ("et", "ou", ",", "/") and bool(s[found.stop + 1].nouns)
        shared = shared or after == "("
        loose = cells | {cell[0] + "p" for cell in cells} if shared else cells

        if problem := faults.phrase_fault(s, phrase, loose):
            return problem
        if faults.lacks_article(s, phrase):
            return f"“{s[head].raw}” lacks its article", cells
        if problem := faults.later_fault(s, phrase, found.stop, cells):
            return problem
        known = dict.fromkeys(found, cells)
        # "maladie des voies respiratoires supérieures": it may agree with the term's other noun.
        inner = Cells(cell for at in range(head + 1, found.stop) for cell in s[at].noun_cells)
        for at in _dependents(s, found, phrase):
            wanted = s[at].adjective_cells
            if at == found.stop and wanted & inner:
                continue
            differs = wanted and not wanted & cells and tagging.is_modifier(s, at)
            if differs and faults.disagreement(s, at, known) in found:
                return f"“{s[at].raw}” does not agree with “{s[head].raw}”", wanted
        return None


def _dependents(s: Sentence, noun: range, phrase: tagging.NounPhrase) -> Iterator[int]:
    """Where to look for a word that must agree: beside the noun, and after a copula."""
    yield tagging.skip_adverbs(s, noun.stop)
    opener = s[phrase.start - 1].text
    is_subject = opener in closed.STOPS or opener in closed.SUBORDINATORS or opener == ","
    if is_subject or s[noun.stop].text == "qui":
        for at in s.onwards(noun.stop):
            if s[at].infinitives & closed.COPULAS:
                yield tagging.skip_adverbs(s, at + 1)


def _bare(text: str) -> str:
    return without_accents(lookup.key(fold(text)))


def _rewritten(
    s: Sentence, own: range, old: Cells, cell: str, text: str, head: int | None = None
) -> Iterator[Changes]:
    """The sentence with `text` for the tokens `own`, and all that agrees with it in `cell`."""
    noun = range(own[0] if head is None else head, own.stop)
    phrase = tagging.noun_phrase(s, own[0])
    earlier = agreement.agreeing_before(s, phrase, old, cell)
    for after in agreement.agreeing_dependents(s, noun, old, cell):
        for before in agreement.agreeing_phrase(s, phrase, cell, text):
            yield earlier | before | after | replacing(own, text)
