"""The Python interface."""

import copy
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, overload

from kdmt.errors import KdmtError
from kdmt.knowledge import Glossary, TermGraph
from kdmt.languages.style.guide import Address, Style
from kdmt.languages.tags import DEFAULT_SOURCE, parse_language
from kdmt.memory import Match, Memory
from kdmt.model import Model, Precision, load_model
from kdmt.model.defaults import found_default
from kdmt.results import Text, Translation
from kdmt.runtime.interfaces import Done, Progress, Runner, SentenceRequest
from kdmt.settings import Settings
from kdmt.text.edits import Rewrite
from kdmt.translator.engine import Engine
from kdmt.translator.joining import joined
from kdmt.translator.reading import Key, Sentence, read_document, with_previous
from kdmt.translator.style_file import load_style, with_formality
from kdmt.translator.wording import invisible
from kdmt.verify.habits import SAMPLE, habits

PathLike = str | os.PathLike[str]
GlossaryLike = PathLike | Sequence[PathLike] | TermGraph | None
_Done = dict[Key, Done]
# How a glossary explains the senses that it chose without looking past the sentence.
_LOCAL_REASONS = ("the only sense in the glossary", " in the sentence")


def _listed(paths: PathLike | Sequence[PathLike] | None) -> Sequence[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths or []


def load_glossary(
    glossary: GlossaryLike, source: str, target: str, domain: str | None, encoding: str | None
) -> Glossary:
    if not isinstance(glossary, TermGraph):
        if not (paths := _listed(glossary)):
            return Glossary.empty(source, target, domain)
        glossary = TermGraph.load(
            *map(Path, paths), encoding=encoding, source=source, target=target
        )
    return glossary.glossary(source, target, domain)


class Translator:
    """A model, a glossary and settings. Several threads may translate at once."""

    def __init__(
        self,
        model: Model,
        glossary: Glossary,
        settings: Settings | None = None,
        memory: Memory | None = None,
        style: Style | None = None,
    ) -> None:
        usual = habits(memory.sample(SAMPLE), *glossary.languages) if memory else ()
        learnt = model.tuning.habits
        is_learnt = bool(model.tuning.targets) and learnt is None
        self.style = replace(style or Style(), usual=(*usual, *(learnt or ())), is_learnt=is_learnt)
        self.memory = memory
        self.model, self.glossary, self.settings = model, glossary, settings or Settings()
        self.engine = Engine(model, glossary.target, self.settings)
        self.runner: Runner = self.engine.run

    def using(
        self,
        *,
        glossary: Glossary | None = None,
        memory: Memory | None = None,
        runner: Runner | None = None,
        formality: Address | None = None,
    ) -> "Translator":
        """A translator on the same model, with other terms, memory, address or runner."""
        other = copy.copy(self)
        other.glossary = self.glossary if glossary is None else glossary
        other.memory = memory or self.memory
        other.runner = runner or self.runner
        other.style = with_formality(self.style, formality, self.glossary.languages[1])
        return other

    @classmethod
    def load(
        cls,
        model: PathLike | None = None,
        *,
        source: str = DEFAULT_SOURCE,
        target: str,
        glossary: GlossaryLike = None,
        memory: PathLike | Sequence[PathLike] | Memory | None = None,
        domain: str | None = None,
        encoding: str | None = None,
        device: str = "cpu",
        precision: Precision = "auto",
        prompt: PathLike | None = None,
        style: PathLike | Style | None = None,
        formality: Address | None = None,
        **settings: Any,
    ) -> "Translator":
        """Load a model by hub name or folder. Further keywords are the fields of `Settings`."""
        source, target, chosen = (
            parse_language(source),
            parse_language(target),
            Settings(**settings),
        )
        if source == target:
            raise KdmtError(f"the source and the target language are both {source}")
        terms = load_glossary(glossary, source, target, domain, encoding)
        guide = load_style(style, formality, terms.languages[1], encoding)
        if not isinstance(memory, Memory):
            paths = [os.fspath(path) for path in _listed(memory)]
            memory = (
                Memory.load(*paths, source=source, target=target, encoding=encoding)
                if paths
                else None
            )
        name = os.fspath(model) if model else found_default(source, target)
        template = os.fspath(prompt) if prompt else None
        loaded = load_model(name, source, target, device, precision, domain, template)
        return cls(loaded, terms, chosen, memory, guide)

    @overload
    def translate(self, texts: str | Text, progress: Progress | None = None) -> Translation: ...  # type: ignore[overload-overlap]

    @overload
    def translate(
        self, texts: Iterable[str | Text], progress: Progress | None = None
    ) -> list[Translation]: ...

    def translate(
        self, texts: str | Text | Iterable[str | Text], progress: Progress | None = None
    ) -> Translation | list[Translation]:
        """Translate one text, or several that have nothing to do with each other."""
        if isinstance(texts, str | Text):
            return self.translate([texts], progress)[0]
        return [only for (only,) in self.translate_documents([[text] for text in texts], progress)]

    def translate_documents(
        self, documents: Iterable[Sequence[str | Text]], progress: Progress | None = None
    ) -> list[list[Translation]]:
        """Translate documents, each a list of texts that share their choice of terms."""
        texts = [
            [t if isinstance(t, Text) else Text(t) for t in document] for document in documents
        ]
        constraints, memory = self.settings.constraints, self.memory
        read = [
            read_document(
                one,
                self.glossary,
                constraints,
                memory=memory,
                knowledge=self.settings.knowledge,
                style=self.style,
            )
            for one in texts
        ]
        if self.model.is_prompted:
            read = [list(map(with_previous, document)) for document in read]
        done: _Done = {}
        self._translate_new(texts, read, done, progress)
        read = [_with_one_sense(document, done) for document in read]
        self._translate_new(texts, read, done, None)
        return [
            [joined(text, sentences, done, memory) for text, sentences in zip(*pair, strict=True)]
            for pair in zip(texts, read, strict=True)
        ]

    def needs_context(self, line: str) -> bool:
        """Whether the rest of its document could change this line's terms."""
        [sentences] = read_document([Text(line)], self.glossary, self.settings.constraints)
        terms = (term for sentence in sentences for term in sentence.source.terms)
        return not all(term.reason.endswith(_LOCAL_REASONS) for term in terms)

    def _translate_new(
        self,
        texts: list[list[Text]],
        read: list[list[list[Sentence]]],
        done: _Done,
        progress: Progress | None,
    ) -> None:
        """Add the sentences that `done` lacks. One that is repeated is translated once."""
        aligned: dict[Key, bool] = defaultdict(bool)
        new: dict[Key, Sentence] = {}
        for pair in zip(texts, read, strict=True):
            for text, sentences in zip(*pair, strict=True):
                for sentence in sentences:
                    if sentence.key not in done and not sentence.correction:
                        aligned[sentence.key] |= text.align
                        new[sentence.key] = sentence
        if not aligned:
            return
        # Longest first, so that no core is left with a long one at the end.
        keys = sorted(aligned, key=lambda key: -len(key[0].text))
        sources = [source for source, _ in keys]
        requests = [self._request(new[key], aligned[key]) for key in keys]
        count, total = 0, sum(len(source.text) for source in sources)
        for index, result in self.runner(requests):
            done[keys[index]] = result
            count += len(sources[index].text)
            if progress:
                progress(count, total)

    def _request(self, sentence: Sentence, align: bool) -> SentenceRequest:
        source, match = sentence.key[0], self._match(sentence)
        if not self.memory or not self.model.read or (match and match.exact):
            return SentenceRequest(source, align, match)
        return SentenceRequest(source, align, match, neighbours=self.memory.neighbours(source.text))

    def _match(self, sentence: Sentence) -> Match | None:
        """The memory has a sentence as it was written, with or without its invisible characters."""
        if not self.memory:
            return None
        text, context = sentence.remembered
        entities = [sentence.wording.backward(term.span) for term in sentence.source.terms]
        visible = Rewrite(text, invisible(text))
        if visible.edits and (match := self.memory.exact(text, context)):
            return match
        return self.memory.find(visible.text, map(visible.moved, entities), context)


def _with_one_sense(document: list[list[Sentence]], done: _Done) -> list[list[Sentence]]:
    """Where the graph left a word's sense to the model, its commonest choice holds throughout."""
    votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for sentence in (sentence for sentences in document for sentence in sentences):
        if sentence.correction:
            continue
        for use in done[sentence.key][1].terms:
            if use.match.senses and use.target:
                votes[use.match.senses][use.concept] += 1
    chosen = {
        senses: count.most_common(1)[0][0] for senses, count in votes.items() if len(count) > 1
    }
    if not chosen:
        return document

    def narrowed(sentence: Sentence) -> Sentence:
        if sentence.correction:
            return sentence
        terms = list(sentence.source.terms)
        for use in done[sentence.key][1].terms:
            term = use.match
            if (concept := chosen.get(term.senses, use.concept)) != use.concept:
                targets = tuple(
                    t for t, s in zip(term.targets, term.senses, strict=True) if s == concept
                )
                reason = "the sense that the model chose most often in this document"
                terms[terms.index(term)] = replace(
                    term, targets=targets, senses=(), concept=concept, reason=reason
                )
        return replace(sentence, source=replace(sentence.source, terms=tuple(terms)))

    return [list(map(narrowed, sentences)) for sentences in document]
