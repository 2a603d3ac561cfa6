"""Which of the terms that claim the same words applies, and which is reported as passed over."""

from kdmt.knowledge.matching.finder import edges_of, longest_first, stands_free
from kdmt.knowledge.matching.match import PassedOver
from kdmt.knowledge.matching.senses import Reading
from kdmt.languages import Language
from kdmt.languages.morphology import PARTED
from kdmt.text.spans import Span
from kdmt.text.tokens import TERM_TOKEN

Readings = list[tuple[Span, Reading]]


def settle(
    sentence: str, found: Readings, passed: list[tuple[Span, PassedOver]], language: Language
) -> tuple[Readings, tuple[PassedOver, ...]]:
    """A term inside one that applies is met by that one's translation, and is not reported."""
    if not (found or passed):
        return found, ()
    edges, free, lost = edges_of(span for span, _ in found), [], []
    for item in found:
        if language.morphology.straddles_words(sentence, item[0]):
            reason = "its characters belong to two other words"
            lost += [_passed_over(*item, reason)] if item[1].senses else []
        elif stands_free(sentence, item[0], language, edges):
            free.append(item)
        elif item[1].senses:
            lost.append(_passed_over(*item, "a hyphen makes it part of another word"))
    # A term with no translation is still evidence, and must not hide one that has.
    silent = [item for item in free if not item[1].senses]
    rivals = [item for item in free if item[1].senses]
    applied = _apart(sentence, rivals, language) if rivals[1:] else rivals
    if len(applied) < len(rivals):
        taken = {span for span, _ in applied}
        reason = "it shares words with another term, which applies"
        lost += [_passed_over(*item, reason) for item in rivals if item[0] not in taken]
    reported = [item for item in (*lost, *passed) if item[1].targets]
    owners = {at: span for span, _ in applied if reported for at in range(span.start, span.end)}
    reported = [
        (span, one)
        for span, one in reported
        if not (span.start in owners and owners[span.start].contains(span))
    ]
    readings = sorted(applied + silent, key=lambda item: item[0]) if silent else applied
    return readings, tuple(one for _, one in longest_first(reported))


def _apart(sentence: str, rivals: Readings, language: Language) -> Readings:
    """The longest, and of those the nearest form. In "current page style" the head's term wins."""
    rivals.sort(key=lambda item: (item[0].start, not item[1].form & PARTED, item[1].form))
    if not language.syntax.head_is_last:
        return longest_first(rivals)

    def size(item: tuple[Span, Reading]) -> float:
        return len(TERM_TOKEN.findall(item[0].of(sentence))) + item[0].end / (len(sentence) + 1)

    return longest_first(rivals, size)


def _passed_over(span: Span, reading: Reading, reason: str) -> tuple[Span, PassedOver]:
    entry = reading.senses[0][0]
    return span, PassedOver(span, entry.term.text, entry.targets, reason)
