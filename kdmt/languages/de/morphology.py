"""German inflection, compounds and gender."""

import re
from typing import ClassVar

from kdmt.languages.generic.compounding import Compounding
from kdmt.languages.morphology import (
    ADJECTIVE,
    BOUND_PREFIXES,
    CASE,
    PLURAL,
    VERB,
    Bases,
    endings,
    undone,
)
from kdmt.languages.tables import word_set
from kdmt.text.folding import fold_fully, without_accents

_PLURALS = endings(
    "e: en: en:e eln:el ern:er innen:in sse:s ssen:s en:um en:us en:is en:a ien: ika:ikum "
    "itiden:itis iva:ivum ima:imum oga:ogon ata:a iken:iko onen:o nten:nto odi:odus"
)
_CASES = endings("s: es: sses:s ens: ens:e")
# "-er" also makes agents (Druck, Drucker), so its plurals, a closed class, are listed.
_ER_PLURAL = re.compile(
    "(.*(?:kind|bild|feld|glied|lid|schild|licht|brett|kleid|gesicht|geld|rind|mann|haus|blatt|"
    "band|rad|glas|buch|loch|land|rand|dach|fach|tuch|bad|gut|wort|mund|kraut|wurm|korn|amt)|ei)ern?"
)
_NOT_INFLECTED = word_set(
    "eisen reise reisen rate raten rücken wunde masse massen sorte kohle weste rolle akte ecke "
    "spalte socke laute taste tasten rinde "
    "suche wüste tropfen herde kosten posten zelle stelle quelle röhre röhren"
)
_ADJECTIVE_FORM = re.compile("(.{3,}?)(?:e|em|en|er|es)")
_VERBS = endings("e:en st:en t:en et:en te:en ten:en ete:en eten:en t:n te:n ten:n")
_UMLAUT = re.compile("(.*)([äöü])([^äöü]*)")
_STEMS = ("ein", "kein", "mein", "dein", "sein", "ihr", "unser", "dies", "jed", "welch")
# Determiners that a singular noun never takes.
_NEVER_FEMININE = word_set("das dem den des im zum am vom beim ins ein kein") | {
    stem + ending for stem in _STEMS for ending in ("em", "en", "es")
}
_ONLY_FEMININE = word_set("die zur einer keiner seiner") | {stem + "e" for stem in _STEMS}


