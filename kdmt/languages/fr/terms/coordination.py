"""A noun phrase that shares words with another: "cas suspects ou confirmés"."""

from collections.abc import Iterator

from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.complements import preposition_of
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.fr.terms.slots import Finder
from kdmt.languages.grammar import Occurrence

LINKS = frozenset(("et", "ou", "ni", "/", ","))
_REACH = 10  # tokens between the two parts


def find(text: str, start: Finder, rest: Finder) -> Iterator[Occurrence]:
    """Each start of a phrase that stands apart from its rest."""
    for span in start.find(text):
        s = sentence(text)
        at = s.tokens(span).stop
        end = s.ends[min(at + 2 * _REACH, len(s) - 1)]
        for found in (one.shifted(span.end) for one in rest.find(text[span.end : end])):
            between = range(at, s.tokens(found).start)
            if not between:
                break
            if len(between) <= _REACH and _is_shared(s, between):
                yield Occurrence(span, (found,))
                break


def _is_shared(s: Sentence, between: range) -> bool:
    first, last = between[0], between[-1]
    if [s[at].text for at in between] == ["(", "s", ")"]:
        return True
    if s[first].text in LINKS:  # other heads: "cas et décès confirmés"
        is_list = any(s[at].text in LINKS - {","} for at in between)
        return is_list and all(_is_nominal(s, at) for at in between) and s[last].content
    if s[last].text not in LINKS:
        return False
    if preposition := preposition_of(s, between.stop):  # "filtres à air et à huile"
        alike = (_is_nominal(s, at) or preposition_of(s, at) == preposition for at in between)
        return preposition_of(s, first) == preposition and all(alike)
    return all(s[at].adjectives or _is_nominal(s, at) for at in between) and not any(
        s[at].text in DETERMINERS for at in between
    )


def _is_nominal(s: Sentence, at: int) -> bool:
    this = s[at]
    is_label = this.is_number or this.raw.isupper()  # "type 1", "vitamine A"
    return this.text in LINKS or this.text in DETERMINERS or is_label or tagging.is_noun(s, at)
