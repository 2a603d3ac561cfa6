"""From the texts of one document to its sentences, with what each must keep."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from kdmt.knowledge import Glossary
from kdmt.knowledge.builtin.mentions import Mention, get_knowledge
from kdmt.knowledge.matching.match import PassedOver, SentenceTerms, TermMatch
from kdmt.languages.style.guide import Style
from kdmt.memory import Memory
from kdmt.prepare.stress import unstressed
from kdmt.results import Correction, Text
from kdmt.settings import Constraints
from kdmt.text.spans import Span
from kdmt.translator.neighbours import among_neighbours, as_placed
from kdmt.translator.parts import Part, parts_of, reworded
from kdmt.translator.wording import Wording, rewordings
from kdmt.verify import Source, read_source

Key = tuple[Source, tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    source: Source  # in plain wording
    wording: Wording
    remembered: tuple[str, str] = ("", "")  # where there is a memory: its own text, and its context
    correction: Correction | None = None

    @property
    def key(self) -> Key:
        """Equal for sentences that get one translation."""
        return self.source, self.remembered


def read_document(
    texts: Sequence[Text],
    glossary: Glossary,
    constraints: Constraints,
    split: bool = True,
    memory: Memory | None = None,
    knowledge: bool = False,
    translations: Sequence[str] = (),
    style: Style | None = None,
) -> list[list[Sentence]]:
    """The sentences of each text. Without `split`, each text is taken as one.

    `translations` are those of the texts, where they are to be checked.
    """
    inline = [term for text in texts for term in text.terms]
    language, target = glossary.languages

    def read_terms(parts: Sequence[Part]) -> list[SentenceTerms]:
        if constraints == "off":
            return [SentenceTerms()] * len(parts)
        return glossary.read(
            [part.wording.text if part.language is language else "" for part in parts],
            skip=[[item.span for item in part.protected] for part in parts],
            inline=inline,
            marked=[part.marked for part in parts],
        )

    def known_translation(part: Part) -> str:
        if part.correction:
            return part.correction.target.text
        match = memory and memory.exact(part.wording.original, texts[part.index].context)
        return match.target if match else translations[part.index] if translations else ""

    parts = []
    for index, text in enumerate(texts):
        for part in parts_of(index, text, glossary, split, memory):
            known = partial(known_translation, part)
            edits = rewordings(part.wording.text, part.language, target, known)
            if edits:  # a glossary that lists the shorthand has the last word on it
                listed = [term.span for term in read_terms([part])[0].matches]
                kept = [*listed, *(item.span for item in part.protected)]
                part = reworded(part, [e for e in edits if not any(map(e.span.overlaps, kept))])
            parts.append(part)
    parts = among_neighbours(parts, texts, language)

    mode, sources = None if constraints == "off" else constraints, []
    for part, terms in zip(parts, read_terms(parts), strict=True):
        terms = _outside_names(terms, part)
        matches = [term if term.mode else replace(term, mode=mode) for term in terms.matches]
        source = read_source(
            part.wording.text, part.language, target, matches, part.protected, terms.passed_over
        )
        source = as_placed(source, part)
        source = replace(source, style=style) if style else source
        sources.append(unstressed(source) if part.language is language else source)
    document: list[list[Sentence]] = [[] for _ in texts]
    sources = _guarded(sources, glossary, any(t.alone for t in texts)) if knowledge else sources
    for part, source in zip(parts, sources, strict=True):
        if memory and mode and not known_translation(part):
            source = _as_approved(source, memory)
        remembered = (part.wording.original, texts[part.index].context) if memory else ("", "")
        sentence = Sentence(part.span, source, part.wording, remembered, part.correction)
        document[part.index].append(sentence)
    return document


def with_previous(sentences: list[Sentence]) -> list[Sentence]:
    """Those of one text, each with the one before it. A long file is translated in sections, so
    another paragraph may not be at hand."""
    return sentences[:1] + [
        replace(one, source=replace(one.source, previous=before.source.text))
        for before, one in pairwise(sentences)
    ]


def _guarded(sources: list[Source], glossary: Glossary, alone: bool) -> list[Source]:
    """With the built-in concepts, which lie under the user's glossary."""
    if not (known := get_knowledge(*glossary.languages)):
        return sources
    skip = [
        [*source.names, *(item.span for item in source.protected if item.kind != "identifier")]
        for source in sources
    ]
    own = [source.language is not source.target_language for source in sources]
    texts = [source.text * is_own for source, is_own in zip(sources, own, strict=True)]
    taken = [[term.span for term in source.terms if term.targets] for source in sources]
    found = known.read(texts, skip, taken, glossary.domain, alone)
    return [
        replace(source, concepts=tuple(_agreeing(mentions, source.terms)), guarded=is_own)
        for source, mentions, is_own in zip(sources, found, own, strict=True)
    ]


def _agreeing(mentions: Sequence[Mention], terms: Sequence[TermMatch]) -> Iterator[Mention]:
    """Under `page,Seite`, "page break" keeps the renderings that have "Seite"."""
    for mention in mentions:
        for term in (term for term in terms if term.targets and term.span.overlaps(mention.span)):
            stems = [target.casefold() for target in term.targets]
            own = tuple(r for r in mention.renderings if any(s in r.casefold() for s in stems))
            preferred = tuple(one for one in mention.preferred if one in own) or own[:1]
            mention = replace(mention, renderings=own, preferred=preferred)
        if mention.renderings:
            yield mention


def _as_approved(source: Source, memory: Memory) -> Source:
    """A built-in noun that the memory always translates in one way is enforced as a term."""
    terms, concepts = list(source.terms), []
    for mention in source.concepts:
        is_sure = mention.part_of_speech == "noun" and mention.certainty == "sure"
        uses = memory.concordance(mention.span.of(source.text)) if is_sure else []
        uses = list({use.casefold() for use in uses})
        forms = tuple(
            form
            for form in mention.renderings
            if uses[1:] and all(form.casefold() in use for use in uses)
        )
        if not forms or any(mention.span.overlaps(term.span) for term in source.terms):
            concepts.append(mention)
            continue
        terms.append(
            TermMatch(
                mention.span,
                mention.term,
                (max(forms, key=len),),
                plural=mention.plural,
                mode="hard",
                reason="the memory always translates it so",
                part_of_speech="noun",
            )
        )
    return replace(source, terms=tuple(terms), concepts=tuple(concepts))


def _outside_names(terms: SentenceTerms, part: Part) -> SentenceTerms:
    """Mr. Baker is no baker. An entry for the whole name, with its capitals, still applies."""
    text = part.wording.text
    names = [*part.language.find_names(text), *filter(None, [part.town])] if terms.matches else []
    inside = [
        term
        for term in terms.matches
        for name in names
        if term.span.end and name.contains(term.span) and term.source != name.of(text)
    ]
    passed = (PassedOver(t.span, t.source, t.targets, "it is part of a name") for t in inside)
    matches = tuple(term for term in terms.matches if term not in inside)
    return replace(terms, matches=matches, passed_over=(*terms.passed_over, *passed))
