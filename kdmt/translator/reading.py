"""From the texts of one document to its sentences, with what each must keep."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kdmt.knowledge import Glossary, TermMatch
from kdmt.text.protected import Protected, find_protected
from kdmt.text.sentences import split_sentences
from kdmt.text.spans import Span
from kdmt.translator.results import Text
from kdmt.translator.settings import Constraints
from kdmt.verify import Source, read_source
from kdmt.verify.source import blanked


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    source: Source


def read_document(
    texts: Sequence[Text], glossary: Glossary, constraints: Constraints, split: bool = True
) -> list[list[Sentence]]:
    """The sentences of each text. Without `split`, each text is taken as one."""
    parts: list[tuple[int, Span, list[Protected]]] = []
    for index, text in enumerate(texts):
        given = [Protected(span, "code") for span in text.protected]
        found = find_protected(blanked(text.text, text.protected, " "))
        found = [item for item in found if not any(item.span.overlaps(g.span) for g in given)]
        protected = sorted([*given, *found], key=lambda item: item.span)
        whole = [item.span for item in protected]
        spans = (
            split_sentences(text.text, glossary.source, whole)
            if split
            else [Span(0, len(text.text))]
        )
        for span in spans:
            first, end = (bisect_left(whole, Span(at, at)) for at in (span.start, span.end))
            inside = [replace(p, span=p.span.shifted(-span.start)) for p in protected[first:end]]
            parts.append((index, span, inside))

    sentences = [span.of(texts[index].text) for index, span, _ in parts]
    matches: list[tuple[TermMatch, ...]]
    if constraints == "off":
        matches = [()] * len(parts)
    else:
        skip = [[item.span for item in inside] for _, _, inside in parts]
        inline = [term for text in texts for term in text.terms]
        matches = [
            tuple(term if term.mode else replace(term, mode=constraints) for term in terms)
            for terms in glossary.match(sentences, skip=skip, inline=inline)
        ]
    document: list[list[Sentence]] = [[] for _ in texts]
    for (index, span, inside), sentence, terms in zip(parts, sentences, matches, strict=True):
        source = read_source(sentence, glossary.source, glossary.target, terms, inside)
        document[index].append(Sentence(span, source))
    return document
