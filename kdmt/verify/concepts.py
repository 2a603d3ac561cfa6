"""Checking a translation against the built-in knowledge: is each of its concepts there?"""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain

from kdmt.knowledge import Mention
from kdmt.knowledge.matching.labels import is_whole
from kdmt.text.alignment import Alignment
from kdmt.text.phrases import whole_words
from kdmt.text.spans import Link, Span
from kdmt.verify.findings import Finding
from kdmt.verify.renderings import Renderings
from kdmt.verify.rivals import added_negations, find_rival, find_stranger
from kdmt.verify.source import Source

_SPARSE = 6  # words for each concept, beyond which a sentence is of no field
_MOST = 200  # concepts of one segment that are checked; beyond it, each of them once
# The pharmacopoeia fixes these phrases, so it is not enough that their words occur.
_STANDARDISED = "dosage form"


def locate_concepts(
    source: Source, text: str, alignment: Alignment | None
) -> tuple[list[Link], list[Finding]]:
    """Where the concepts stand, and what is wrong with those that stand nowhere."""
    if not source.concepts:
        return [], []
    renderings = Renderings(text, source.target_language)
    places, findings = [], []
    mentions: Collection[Mention] = source.concepts
    if len(mentions) > _MOST:
        mentions = list({one.concepts: one for one in mentions}.values())[:_MOST]
    for mention in mentions:
        rival = find_rival(source, mention, text, renderings) if mention.rivals else None
        if rival:
            findings.append(rival)
        elif (
            (span := _place(mention, renderings))
            and not _is_left(source, mention, span.of(text))
            and not (alignment and _is_anothers(source, mention, text, renderings, alignment))
        ):
            places.append(Link(mention.span, span, 1.0))
        elif _is_name(source, mention, text):
            continue
        elif stranger := find_stranger(source, mention, text, renderings, alignment):
            findings.append(stranger)
        elif _is_needed(source, mention, text, alignment):
            usual = "” or “".join(mention.preferred)
            message = f"“{mention.span.of(source.text)}” is usually “{usual}”"
            findings.append(Finding("key-word", "warning", message, mention.span))
    return places, findings


def _place(mention: Mention, renderings: Renderings) -> Span | None:
    if mention.part_of_speech != "noun":
        return renderings.any_of(mention.renderings)
    loose = [
        r for r in mention.renderings if mention.semantic_type != _STANDARDISED or " " not in r
    ]
    near = (
        span
        for one in loose
        for span in renderings.roughly([one])
        if not renderings.is_other_noun(span, one)
    )
    return next(chain(near, renderings.exactly(mention.renderings)), None)


def _is_anothers(
    source: Source, mention: Mention, text: str, renderings: Renderings, alignment: Alignment
) -> bool:
    """Whether each rendering is that of another mention, and this one has a word of its own."""
    twins = [one.span for one in source.concepts if one.concepts == mention.concepts]
    if len(twins) < 2 or mention.part_of_speech != "noun":
        return False
    found = {whole_words(text, span) for span in renderings.all_of(mention.renderings)}
    own = alignment.words_for(mention.span, text, alignment.profile.aimed)
    own = [word for word in own if not source.target_language.is_function_word(word.of(text))]
    is_rendered = any(word.overlaps(span) for word in own for span in found)
    return len(found) < len(twins) and bool(own) and not is_rendered


def _is_left(source: Source, mention: Mention, word: str) -> bool:
    """Whether the source's word only looks like a rendering: "cramps" for "crampe", "Viale"."""
    lower, term = word.casefold(), mention.term.casefold()
    is_copy = lower.startswith(term) and len(lower) <= len(term) + 2
    listed = tuple(map(str.casefold, mention.renderings))
    is_listed = lower.removesuffix("s") in listed or lower in listed
    is_listed = is_listed or (lower == term and lower.startswith(listed))  # "Cimetidine"
    language = source.target_language
    is_word = language.lexicon.is_word if mention.part_of_speech == "noun" else language.is_word
    return is_copy and not is_listed and not is_word(word)


def _is_name(source: Source, mention: Mention, text: str) -> bool:
    """ "Mr Brown", "Windows", "Roche Limited"."""
    if not mention.span.of(source.text)[0].isupper() or is_whole(source.text, mention.span):
        return False
    before, after = source.text[: mention.span.start].split(), source.text[mention.span.end :]
    is_whole_name = not (before[1:] and before[-1].istitle()) and not after[1:2].isupper()
    if " " in mention.term and mention.certainty == "sure" and is_whole_name:
        return False  # "the Package Leaflet"
    if before and before[-1][-1].isalpha():
        return True
    # A first word that is copied may be either: "Biles won", "Cramps in the legs".
    nouns = sum(one.part_of_speech == "noun" for one in source.concepts)
    is_term = mention.certainty == "sure" and nouns * _SPARSE > len(source.text.split())
    return not is_term and mention.part_of_speech != "verb" and _is_copied(source, mention, text)


def _is_copied(source: Source, mention: Mention, text: str) -> bool:
    """Each time that the source has it, since one of those may be a name."""
    word = re.compile(rf"\b{re.escape(mention.span.of(source.text))}\b", re.IGNORECASE)
    return len(word.findall(text)) >= max(len(word.findall(source.text)), 1)


def _is_needed(source: Source, mention: Mention, text: str, alignment: Alignment | None) -> bool:
    """Whether a translation that has none of the renderings is likely to be wrong."""
    if mention.part_of_speech != "noun" and added_negations(source, text) > 0:
        return False  # "unsuitable" may be "eignet sich nicht"
    if not alignment:  # a person rewords a verb freely, and knows a word's other senses
        return mention.certainty == "sure" and mention.part_of_speech != "verb"
    is_foreign = not source.target_language.is_word(mention.span.of(source.text))
    return mention.certainty != "unsure" or (is_foreign and _is_copied(source, mention, text))


def merged(findings: list[Finding], non_words: Iterable[Finding]) -> list[Finding]:
    """A made-up word in a concept's place is one fault, which it gives its place."""
    for new in non_words:
        same = (
            at
            for at, f in enumerate(findings)
            if f.source and new.source and f.source.overlaps(new.source)
        )
        if (at := next(same, None)) is None:
            findings.append(new)
        elif not findings[at].target:
            findings[at] = replace(findings[at], target=new.target)
    return findings
