"""The work on one sentence: its candidates so far, and the way to decode another."""

import math
from collections.abc import Callable
from dataclasses import replace

from kdmt.knowledge.matching.finder import clear_of
from kdmt.knowledge.matching.match import TermMatch
from kdmt.model import Model
from kdmt.prepare import DecodeOptions, Draft, finish, prepare
from kdmt.prepare.layout import term_marks
from kdmt.repair import reranker, split
from kdmt.repair.change import Change
from kdmt.repair.knowledge import chosen_senses, chosen_words, needed_terms
from kdmt.repair.reranker import Candidate
from kdmt.repair.scoring import Scorer
from kdmt.search import SearchSettings, Task
from kdmt.settings import Settings
from kdmt.text.spans import Span
from kdmt.text.tokens import CHUNK, COMPOUND, spans_of
from kdmt.verify import Source

_UNLIKELY = 0.1  # that a word has the part of speech of its entry; below it, the model may refuse
_MERGE = 2  # last tokens in which hypotheses must agree to be merged


class Attempt:
    def __init__(
        self,
        source: Source,
        model: Model,
        settings: Settings,
        translate_part: Callable[[Source, int], Task[list[Draft]]],
        cuts: int,  # how often its sentence was split in the hope of mending it
    ) -> None:
        self.source, self.model, self.settings = source, model, settings
        self._read = source
        # Of the first draft. A model that can read terms is shown its terms at once.
        self.opening = DecodeOptions(marked=term_marks(source.terms) if model.reads_terms else ())
        self.translate_part, self.cuts = translate_part, cuts
        # What a translation pays for lacking each term. Terms count only from `turn_to_terms` on.
        self.penalties: dict[TermMatch, float] = {}
        self.scorer = Scorer(source.text, model)
        self.doubtful: dict[Span, TermMatch] = {}
        self.candidates: list[Candidate] = []
        self.alternatives: list[Draft] = []  # to the draft, before any term was enforced

    def turn_to_terms(self) -> None:
        """Take the best translation as the draft, whose terms are now to be put right.

        A term that the verifier would pass over is doubtful: only an edit may put it in.
        """
        draft, *self.alternatives = (one.draft for one in sorted(self.candidates, key=self.rank))
        source, profile = self.source, self.model.profile
        passed_over = {one.span for one in draft.verdict.passed_over}
        self.doubtful = {term.span: term for term in source.terms if term.span in passed_over}
        needed = tuple(needed_terms(source, draft))
        if needed or any(term.tentative or term.likelihood < 1 for term in source.terms):
            is_free = clear_of([term.span for term in needed])
            own = (term for term in source.terms if is_free(term.span))
            others = (concept for concept in source.concepts if is_free(concept.span))
            self.source = replace(source, terms=(*map(_sure, own), *needed), concepts=tuple(others))
            draft = draft.verified(self.source)
        for term in (term for term in self.source.terms if term.span.end):
            soft = profile.soft_penalty * self.settings.strength * term.weight
            self.penalties[term] = soft if term.mode == "soft" else math.inf
            if (doubt := self.doubtful.get(term.span)) and (
                doubt.tentative or doubt.likelihood < _UNLIKELY
            ):
                self.penalties[term] = min(self.penalties[term], profile.tentative_penalty)
        self.candidates = [Candidate(draft)]

    def concluded(self, draft: Draft) -> Draft:
        """Verified against the sentence as it was read, so that no doubtful term is a fault."""
        if any(not term.targets for term in self._read.terms):
            chosen = chosen_words(self._read, self.draft, draft)
            draft = replace(draft, doubts=(*draft.doubts, *chosen))
        if self.source is self._read:
            return draft
        terms = (self.doubtful.get(term.span) or _sure(term) for term in self._read.terms)
        doubts = (*draft.doubts, *chosen_senses(self._read, draft))
        return replace(draft, doubts=doubts).verified(replace(self._read, terms=tuple(terms)))

    @property
    def draft(self) -> Draft:
        """The best translation that the model made freely. Repairs are measured against it."""
        return min((one for one in self.candidates if one.free), key=self.rank).draft

    @property
    def best(self) -> Draft:
        return min(self.candidates, key=self.rank).draft

    @property
    def least_faults(self) -> int:
        return min(map(self.rank, self.candidates))[0]

    def rank(self, candidate: Candidate) -> tuple[int, float]:
        return self.faults(candidate.draft) + candidate.faults, candidate.cost

    def faults(self, draft: Draft) -> int:
        return reranker.faults(draft, [term.span for term in self.penalties])

    def is_disrupted(self, change: Change) -> Task[bool]:
        """Whether the model finds the words around a new term far less likely than the draft's.

        It goes on smoothly after most wrong words too, so this shows only a broken phrase.
        """
        text = change.repair.text
        # A new compound's other part is unlikely too, however sound it is.
        free = [w for w in spans_of(COMPOUND, text) if any(map(w.overlaps, change.written))]
        for span in change.written:  # the article was chosen for the model's own word
            before = CHUNK.findall(text, 0, span.start)[-1:]
            if before and change.language.is_function_word(before[0].rstrip("'’")):
                free.append(Span(text.rindex(before[0], 0, span.start), span.start))
        old = yield from self.scorer.log_likelihood(change.draft.text)
        new = yield from self.scorer.log_likelihood(text, without=free)
        return old - new > self.model.profile.disrupted * max(len(change.new), 1)

    def decode(self, options: DecodeOptions, first: bool = False) -> Task[list[Draft]]:
        """Finished outputs; none if the source is too long. A `first` ends at a sound one."""
        model = self.model
        model_input = prepare(self.source, options, model, self._search(options, first))
        size, limit = model_input.size, model_input.positions
        long = first and size > min(model.profile.longest, limit // 3)
        if size > limit or (long and split.cut(self.source, anywhere=size > limit // 3)):
            return []
        drafts = []
        for output in (yield model_input.request):
            drafts.append(draft := finish(model_input, output, model.vocabulary))
            enough = first and len(drafts) >= self.settings.n_best
            if enough and not (self.faults(draft) or draft.ragged):
                break
        if not drafts and model_input.request.bans and not options.wide:
            # A banned word shows only as it ends, when pruning has dropped its rivals.
            return (yield from self.decode(replace(options, wide=True), first))
        return drafts

    def _search(self, options: DecodeOptions, first: bool) -> SearchSettings:
        settings, profile = self.settings, self.model.profile
        beam, margin = settings.beam, profile.margin
        if options.strict:  # banks need room even where the draft is greedy
            beam, margin = max(beam, 3), profile.repair_margin
        search = SearchSettings(
            beam, beam, settings.full_grid, early_stopping=first, profile=profile
        )
        if settings.n_best == 1 and not options.wide:  # what pruning drops is only an alternative
            search = replace(search, margin=margin, merge=_MERGE)
        if any(penalty < math.inf for penalty in options.terms.values()):
            # Divided by length, a long and unlikely term would cost less than its penalty.
            search = replace(search, length_penalty=0.0)
        return search


def _sure(term: TermMatch) -> TermMatch:
    return replace(term, tentative=False, likelihood=1.0)
