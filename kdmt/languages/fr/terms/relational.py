"""A noun in place of an adjective that stands for it: "lésions rénales", "lésions du rein"."""

from collections.abc import Iterator
from itertools import islice

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.determiners import DETERMINERS, OF_THE, determiner
from kdmt.languages.fr.lexicon.elision import join
from kdmt.languages.fr.lexicon.paradigms import PARTICIPLE
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.revision import Changes, moving
from kdmt.languages.fr.syntax.sentence import Sentence, Word
from kdmt.languages.fr.terms.noun_forms import Declension
from kdmt.text.folding import without_accents

_ROOT = 4  # letters


def is_relational(word: Word) -> bool:
    return any(form.entry.lemma in closed.ANATOMICAL for form in word.adjectives)


def stands_for_noun(s: Sentence, at: int) -> bool:
    return is_relational(s[at]) and s[at - 1].text not in DETERMINERS


def substitutions(s: Sentence, own: int, noun: Declension, plural: bool) -> Iterator[Changes]:
    before = (s[at] for at in s.onwards(own - 1, -1) if tagging.is_noun(s, at))
    lemmas = {form.entry.lemma for head in islice(before, 1) for form in head.nouns}
    if lemmas & closed.NAMED_BY_ADJECTIVE or tagging.auxiliary(s, own) is not None:
        return
    cell = max(noun.listed)
    if without_accents(s[own].text)[:_ROOT] == without_accents(noun.text(cell))[:_ROOT]:
        return  # "musculaire" shows "muscle" already
    if plural and cell[0] + "p" in noun.cells:
        cell = cell[0] + "p"
    text = join(determiner(OF_THE, cell, noun.text(cell)) or "", noun.text(cell))
    after = s[own + 1]
    is_plain = tagging.is_modifier(s, own + 1) and PARTICIPLE not in after.tenses
    if is_plain and s[own - 1].content and s[own + 2].text not in ("à", "et", "ou"):
        # Another adjective stays beside its noun: "lésions graves du rein".
        yield moving(s, range(own, own + 1), own + 1, f"{after.raw} {text}")
    else:
        yield {own: text}
