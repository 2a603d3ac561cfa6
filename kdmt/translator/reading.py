"""From the texts of one document to its sentences, with what each must keep."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kdmt.knowledge import Glossary
from kdmt.knowledge.builtin.mentions import Mention, get_knowledge
from kdmt.knowledge.matching.match import SentenceTerms
from kdmt.languages.sentences import split_sentences
from kdmt.memory import Memory
from kdmt.results import Text
from kdmt.settings import Constraints
from kdmt.text.protected import Protected, find_protected
from kdmt.text.spans import Span
from kdmt.verify import Source, read_source
from kdmt.verify.source import blanked

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_MOST_JOINED = 4  # sentences in a memory's segment that is only part of a line


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    source: Source
    context: str = ""  # its text's, where there is a memory to ask with it

    @property
    def key(self) -> tuple[Source, str]:
        """Equal for sentences that get one translation."""
        return self.source, self.context


def read_document(
    texts: Sequence[Text],
    glossary: Glossary,
    constraints: Constraints,
    split: bool = True,
    memory: Memory | None = None,
    knowledge: bool = False,
) -> list[list[Sentence]]:
    """The sentences of each text. Without `split`, each text is taken as one."""
    parts: list[tuple[int, Span, list[Protected]]] = []
    for index, text in enumerate(texts):
        counts = dict(text.counts)
        given = [Protected(span, "code", counts.get(n)) for n, span in enumerate(text.protected)]
        found = find_protected(blanked(text.text, text.protected, " "))
        found = [item for item in found if not any(item.span.overlaps(g.span) for g in given)]
        protected = sorted([*given, *found], key=lambda item: item.span)
        whole = [item.span for item in protected]
        spans = [Span(0, len(text.text))]
        if split:
            spans = split_sentences(text.text, glossary.languages[0], whole)
        if memory:
            spans = _as_remembered(text.text, spans, partial(memory.exact, context=text.context))
        for span in spans:
            first, end = (bisect_left(whole, Span(at, at)) for at in (span.start, span.end))
            inside = [replace(p, span=p.span.shifted(-span.start)) for p in protected[first:end]]
            parts.append((index, span, inside))

    sentences = [span.of(texts[index].text) for index, span, _ in parts]
    found_terms = [SentenceTerms()] * len(parts)
    if constraints != "off":
        skip = [[item.span for item in inside] for _, _, inside in parts]
        inline = [term for text in texts for term in text.terms]
        marks = [sorted(text.marked) for text in texts]
        marked = [_within(marks[index], span) for index, span, _ in parts]
        found_terms = glossary.read(sentences, skip=skip, inline=inline, marked=marked)
    concepts: list[tuple[Mention, ...]] = [()] * len(parts)
    known = get_knowledge(*glossary.languages) if knowledge else None
    if known:
        # It lies under the user's glossary.
        taken = [
            [
                *(item.span for item in inside),
                *(term.span for term in terms.matches if term.targets),
            ]
            for (_, _, inside), terms in zip(parts, found_terms, strict=True)
        ]
        concepts = known.read(sentences, taken, glossary.domain)
    mode = None if constraints == "off" else constraints
    document: list[list[Sentence]] = [[] for _ in texts]
    for (index, span, inside), sentence, terms, mentions in zip(
        parts, sentences, found_terms, concepts, strict=True
    ):
        matches = [term if term.mode else replace(term, mode=mode) for term in terms.matches]
        source = read_source(sentence, *glossary.languages, matches, inside, terms.passed_over)
        source = replace(source, concepts=mentions, guarded=True) if known else source
        document[index].append(Sentence(span, source, texts[index].context if memory else ""))
    return document


def _within(spans: list[Span], sentence: Span) -> list[Span]:
    """Those of the sorted spans that start in a sentence, counted from its start."""
    first, end = (bisect_left(spans, Span(at, at)) for at in (sentence.start, sentence.end))
    return [span.shifted(-sentence.start) for span in spans[first:end]]


def _as_remembered(text: str, spans: list[Span], exact: Callable[[str], object]) -> list[Span]:
    """Join what the memory has as one segment: a line with its list marker, or a few sentences."""
    joined: list[Span] = []
    starts = [span.start for span in spans]
    for found in _LINE.finditer(text):
        whole = Span(*found.span())
        line = spans[bisect_left(starts, whole.start) : bisect_left(starts, whole.end)]
        if line and line != [whole] and whole.contains(line[-1]) and exact(found[0]):
            line = [whole]
        at = 0
        while at < len(line):
            ends = range(min(at + _MOST_JOINED, len(line)), at + 1, -1)
            runs = ((end, Span(line[at].start, line[end - 1].end)) for end in ends)
            known = (run for run in runs if exact(run[1].of(text)))
            at, span = next(known, (at + 1, line[at]))
            joined.append(span)
    return joined
