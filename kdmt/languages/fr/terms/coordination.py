"""A noun phrase that shares words with another: "cas suspects ou confirmés"."""

from collections.abc import Iterator

from kdmt.languages.fr.lexicon.determiners import DETERMINERS
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.complements import preposition_of
from kdmt.languages.fr.syntax.sentence import Sentence, sentence
from kdmt.languages.fr.terms.slots import Finder
from kdmt.languages.grammar import Occurrence

LINKS = frozenset(("et", "ou", "ni", "/", ","))
_REACH = 10  # tokens between a head and the rest of its phrase


def find(text: str, head: Finder, rest: Finder) -> Iterator[Occurrence]:
    """Each head that stands apart from the rest of its phrase."""
    for span in head.find(text):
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
    preposition = preposition_of(s, between.stop)
    if s[last].text not in LINKS or preposition_of(s, first) != preposition:
        return False
    if preposition:  # "filtres à air et à huile"
        return all(_is_nominal(s, at) or preposition_of(s, at) == preposition for at in between)
    return all(
        s[at].text in LINKS or s[at].adjectives or (not s[at].known and s[at].content)
        for at in between
    )


def _is_nominal(s: Sentence, at: int) -> bool:
    return s[at].text in LINKS or s[at].text in DETERMINERS or tagging.is_noun(s, at)
