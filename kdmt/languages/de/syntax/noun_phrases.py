"""The words before a noun: what they say about its case, and how to make them agree anew."""

import re
from dataclasses import dataclass

from kdmt.languages.de.lexicon import adjectives, nouns, paradigms
from kdmt.languages.de.lexicon.declension import (
    CASES,
    CELLS,
    CONTRACTED,
    CONTRACTIONS,
    DETERMINERS,
    PLURAL,
    PREPOSITIONS,
    STRONG,
    WEAK,
    Cell,
    Determiner,
    introduction,
)
from kdmt.languages.de.syntax.tokens import QUOTES, Tokens, opens_sentence
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

# The next adjective may take these for a determiner.
_QUANTIFIERS = re.compile(
    "(beid|sämtlich|solch|manch|jeglich|folgend|einig|viel|ander|mehrer|wenig)e.?$"
)


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """Token indexes."""

    tokens: Tokens
    noun: int
    start: int  # of the determiner, or where one would stand
    adjectives: tuple[int, ...] = ()
    determiner: int | None = None  # may be a contraction, and then is the preposition too
    preposition: int | None = None
    numeral: int | None = None  # one that asks for the plural
    extended: bool = False  # the determiner stands before an attribute's own complements

    @property
    def article(self) -> tuple[Determiner, str] | None:
        if self.determiner is None:
            return None
        word = self.tokens[self.determiner].word
        word = CONTRACTIONS[word][1] if word in CONTRACTIONS else word
        return DETERMINERS[word], word

    @property
    def first(self) -> int:
        return self.start if self.preposition is None else self.preposition

    @property
    def governor(self) -> str:
        """Its preposition, without an article that is contracted with it."""
        word = "" if self.preposition is None else self.tokens[self.preposition].word
        return CONTRACTIONS[word][0] if word in CONTRACTIONS else word

    @property
    def cases(self) -> tuple[str, ...]:
        return PREPOSITIONS.get(self.governor, CASES)

    def ending(self, cell: Cell) -> str:
        """That of its adjectives."""
        return article[0].adjective_ending(cell) if (article := self.article) else STRONG[cell]

    def cells(self) -> list[Cell]:
        """Those that all the words before the noun allow."""
        cases = self.cases
        found = [cell for cell in CELLS if cell.case in cases]
        if self.numeral is not None:
            found = [cell for cell in found if cell.gender == PLURAL]
        if article := self.article:
            found = [cell for cell in found if _has_form(*article, cell)]
        for place in range(len(self.adjectives)):
            found = [cell for cell in found if self._agrees(place, cell)]
        return found

    def _agrees(self, place: int, cell: Cell) -> bool:
        word = self.tokens[self.adjectives[place]].word
        ending = adjectives.ending_of(word)
        if ending == self.ending(cell):
            return True
        before = self.tokens[self.adjectives[place - 1]].word if place else ""
        return ending == WEAK[cell] and (bool(_QUANTIFIERS.match(before)) or before.endswith("em"))

    def agreeing(self, cell: Cell, without: frozenset[int] = frozenset()) -> list[Edit]:
        """Edits that put the words before the noun into a cell."""
        return self._determiner_for(cell) + self.adjectives_for(cell, without)

    def adjectives_for(self, cell: Cell, without: frozenset[int] = frozenset()) -> list[Edit]:
        edits = []
        for at in self.adjectives:
            word = self.tokens[at].word
            new = word.removesuffix(adjectives.ending_of(word)) + self.ending(cell)
            if new != word and at not in without:
                edits.append(self.tokens.replace(at, new))
        return edits

    def introduced(self, cell: Cell, preposition: str) -> list[Edit]:
        """The edit of the preposition and the determiner."""
        tokens, article = self.tokens, self.article
        last = self.preposition if self.determiner is None else self.determiner
        form = article[0].forms[cell] if article else ""
        if last is not None and form.startswith("ihr") and tokens.written(last).istitle():  # polite
            form = form.capitalize()
        words = introduction(preposition, form)
        if last is None:
            before = self.first - 1 - (tokens[self.first - 1].word in QUOTES)
            return [tokens.insert_after(before, words)] if words else []
        if not words:
            return [Edit(Span(tokens[last].start, tokens[last + 1].start), "")]
        edit = Edit(Span(tokens[self.first].start, tokens[last].end), words)
        if opens_sentence(tokens.row, self.first):
            edit = tokens.replace(self.first, words, last)
        return [edit] if edit.text != edit.span.of(tokens.text) else []

    def _determiner_for(self, cell: Cell) -> list[Edit]:
        tokens, at, article = self.tokens, self.determiner, self.article
        if at is None or article is None:
            return []
        word, new = tokens[at].word, article[0].forms[cell]
        if new == article[1]:
            return []
        if not new:  # the indefinite article has no plural
            return [Edit(Span(tokens[at].start, tokens[at + 1].start), "")]
        if word in CONTRACTIONS:
            return [tokens.replace(at, introduction(self.governor, new))]
        if contracted := CONTRACTED.get((tokens[at - 1].word, new)):
            return [tokens.replace(at - 1, contracted, at)]
        return [tokens.replace(at, new)]


def _has_form(determiner: Determiner, word: str, cell: Cell) -> bool:
    if determiner.forms[cell] == word:
        return True
    # jeden Monats, allen Übels
    lenient = determiner.lemma in ("jed", "all", "dies", "welch") and word.endswith("en")
    return lenient and cell.case == "gen" and cell.gender in "mn"


def readings(phrase: NounPhrase) -> list[tuple[paradigms.Noun, Cell]]:
    """Each noun that the phrase may have, with each cell. An unknown noun may have any."""
    word = phrase.tokens[phrase.noun].word
    found = nouns.analyses(word) or (nouns.unknown(word),)
    return [(noun, cell) for noun in found for cell in noun_cells(phrase, noun, word)]


def noun_cells(phrase: NounPhrase, noun: paradigms.Noun, form: str) -> list[Cell]:
    """The cells that a form of a noun and the words before it have in common."""
    own = paradigms.cells(noun, form)
    found = [cell for cell in phrase.cells() if cell in own]
    if phrase.determiner is None and paradigms.key(form) == paradigms.key(noun.singular) + "e":
        # Without an article, the old dative is left only in idioms: zu Hause, in hohem Maße.
        before = phrase.tokens[phrase.noun - 1].word
        idiom = before in ("zu", "nach") or before.endswith("em")
        found = [cell for cell in found if cell.gender == PLURAL or idiom or noun.adjectival]
    if noun.adjectival:
        ending = form[len(noun.singular) :].lower()
        loose = phrase.adjectives and phrase.determiner is None
        return [c for c in found if ending == phrase.ending(c) or (loose and ending == WEAK[c])]
    return found
