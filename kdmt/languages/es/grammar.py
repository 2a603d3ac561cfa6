"""Spanish grammar for terms: a noun with its determiner and adjective, and a regular verb."""

import re
from collections.abc import Iterator

from kdmt.languages.es.nouns import STRESSED_A, agreeing, gender_of, plural_of
from kdmt.languages.es.words import WORDS
from kdmt.languages.grammar import Gender, Lexeme, Occurrence, Slot
from kdmt.languages.word_list_grammar import WordListGrammar
from kdmt.text.edits import Edit
from kdmt.text.spans import Span

# Masculine and feminine, in the singular and then the plural.
_DETERMINERS = [
    row.split("/")
    for row in (
        *("del/de la/de los/de las", "al/a la/a los/a las", "el/la/los/las", "un/una/unos/unas"),
        *("este/esta/estos/estas", "ese/esa/esos/esas", "otro/otra/otros/otras", "su/su/sus/sus"),
        *("algún/alguna/algunos/algunas", "ningún/ninguna/ningunos/ningunas"),
    )
]
_ROW = {form: row for row in _DETERMINERS for form in row}
_DETERMINER = re.compile(rf"\b({'|'.join(_ROW)}) $", re.IGNORECASE)
_COUNT = re.compile(r"\b(?:dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|vari[oa]s) $", re.I)
# A participle, or an ending that hardly any noun or verb has, perhaps after "is".
_ADJECTIVE = re.compile(
    r" (?:(?:es|son|est[áé]n?|fue|fueron) )?(\w{2,}(?:[ai]d|iv|ic|os|ari)[oa]s?|"
    r"(?:nuev|viej|roj|blanc|negr|vací|llen|limpi|suci|abiert|rot|pequeñ|larg|cort|sec)[oa]s?)\b"
)
# The endings of each conjugation, cell by cell.
_ENDINGS = {
    "ar": "ar a an e en ando ado ada ados adas ará arán ó aron".split(),
    "er": "er e en a an iendo ido ida idos idas erá erán ió ieron".split(),
    "ir": "ir e en a an iendo ido ida idos idas irá irán ió ieron".split(),
}
# Spelling keeps the stem's sound before the other kind of vowel.
_RESPELLED = {"ar": {"c": "qu", "g": "gu", "z": "c"}, "er": {"g": "j"}, "ir": {"g": "j", "c": "zc"}}


