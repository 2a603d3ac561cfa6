"""French grammar for glossary terms."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon import derivation, government, lookup
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, PRONOUNS
from kdmt.languages.fr.lexicon.paradigms import GERUND, INFINITIVE, PLURAL
from kdmt.languages.fr.syntax import revision, verb_groups
from kdmt.languages.fr.syntax.sentence import Sentence, sentence, word
from kdmt.languages.fr.terms import noun_forms, polarity, relational, slots
from kdmt.languages.fr.terms.adjectives import AdjectiveTerm
from kdmt.languages.fr.terms.adverbs import InvariableTerm
from kdmt.languages.fr.terms.nouns import NounTerm
from kdmt.languages.fr.terms.prepositional import PrepositionalTerm
from kdmt.languages.fr.terms.slots import Term
from kdmt.languages.fr.terms.verbs import VerbTerm
from kdmt.languages.grammar import Lexeme, Occurrence, PartOfSpeech, Slot
from kdmt.text.edits import Edit, Rewrite
from kdmt.text.folding import fold
from kdmt.text.phrases import Phrase
from kdmt.text.spans import Span

MAX_CANDIDATES = 6


class FrenchGrammar:
    def parts_of_speech(self, term: str) -> frozenset[PartOfSpeech]:
        return _parts_of_speech(term)

    def lemmas(self, word: str) -> frozenset[str]:
        if row := PRONOUNS.get(fold(word)):
            return frozenset({next(form for form in row if form != "-")})
        found = {form.entry.lemma for form in lookup.readings(word)}
        if "oe" not in word.lower():
            found = {lemma.replace("oe", "œ") for lemma in found}
        return frozenset(found or {word.lower()})

    def word_classes(self, word: str) -> frozenset[PartOfSpeech]:
        if relational.is_relational(sentence(word)[0]):
            return frozenset({"adjective"})  # "un cardiaque" is rare
        found = {form.entry.part_of_speech for form in lookup.readings(word)}
        return frozenset(found | {"adjective"} if sentence(word)[0].adjectives else found)

    def is_modal(self, word: str) -> bool:
        return any(form.entry.lemma in closed.MODALS for form in lookup.forms_as(word, "verb"))

    def phrase(self, lexeme: Lexeme) -> Phrase:
        return _phrase(lexeme)

    def stem(self, lexeme: Lexeme) -> Phrase | None:
        for term in _terms(lexeme):
            if isinstance(term, VerbTerm) and term.verb.complement:
                return term.stem
        return None

    def plural(self, lexeme: Lexeme) -> str:
        is_noun = any(isinstance(term, NounTerm) and term.judged for term in _terms(lexeme))
        return noun_forms.plural(lexeme) if is_noun or lexeme.plural else lexeme.text

    def singular(self, term: str) -> str | None:
        listed = noun_forms.declension(Lexeme(term))
        return noun_forms.singular(term) or (
            term if listed.certain and listed.listed - PLURAL else None
        )

    def find(self, lexeme: Lexeme, text: str) -> Iterator[Occurrence]:
        return (found for found, _ in _occurrences(lexeme, text).values())

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        s, tokens, terms = _in_context(lexeme, text, found)
        return next(filter(None, (term.fault(s, tokens) for term in terms)), None)

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        s, tokens, terms = _in_context(lexeme, text, found)
        faulty = [term for term in terms if term.fault(s, tokens)]
        options = (one for term in faulty for one in term.corrections(s, tokens))
        return islice(self._sound(lexeme, s, options), MAX_CANDIDATES)

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        if not slot.words:
            return iter(())
        s = sentence(slot.text).around(slot.words[0])
        own = slots.own_word(s, slot)
        terms = _terms(lexeme)
        if own is not None and polarity.is_reversed(s, own, lexeme.text):
            drops = polarity.own_negation(s, own, slot)  # only a verb does
            terms = tuple(term for term in terms if drops and isinstance(term, VerbTerm))
        options = (one for term in terms for one in term.substitutions(s, slot))
        sparing = (one for one in options if revision.spares(s, one, slot.taken))
        return islice(self._sound(lexeme, s, sparing), MAX_CANDIDATES)

    def _sound(
        self, lexeme: Lexeme, s: Sentence, options: Iterable[revision.Changes]
    ) -> Iterator[list[Edit]]:
        """Those that differ, and give the text one more right occurrence of the term."""
        seen, before = {s.text}, self._count_right(lexeme, s.text)
        for changes in options:
            edits = revision.edits(s, changes)
            text = Rewrite(s.text, edits).text
            if text not in seen and self._count_right(lexeme, text) > before:
                yield edits
            seen.add(text)

    def _count_right(self, lexeme: Lexeme, text: str) -> int:
        return sum(not self.fault(lexeme, text, found) for found in self.find(lexeme, text))


@lru_cache(maxsize=1 << 14)
def _parts_of_speech(term: str) -> frozenset[PartOfSpeech]:
    s, words = sentence(term), term.split()
    if len(words) == 1 and term.islower() and term.endswith("e") and _is_clause(s):
        return frozenset({"noun"} if s[0].verbs else ())  # the lexicon lacks "une relance"
    if not words or _is_clause(s):
        return frozenset()
    first, found = word(words[0]), set[PartOfSpeech]()
    if verb_groups.parse(term):
        found.add("verb")
    if len(words) == 1 and first.raw.isupper() and len(first.raw) < 5:
        return frozenset()
    if first.text in closed.PREPOSITIONS or s[0].text == "d'":
        return frozenset(("adjective", "adverb") if len(s) > 1 else ())  # "sans fil"
    head = words[noun_forms.head_of(words)]
    if (
        word(head).nouns
        or (len(words) == 1 and lookup.forms_as(head, "noun") and first.text in DETERMINERS)
        or (not word(head).known and head.islower() and derivation.noun(head.removesuffix("s")))
        or ("-" in head and not word(head).known and word(head.split("-")[0]).nouns)
    ):
        found.add("noun")
    if len(words) == 1:
        if INFINITIVE in first.tenses and derivation.has_plural(first.text):
            found.add("noun")
        if GERUND in first.tenses and not (first.nouns or first.adjectives):
            found |= {"noun", "adjective"}  # a verb is not listed in this form: "javellisant"
        if first.adjectives:
            found.add("adjective")
        if first.adverb:
            found.add("adverb")
    elif first.adverb and not first.nouns:
        found.add("adjective" if word(words[1]).adjectives else "adverb")
    elif first.adjectives and not found:
        found.add("adjective")
    elif first.adjectives and not first.verbs and s[1].text in ("à", "au", "aux"):
        found.add("adjective")  # "prêt à l'emploi"
    elif first.adjectives and government.listed(first.text):
        found.add("adjective")  # "exempt de poussière"
    return frozenset(found)


def _is_clause(s: Sentence) -> bool:
    if s[0].text in closed.NE or s[0].text in closed.SUBJECTS:
        return True
    if len(s) > 1 and s[0].text in DETERMINERS:
        return True
    return any(
        s[at].text in closed.SUBJECTS
        or (
            s[at].persons
            and not s[at].nouns
            and not s[at].adjectives
            and s[at - 1].text not in closed.PREPOSITIONS
        )
        for at in range(len(s))
    )


@lru_cache(maxsize=1 << 14)
def _terms(lexeme: Lexeme) -> tuple[Term, ...]:
    """The term as each part of speech that it can be."""
    if not lexeme.text.strip():
        return ()
    parts = {lexeme.part_of_speech} if lexeme.part_of_speech else _parts_of_speech(lexeme.text)
    if not lexeme.part_of_speech and (lexeme.gender or lexeme.plural):
        parts = {"noun"}
    s, terms = sentence(lexeme.text), list[Term]()
    if "verb" in parts and (verb := verb_groups.parse(lexeme.text, guess=True)):
        terms.append(VerbTerm.of(verb))
    head, _, last = lexeme.text.strip().rpartition(" ")
    if head and last in closed.PREPOSITIONS and not terms and not _is_clause(s):
        heads = _terms(replace(lexeme, text=head, plural=""))
        return tuple(PrepositionalTerm(term, last.replace("d'", "de")) for term in heads)
    # A name or an acronym stands where a noun does.
    if ("noun" in parts and s[0].text not in DETERMINERS.keys() - {"son", "ton"}) or (
        not parts and s[0].content and not _is_clause(s)
    ):
        terms.append(NounTerm.of(lexeme))
    if "adjective" in parts:
        terms.append(AdjectiveTerm.of(lexeme))
    if "adverb" in parts or not terms:
        terms.append(InvariableTerm.of(lexeme, "adverb" in parts))
    return tuple(terms)


@lru_cache(maxsize=256)
def _occurrences(lexeme: Lexeme, text: str) -> dict[Span, tuple[Occurrence, list[Term]]]:
    """From left to right, each with the parts of speech that its letters allow."""
    found: dict[Span, tuple[Occurrence, list[Term]]] = {}
    for term in _terms(lexeme):
        for one in term.find(text):
            found.setdefault(one.span, (one, []))[1].append(term)
    return dict(sorted(found.items()))


def _in_context(lexeme: Lexeme, text: str, found: Occurrence) -> tuple[Sentence, range, list[Term]]:
    s = sentence(text).around(found.span)
    tokens = s.whole_tokens(found.span)
    known = _occurrences(lexeme, text).get(found.span)
    return s, tokens, known[1] if known and tokens else []


@lru_cache(maxsize=1 << 14)
def _phrase(lexeme: Lexeme) -> Phrase:
    phrases = [term.phrase.words for term in _terms(lexeme)]
    alike = [words for words in phrases if len(words) == len(phrases[0])]
    return Phrase(tuple(tuple(dict.fromkeys(sum(forms, ()))) for forms in zip(*alike, strict=True)))