class GermanMorphology(Compounding):
    guessed_endings: ClassVar = {
        "": "e en er es em n s",
        "e": "en er es em",
        "er": "e en es em",
        "es": "e en er em",
        "in": "innen",
        "um": "en",
        "us": "en",
    }
    infinitive = re.compile(
        r"(.+ )?(?!(offen|trocken|eben|selten|eigen|innen|außen|oben|unten)$)"
        r"[a-zäöüß]{2,}(en|eln|ern)"
    )
    article_before = re.compile(
        rf"\b(?:d(?:e[rmns]|ie|as)|[iz]u?m|[av]o?m|beim|zur|ins|(?:{'|'.join(_STEMS)})(?:e[mnrs]?)?)"
        r" (?:[\w-]+e[mnrs]? ){0,2}[\w-]*$"
    )
    prefixes, short_parts = ("ver", "ent", "zer"), ("öl", "ei")
    linked_by_s = ("ung", "heit", "keit", "schaft", "ion", "tät")
    has_bare_adjective = False

    def _bases(self, word: str) -> Bases:
        if word not in _NOT_INFLECTED:
            yield from undone(word, _PLURALS, PLURAL, stem=3)
            yield from undone(word, _CASES, PLURAL if word[-2:-1] in "aiouy" else CASE, stem=3)
            plain = word
            if umlaut := _UMLAUT.fullmatch(word):
                plain = umlaut[1] + "aou"["äöü".index(umlaut[2])] + umlaut[3]
                yield from undone(plain, endings("e: en: el:el eln:el en:en utter:utter"), PLURAL)
            for candidate in (word, plain):
                if noun := _ER_PLURAL.fullmatch(candidate):
                    yield noun[1], PLURAL
        if adjective := _ADJECTIVE_FORM.fullmatch(word):
            yield from ((adjective[1] + end, ADJECTIVE) for end in ("", "e", "er", "es"))
        yield from undone(word, _VERBS, VERB, stem=3)
        if word.startswith("ge"):
            yield from undone(word[2:], endings("t:en et:en t:n"), VERB, stem=3)

    def has_adjective(self, term: str) -> bool:
        return " " in term or term.islower()

    def free_after(self, front: str, term: str) -> bool:
        """German writes compounds so: "COVID-19-Impfstoff"."""
        return len(front) > 1 and fold_fully(front) not in BOUND_PREFIXES | {"nicht", "ko"}

    def free_before(self, back: str, all_caps: bool) -> bool:
        return self._is_content_word(back, all_caps)

    def _listed_forms(self, word: str, shortest: bool = True) -> list[str]:
        return super()._listed_forms(word, shortest)  # "Luk" would begin any compound of "Luke"

    def _is_complete(self, word: str, forms: list[str]) -> bool:
        return len(forms) > 1 and word[0].isupper()

    def singular(self, term: str) -> str | None:
        if " " in term or not term[0].isupper():  # an adjective's ending would need the gender
            return None
        front, head = self.split_head(term)
        if not (headword := self.lexicon.lemma(head)):
            return None
        return front + (headword.lower() if term[len(front)].islower() else headword)

    def _plural(self, term: str) -> str:
        *others, noun = term.split()
        if noun[-1].isupper() or not term[0].isalpha():
            return term
        return " ".join([*others, self._plural_noun(noun)])

    def _plural_noun(self, noun: str) -> str:
        if not (noun[0].isupper() and noun[-1].isalpha()):
            return noun
        front, head = self.split_head(noun)
        if self.lexicon.lemma(head) not in (head, None):
            return noun
        known = self.lexicon.forms(head)
        umlauted = [
            f for f in known if not f.startswith(head) and without_accents(f).startswith(head)
        ]
        # A plural in -e or -er has a dative in -n; a lone -e is an old singular.
        suffixes = [e for e in ("er", "e") if head + e in known and head + e + "n" in known]
        suffixes += [e for e in ("en", "nen", "se") if head + e in known]
        if umlauted:
            guess = min(umlauted, key=len)
        elif head.endswith(("er", "el", "en")):
            guess = head + "n" if head + "n" in known and head + "s" not in known else head
        elif suffixes:
            guess = head + suffixes[0]
        elif changed := [f for f in known if f.endswith("en") and not f.startswith(head)]:
            guess = changed[0]
        elif head.endswith("e"):
            guess = head + ("s" if head + "s" in known and head + "n" not in known else "n")
        else:
            guess = head + ("en" if head.endswith(("ung", "eit", "ion", "tät", "aft")) else "s")
        return front + (guess.lower() if noun[len(front)].islower() else guess)

    def wrong_determiners(self, term: str) -> frozenset[str]:
        noun = term.split()[-1]
        feminine = self._is_feminine(noun) if noun[0].isupper() else None
        return frozenset() if feminine is None else _NEVER_FEMININE if feminine else _ONLY_FEMININE

    def _is_feminine(self, noun: str) -> bool | None:
        if re.search("(?:(?<!spr)(?<!schw)ung|heit|keit|schaft|tion|tät)$", noun.lower()):
            return True
        head = self.split_head(noun)[1]
        if not head[0].isupper() or not self.lexicon.lemma(head):
            return None
        # Only masculine and neuter nouns have a genitive in -s, though loans have such a plural.
        if self.lexicon.lemma(head + "s") or self.lexicon.lemma(head + "es"):
            loan = head[-1] in "aeiouyt" and not self.lexicon.lemma(head + "es")
            return None if loan or self.plural(noun) == noun else False
        # Weak masculines have none either, but they are people and animals: Kollege, Experte.
        weak = re.search(r"(?:[egm]e|te|nde|nge|ffe|[^a]be)$", head)
        counted = self.lexicon.lemma(head + ("n" if head[-1] == "e" else "en"))
        umlauted = set(head) & set("äöü") and self.lexicon.lemma(head) != head  # a plural: Kräfte
        return (
            True
            if head.endswith(("e", "ik", "ur", "nz")) and counted and not (weak or umlauted)
            else None
        )
