"""One sentence from draft to result: decode, verify, and decode again what is wrong."""

import math
from dataclasses import replace

from kdmt.knowledge import TermMatch
from kdmt.memory import Match
from kdmt.model import Model
from kdmt.prepare import DecodeOptions, Draft, finish, prepare
from kdmt.repair import memory_guidance as recall
from kdmt.repair import options as plans
from kdmt.repair import reranker as ranking
from kdmt.repair import split
from kdmt.repair.fallback import completed, respelled, untouched
from kdmt.repair.hints import compound_hint, term_hint
from kdmt.repair.reranker import Candidate
from kdmt.search import SearchSettings, Task
from kdmt.settings import Settings
from kdmt.text.edits import Edit
from kdmt.verify import Source

_LONGEST = 128  # source tokens; models are trained on shorter sentences, and drop parts of these
_MERGE = 2  # last tokens in which hypotheses must agree to be merged
_FEW = 2  # missing terms, up to which forcing alone is tried first
_MANY = 14  # terms in a sentence, from which even the draft has them in its source
_MOST_CUTS = 3  # how often a sentence is halved in the hope of mending it
# Log-probabilities.
_SOFT_PENALTY = 16.0  # what a missed term of weight 1 costs
_AT_EASE = -7.0  # terms that were this likely when forced need no second opinion
_MARGIN, _REPAIR_MARGIN = 1.5, 4.0  # below the best, at which search drops a hypothesis
_WHOLE_SENTENCE = ("omission", "repetition", "untranslated", "invention")
_WORTH_CUTTING = ("omission", "untranslated", "negation", "number")