class SpanishGrammar(WordListGrammar):
    def is_modal(self, word: str) -> bool:
        return bool(self.lemmas(word) & {"poder", "deber"})

    def _forms(self, lexeme: Lexeme, at: int) -> list[str]:
        forms = super()._forms(lexeme, at)
        is_noun = lexeme.part_of_speech in ("noun", None)
        return list(dict.fromkeys(forms + self.plural(lexeme).split()[at : at + is_noun]))

    def plural(self, lexeme: Lexeme) -> str:
        """The noun and its adjectives, up to the first preposition."""
        if lexeme.plural or lexeme.part_of_speech not in ("noun", None):
            return lexeme.plural or lexeme.text
        words = lexeme.text.split()
        if self._is_plural(words[0].lower()):
            return lexeme.text
        for at, word in enumerate(words):
            if word in WORDS.inside_term or not (word.isalpha() and word[1:].islower()):
                break
            words[at] = plural_of(word) if not at or word.islower() else word
        return " ".join(words)

    def fault(self, lexeme: Lexeme, text: str, found: Occurrence) -> str | None:
        edits = next(self.corrections(lexeme, text, found), None)
        return f"“{edits[0].span.of(text)}” must be “{edits[0].text}”" if edits else None

    def corrections(self, lexeme: Lexeme, text: str, found: Occurrence) -> Iterator[list[Edit]]:
        span, written, plural = found.span, found.span.of(text), self.plural(lexeme)
        forms = list(
            zip(*(one.split() for one in (written.lower(), lexeme.text, plural)), strict=False)
        )
        if lexeme.part_of_speech != "noun" or any(own not in others for own, *others in forms):
            return
        if written.lower() not in (lexeme.text.lower(), plural.lower()):  # "reacción adversas"
            is_plural = _is_counted(text, span.start) or forms[0][0] != forms[0][1]
            yield [Edit(span, _cased(plural if is_plural else lexeme.text, written))]
            return
        if _is_counted(text, span.start) and written.lower() != plural:
            yield [Edit(span, plural), *self._determiner(lexeme, text, span.start, True)]
        elif plural != lexeme.text and (
            edits := self._determiner(lexeme, text, span.start, written.lower() == plural)
        ):
            yield edits

    def substitutions(self, lexeme: Lexeme, slot: Slot) -> Iterator[list[Edit]]:
        """In place of one word, or of a noun with its attributes."""
        text, aimed = slot.text, sorted(w for w in slot.words if slot.share(w) > 0.5)
        aimed = [span for span in aimed if span.of(text).lower() not in WORDS.stop]
        if not aimed or any(a.overlaps(b) for a in aimed for b in slot.taken):
            return
        own = Span(aimed[0].start, aimed[-1].end)
        words = own.of(text).lower().split()
        if len(words) > len(aimed) + len(WORDS.inside_term.intersection(words)):
            return  # other words stand between them
        if lexeme.part_of_speech == "verb" and not words[1:]:
            for new in self._conjugated(lexeme.text, words[0]):
                yield [Edit(own, _cased(new, own.of(text)))]
        elif lexeme.part_of_speech == "noun":
            is_plural = _is_counted(text, own.start) or self._is_plural(words[0])
            new = self.plural(lexeme) if is_plural else lexeme.text
            edits = self._determiner(lexeme, text, own.start, is_plural)
            edits.append(Edit(own, _cased(new, own.of(text))))
            adjective, gender = _ADJECTIVE.match(text, own.end), _gender(lexeme)
            if adjective and gender and (right := agreeing(adjective[1], gender)) != adjective[1]:
                yield [*edits, Edit(Span(*adjective.span(1)), right)]
            yield edits  # the adjective may belong to another noun

    def _is_plural(self, word: str) -> bool:
        return word.endswith("s") and word not in self.lemmas(word)

    def _determiner(self, lexeme: Lexeme, text: str, at: int, is_plural: bool) -> list[Edit]:
        found, gender = _DETERMINER.search(text, max(at - 12, 0), at), _gender(lexeme)
        if not found:
            return []
        row, noun = _ROW[found[1].lower()], lexeme.text.split()[0].lower()
        is_feminine = gender == "feminine" if gender else row.index(found[1].lower()) % 2 == 1
        if STRESSED_A.fullmatch(noun) and not is_plural and row[0][-1] in "ln":
            is_feminine = False
        right = _cased(row[2 * is_plural + is_feminine], found[1])
        return [Edit(Span(*found.span(1)), right)] if right != found[1] else []

    def _conjugated(self, verb: str, like: str) -> Iterator[str]:
        """In the cell that `like` has, if the word list knows that form."""
        [lemma], (head, *rest) = self.lemmas(like), verb.split()
        if lemma[-2:] not in _ENDINGS or (kind := head[-2:]) not in _ENDINGS:
            return
        cells = zip(_ENDINGS[lemma[-2:]], _ENDINGS[kind], strict=True)
        fitting = [(len(old), new) for old, new in cells if like.endswith(old)]
        if not fitting:
            return
        stem, ending = head[:-2], max(fitting)[1]
        if (ending[0] in "ei") == (kind == "ar"):
            stem = stem[:-1] + _RESPELLED[kind].get(stem[-1], stem[-1])
        vowel = re.search("[eo](?=[^aeiou]+u?$)", stem)
        changed = {"e": ("ie", "i"), "o": ("ue",)}[vowel[0]] if vowel else ()
        stems = [stem, *(stem[: vowel.start()] + v + stem[vowel.end() :] for v in changed if vowel)]
        known = {head, *self._lexicon.forms(head)}
        forms = [one + ending for one in stems[::-1] if one + ending in known]
        yield from (" ".join([form, *rest]) for form in forms[:1])


def _gender(lexeme: Lexeme) -> Gender | None:
    return lexeme.gender or gender_of(lexeme.text.split()[0].lower())


def _is_counted(text: str, at: int) -> bool:
    determiner = _DETERMINER.search(text, max(at - 12, 0), at)
    is_many = determiner and determiner[1].lower() in _ROW[determiner[1].lower()][2:]
    return bool(is_many or _COUNT.search(text, max(at - 12, 0), at))


def _cased(new: str, old: str) -> str:
    return new[0].upper() + new[1:] if old[0].isupper() else new