class SentenceTranslator:
    def __init__(
        self,
        source: Source,
        model: Model,
        settings: Settings,
        cuts: int = 0,
        match: Match | None = None,
    ) -> None:
        self._match = match
        self._source, self._model, self._settings, self._cuts = source, model, settings, cuts
        soft = _SOFT_PENALTY * settings.strength
        self._terms = {
            term: soft * term.weight if term.mode == "soft" else math.inf
            for term in source.terms
            if term.span.end
        }
        self._tries: list[Candidate] = []
        self._compounds: list[Edit] = []  # that a repair is expected to write

    def run(self) -> Task[list[Draft]]:
        """The n-best, best first."""
        if as_it_is := untouched(self._source):
            return [as_it_is]
        drafts = yield from self._decode(self._first_plan(), first=True)
        if drafts and self._match:
            given = (self._source, self._match, self._model, self._first_plan(), self._decode)
            drafts = (yield from recall.recalled(*given, free=drafts[0])) or drafts
        self._tries = [Candidate(draft, cost=draft.ragged) for draft in drafts]
        if not drafts:  # too long to try whole
            yield from self._in_halves(anywhere=True)
        elif self._best.findings or self._best.lost:
            yield from self._repair()
        if not self._tries:
            return [completed(self._source, None, self._terms)]
        best, *others = (one.draft for one in sorted(self._tries, key=self._rank))
        sound = {
            d.text: d for d in others if self._faults(d) <= self._faults(best) < ranking.MISSING
        }
        sound.pop(best.text, None)
        return [completed(self._source, best, self._terms), *sound.values()][
            : self._settings.n_best
        ]

    def _first_plan(self) -> DecodeOptions:
        """A free draft, unless there are so many terms that it is sure to miss some."""
        hard = [term for term, cost in self._terms.items() if cost == math.inf and term.targets]
        hinted = hard if len(hard) >= _MANY else []
        hints = (term_hint(t, t.targets[0], self._source, self._model.vocabulary) for t in hinted)
        return DecodeOptions(hints=tuple(filter(None, hints)))

    def _repair(self) -> Task[None]:
        """From the cheapest and gentlest means to the bluntest, until nothing is wrong."""
        if mended := respelled(self._source, self._best):
            self._tries.append(Candidate(mended, cost=-1))
        for options in plans.afresh(self._source, self._best):
            if self._has(*_WHOLE_SENTENCE):
                self._tries += (
                    Candidate(one, cost=1) for one in (yield from self._decode(options))
                )
        draft, cut = self._best, self._has("omission", "invention")
        if cut:
            lost = any(f.kind == "omission" and f.severity == "error" for f in draft.findings)
            yield from self._in_halves(anywhere=lost)
        if self._has_local_fault():
            yield from self._mend(draft)
            # A repair that mended some terms and not all is a better start than the draft.
            if (
                self._best is not draft
                and self._best.whole
                and self._faults(self._best) >= ranking.MISSING
            ):
                yield from self._mend(self._best)
        if min(map(self._rank, self._tries))[0] >= ranking.ERROR:
            options = plans.hiding(self._source, (draft, self._best), self._terms)
            hidden = (yield from self._decode(options)) if options.opaque else []
            self._tries += [self._judged(draft, one) for one in hidden]
        if self._has(*_WORTH_CUTTING) and not cut:
            yield from self._in_halves(anywhere=False)

    def _mend(self, draft: Draft) -> Task[None]:
        """Force what is missing. Unless that came easily, try again with the terms written into
        the source. With many terms it never does, so those go the other way round. A model
        that has learnt to read marked terms is given those before all else."""
        source = self._source
        options = plans.mending(source, draft, self._terms, self._model.vocabulary)
        missing = [use.match for use in draft.verdict.terms if not use.target]
        compounds = (compound_hint(term, term.targets[0], source, draft) for term in missing)
        self._compounds = list(filter(None, compounds))
        hard = [term for term in missing if self._terms.get(term) == math.inf]
        if self._model.tuning.hints and hard and len(hard) == len(missing):
            marks = (Edit(term.span, term.targets[0]) for term in hard)
            marked = yield from self._decode(replace(options, marked=(*options.marked, *marks)))
            self._tries += (tries := [self._judged(draft, one) for one in marked])
            if any(one.neat and not self._rank(one)[0] for one in tries[:1]):
                return
        hints_first = len(missing) > _FEW and min(self._terms.values(), default=0) == math.inf
        if hints_first:
            yield from self._with_hints(draft, options, {})
            if min(map(self._rank, self._tries))[0] < ranking.ERROR:
                return
        outputs = yield from self._decode(options)
        if outputs:
            self._settle_soft_terms(outputs[0], options)
        overruled = options.terms.keys() - self._terms.keys()
        forced = [
            self._judged(draft, one)
            for one in outputs
            if one is outputs[0]
            or not any(use.target and use.match in overruled for use in one.verdict.terms)
        ]
        self._tries += forced
        forms = {}
        if best := min(forced, key=self._rank, default=None):
            forms = {use.match: use.form for use in best.draft.verdict.terms}
            if best.neat and not self._rank(best)[0] and ranking.term_score(best.draft) > _AT_EASE:
                return
        if not hints_first:
            yield from self._with_hints(draft, options, forms)

    def _with_hints(
        self, draft: Draft, options: DecodeOptions, forms: dict[TermMatch, str]
    ) -> Task[None]:
        terms = {term: self._terms[term] for term in options.terms if term in self._terms}
        faulty, hints = {finding.source for finding in draft.findings}, []
        for term, penalty in terms.items():
            if term.span in faulty and term.targets and penalty == math.inf:
                form = forms.get(term) or term.targets[0]
                whole = compound_hint(term, form, self._source, draft)
                if hint := whole or term_hint(term, form, self._source, self._model.vocabulary):
                    hints.append(hint)
        if hints:
            hinted = yield from self._decode(
                replace(
                    options,
                    wide=options.wide and any(t.forbidden for t in terms),
                    terms=terms,
                    hints=(*hints, *options.hints),
                )
            )
            self._tries += [self._judged(draft, one, len(hints)) for one in hinted]

    def _judged(self, draft: Draft, repaired: Draft, hints: int = 0) -> Candidate:
        return ranking.judged(self._source, draft, repaired, hints, self._compounds)

    def _settle_soft_terms(self, searched: Draft, options: DecodeOptions) -> None:
        """Search has weighed each soft term against its penalty, and its choice stands."""
        doubted = {finding.source for finding in searched.findings}
        for use in searched.verdict.terms:
            if options.terms.get(use.match, math.inf) < math.inf:
                if use.match.span in doubted:
                    del self._terms[use.match]
                else:
                    self._terms[use.match] = math.inf

    def _decode(self, options: DecodeOptions, first: bool = False) -> Task[list[Draft]]:
        """Finished outputs, as far as the first sound one; none if the source is too long."""
        beam, wanted = self._settings.beam, self._settings.n_best
        margin = _MARGIN
        if options.strict:  # banks need room even where the draft is greedy
            beam, margin = max(beam, 3), _REPAIR_MARGIN
        search = SearchSettings(beam, beam, self._settings.full_grid, early_stopping=first)
        if wanted == 1 and not options.wide:  # what pruning drops is of use only as an alternative
            search = replace(search, margin=margin, merge=_MERGE)
        if any(penalty < math.inf for penalty in options.terms.values()):
            # Divided by length, a long and unlikely term would cost less than its penalty.
            search = replace(search, length_penalty=0.0)
        model_input = prepare(self._source, options, self._model, search)
        size, limit = model_input.size, self._model.max_positions
        long = first and size > min(_LONGEST, limit // 3)
        if size > limit or (long and split.cut(self._source, anywhere=size > limit // 3)):
            return []
        drafts = []
        for output in (yield model_input.request):
            drafts.append(finish(model_input, output, self._model.vocabulary))
            if (
                first
                and len(drafts) >= wanted
                and not (self._faults(drafts[-1]) or drafts[-1].ragged)
            ):
                break
        return drafts

    def _in_halves(self, anywhere: bool) -> Task[None]:
        spans = split.cut(self._source, anywhere)
        hopeful = bool(self._tries)  # else the sentence is too long, and must be cut
        if not spans or (hopeful and self._cuts >= _MOST_CUTS):
            return
        parts = []
        for span in spans:
            half, cuts = split.part(self._source, span), self._cuts + hopeful
            n_best = yield from SentenceTranslator(half, self._model, self._settings, cuts).run()
            parts.append(n_best[0])
        # Halves read worse than a whole, so they must mend something.
        self._tries.append(Candidate(split.join(self._source, spans, *parts), 1, math.inf))

    @property
    def _best(self) -> Draft:
        return min(self._tries, key=self._rank).draft

    def _rank(self, one: Candidate) -> tuple[int, float]:
        return self._faults(one.draft) + one.faults, one.cost

    def _faults(self, draft: Draft) -> int:
        if not (draft.findings or draft.lost):
            return 0
        return ranking.faults(
            draft, [t.span for t, cost in self._terms.items() if cost == math.inf]
        )

    def _has(self, *kinds: str) -> bool:
        return any(finding.kind in kinds for finding in self._best.findings)

    def _has_local_fault(self) -> bool:
        best, others = self._best, (*_WHOLE_SENTENCE, "term-not-in-source")
        return bool(best.lost) or any(finding.kind not in others for finding in best.findings)
